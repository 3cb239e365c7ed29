//! Both sides add a box and find a path past it.

use crate::detours::Detour;
use crate::figures::{flat_length, median};
use crate::peer::Peer;
use crate::{Result, ours};
use foeman_space::{Level, NavFilter, NavPoint, Navigation, Path, PathRequest, Scratch};
use std::time::Instant;

/// Each pair is ours and then the peer's.
pub struct Carving {
    /// Median microseconds, over the boxes that both sides get right.
    pub times: [f64; 2],
    /// The share of boxes with a correct path past them.
    pub correct: [f64; 2],
    /// The median of our path's length over the peer's.
    pub length_ratio: f64,
}

#[derive(Clone, Copy)]
struct Outcome {
    /// The best over the rounds.
    seconds: f64,
    /// In every round, so a box that leaves a trace when it is removed shows.
    is_correct: bool,
    length: f64,
}

impl Outcome {
    const UNTRIED: Self = Self {
        seconds: f64::INFINITY,
        is_correct: true,
        length: 0.0,
    };

    fn add(&mut self, detour: &Detour, seconds: f64, corners: &[foeman_core::Vec3]) {
        self.seconds = self.seconds.min(seconds);
        self.is_correct &= detour.is_passed_by(corners);
        self.length = flat_length(corners);
    }
}

/// The peer's tile cache must be filled.
pub fn compare(
    level: &mut Level,
    detours: &[Detour],
    peer: &mut Peer,
    rounds: usize,
) -> Result<Carving> {
    let (mut scratch, mut path) = (Scratch::new(), Path::default());
    let mut outcomes = vec![[Outcome::UNTRIED; 2]; detours.len()];
    for _ in 0..rounds {
        // Each side does a whole round, so that neither works in the caches that the other left.
        for (detour, [outcome, _]) in detours.iter().zip(&mut outcomes) {
            let [from, to] = detour.ends.map(NavPoint::at);
            let start = Instant::now();
            let obstacle = level.add_obstacle(ours::obstacle(detour.centre, detour.half_size))?;
            level.find_path(
                &PathRequest::new(from, to),
                &NavFilter::DEFAULT,
                &mut scratch,
                &mut path,
            );
            outcome.add(detour, start.elapsed().as_secs_f64(), path.points());
            level.remove_obstacle(obstacle)?;
        }
        for (detour, [_, outcome]) in detours.iter().zip(&mut outcomes) {
            let (seconds, corners) = peer.carve(detour)?;
            outcome.add(detour, seconds, &corners);
        }
    }
    let share = |side: usize| {
        let correct = outcomes.iter().filter(|sides| sides[side].is_correct);
        correct.count() as f64 / outcomes.len() as f64
    };
    let both = || {
        outcomes
            .iter()
            .filter(|[ours, theirs]| ours.is_correct && theirs.is_correct)
    };
    Ok(Carving {
        times: [0, 1].map(|side| median(both().map(|sides| sides[side].seconds * 1e6))),
        correct: [0, 1].map(share),
        length_ratio: median(both().map(|[ours, theirs]| ours.length / theirs.length)),
    })
}
