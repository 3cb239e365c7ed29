//! The path that a move has been given, and when that has gone stale.

use super::Surroundings;
use super::headway::length_left;
use crate::{Actor, GameTime, Seconds, Waypoint};
use foeman_store::stored_struct;
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A followed actor must stray this far, plus `DRIFT_PER_METRE` of its distance, for a new path.
const DRIFT: f32 = 0.4;
const DRIFT_PER_METRE: f32 = 0.15;
/// A way winds by as much as it is longer than this many times the straight line.
const WINDING: f32 = 1.5;
/// Seconds between two plans on such a way. The longest counts in which two who run at each other cannot use it up.
const REPLAN_INTERVALS: [u64; 7] = [64, 32, 16, 8, 4, 2, 1];
const CLOSING_SPEED: f32 = 15.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Plan {
    pub path: Arc<[Waypoint]>,
    /// Where the goal was when this was planned.
    pub goal: Vec3,
    pub stop_within: f32,
    pub complete: bool,
    pub unsent: bool,
    /// The goal has strayed, but the path serves until then.
    pub serves_until: Option<GameTime>,
}

stored_struct!(Plan as MovePlan { path, goal, stop_within, complete, unsent, serves_until });

impl Plan {
    /// Whether the goal has strayed so far that the path must be planned again.
    ///
    /// On a way that winds, as up a tower, a step of the goal's matters less than its nearness suggests. Chasers
    /// then plan at common times, which are the farther apart the longer the way, and so share their searches.
    pub fn is_stale(
        &mut self,
        me: &Actor,
        (goal, has_leapt): (Vec3, bool),
        around: &Surroundings<'_>,
    ) -> bool {
        let (feet, distance) = (me.position(), me.position().distance(goal));
        if self.goal.distance(goal) <= DRIFT + DRIFT_PER_METRE * distance {
            self.serves_until = None;
            return false;
        }
        let until = *self.serves_until.get_or_insert_with(|| {
            common_time(
                length_left(&self.path, feet) - WINDING * distance,
                around.now,
            )
        });
        let (rise, planned_rise) = (goal.y - feet.y, self.goal.y - feet.y);
        let is_still_beyond = || match rise.abs() > me.height() {
            true => rise * planned_rise > 0.0,
            false => around
                .walled_off
                .is_some_and(|is_walled_off| is_walled_off(me, goal)),
        };
        around.now >= until || has_leapt || !self.complete || !is_still_beyond()
    }
}

/// When those whose ways wind by about this many metres next plan.
fn common_time(winding: f32, now: GameTime) -> GameTime {
    let fits = |&seconds: &u64| seconds as f32 * CLOSING_SPEED <= winding;
    REPLAN_INTERVALS
        .into_iter()
        .find(fits)
        .map_or(now, |seconds| {
            GameTime::ZERO + Seconds::new(((now.as_f64() as u64 / seconds + 1) * seconds) as f64)
        })
}
