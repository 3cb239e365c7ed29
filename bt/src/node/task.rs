//! Leaves that do something.

use super::{Behaviour, Ending, NodeState, Parameters, Signal, StateType, Status};
use crate::{Branch, Compiler, Host, Tick};
use foeman_core::Seconds;

/// A task as authored. Register it with [`NodeType::task`](crate::NodeType::task).
pub trait TaskDef<H: Host>: Parameters {
    /// The field that `name: value` sets, when the value is not a map.
    const SHORTHAND: Option<&'static str> = None;

    /// Makes the node that all agents share, or reports why not and returns `None`.
    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Task<H>>;
}

/// A compiled task. A closure `|cx: &mut Tick<H>| -> Status` is one too.
pub trait Task<H: Host>: Send + Sync + 'static {
    /// What one run keeps. It starts as its default.
    type State: NodeState;

    /// Begins a run.
    fn start(&self, state: &mut Self::State, cx: &mut Tick<'_, '_, H>) -> Status;

    /// Continues a run that has not finished. By default this calls `start` again.
    ///
    /// A task may be resumed before what it waits for has happened, and should check.
    fn resume(&self, state: &mut Self::State, cx: &mut Tick<'_, '_, H>) -> Status {
        self.start(state, cx)
    }

    /// Asked when the task's branch is interrupted. Return a time limit to abort slowly: the task
    /// goes on being resumed, and the tree waits, until it finishes or the limit passes. Either
    /// way it ends as aborted. A stop, swap or reload does not ask.
    fn wind_down(&self, _state: &mut Self::State, _cx: &mut Tick<'_, '_, H>) -> Option<Seconds> {
        None
    }

    /// Called exactly once for each start, however the run ends.
    fn end(&self, _state: &mut Self::State, _ending: Ending, _cx: &mut Tick<'_, '_, H>) {}
}

impl<H: Host, F> Task<H> for F
where
    F: Fn(&mut Tick<'_, '_, H>) -> Status + Send + Sync + 'static,
{
    type State = ();

    fn start(&self, (): &mut (), cx: &mut Tick<'_, '_, H>) -> Status {
        self(cx)
    }
}

pub(crate) struct TaskNode<T>(pub T);

impl<H: Host, T: Task<H>> Behaviour<H> for TaskNode<T> {
    fn state_type(&self) -> Option<StateType> {
        StateType::unless_empty::<T::State>()
    }

    #[inline(always)]
    fn step(&self, signal: Signal, cx: &mut Branch<'_, '_, H>) -> Status {
        cx.with_leaf_state(
            #[inline(always)]
            |state: &mut T::State, cx| {
                if signal == Signal::Start {
                    *state = T::State::default();
                    self.0.start(state, cx)
                } else {
                    self.0.resume(state, cx)
                }
            },
        )
    }

    #[inline]
    fn end(&self, ending: Ending, cx: &mut Branch<'_, '_, H>) {
        cx.with_leaf_state(|state, cx| self.0.end(state, ending, cx));
    }

    fn wind_down(&self, cx: &mut Branch<'_, '_, H>) -> Option<Seconds> {
        cx.with_leaf_state(|state, cx| self.0.wind_down(state, cx))
    }
}
