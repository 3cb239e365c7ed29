use super::RunState;
use crate::{Answer, Workspace};
use foeman_space::NavPoint;
use std::fmt;

/// Working memory for queries, on any number of threads. Keep one, and nothing allocates once it
/// has grown. No answer depends on what it held before.
#[derive(Default)]
pub struct QueryScratch {
    pub(super) threads: Vec<ThreadScratch>,
    pub(super) answer: Answer,
}

impl QueryScratch {
    pub(crate) fn threads(&mut self, count: usize) -> &mut [ThreadScratch] {
        at_least(&mut self.threads, count)
    }
}

/// A clone starts empty, since the contents mean nothing between runs.
impl Clone for QueryScratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for QueryScratch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("QueryScratch").finish_non_exhaustive()
    }
}

/// For the thread that drives a run.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct ThreadScratch {
    pub state: RunState,
    pub buffers: Buffers,
}

/// Memory that means nothing between the steps of a run.
#[derive(Default)]
pub(crate) struct Buffers {
    /// One for each thread that shares a step.
    pub(super) lanes: Vec<Lane>,
    pub(super) grounds: Vec<Option<NavPoint>>,
    pub(super) values: Vec<f32>,
    pub(super) sums: Vec<f64>,
    pub(super) ranks: Vec<u64>,
}

#[derive(Default)]
#[repr(align(128))]
pub(super) struct Lane {
    pub workspace: Workspace,
    pub points: Vec<NavPoint>,
    pub ids: Vec<u32>,
    pub rows: Vec<u32>,
    pub values: Vec<f32>,
}

pub(super) fn at_least<T: Default>(all: &mut Vec<T>, count: usize) -> &mut [T] {
    if all.len() < count {
        all.resize_with(count, T::default);
    }
    &mut all[..count]
}

pub(super) fn refill<T: Clone>(buffer: &mut Vec<T>, len: usize, value: T) {
    buffer.clear();
    buffer.resize(len, value);
}
