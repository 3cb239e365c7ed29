//! Noticing a queue that may be worth going round.

use super::journey::PreferredMotion;
use super::mover::Mover;
use crate::Toll;
use foeman_core::{Actor, Actors};
use foeman_store::stored_struct;
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A corner farther off than this, in metres, is not what holds a body up.
const LONGEST_QUEUE: f32 = 15.0;
const OTHER_QUEUE: f32 = 4.0;
/// The seconds that each body in a queue takes to pass, and the fewest seconds that are worth a search.
const SECONDS_A_BODY: f32 = 0.35;
const WORTH_AVOIDING: f32 = 2.0;
/// A body below this share of the agent's pace is queueing.
const QUEUEING: f32 = 0.6;
/// Seconds between two looks at the queue, and for which later paths keep to a detour.
const LOOK_INTERVAL: f32 = 2.0;
const DETOUR_LASTS: f32 = 12.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Jam {
    at: Vec3,
    /// What could be walked in the time that the queue would take.
    metres: f32,
    age: f32,
    /// Whether its path now goes another way. `None` until the planner has tried.
    pub is_avoided: Option<bool>,
}

stored_struct!(Jam as Jam { at, metres, age, is_avoided });

/// The metres that `me` could walk at `pace` while the slow bodies within `radius` of a corner pass it.
pub fn queue_delay(actors: &Actors, me: &Actor, pace: f32, corner: Vec3, radius: f32) -> f32 {
    let mut bodies = 0_u32;
    actors.within(corner, radius, |_, other| {
        let is_level = (other.position().y - corner.y).abs() < me.height();
        let is_slow = other.velocity().length() < QUEUEING * pace;
        bodies += u32::from(other.is_alive() && other.radius() > 0.0 && is_level && is_slow);
    });
    bodies as f32 * SECONDS_A_BODY * pace
}

impl Jam {
    /// The queue at the next corner of a body that is held up, if it is time to look at it.
    pub fn ahead(
        last: Option<Self>,
        mover: &Mover<'_>,
        preferred: &PreferredMotion,
    ) -> Option<Self> {
        let (at, me) = (preferred.corner, mover.me);
        let distance = at.distance(me.position());
        let is_on_detour = last.is_some_and(|last| last.is_avoided == Some(true));
        // On its way out of one queue, it must not take that for the queue at the other door.
        let longest = if is_on_detour {
            OTHER_QUEUE
        } else {
            LONGEST_QUEUE
        };
        if at == preferred.stop
            || distance > longest
            || last.is_some_and(|last| last.age < LOOK_INTERVAL)
        {
            return None;
        }
        let metres = queue_delay(mover.scene.actors, me, preferred.pace, at, distance);
        let is_short = metres <= WORTH_AVOIDING * preferred.pace;
        let is_avoided = is_short.then_some(false);
        (!(is_short && is_on_detour)).then_some(Self {
            at,
            metres,
            age: 0.0,
            is_avoided,
        })
    }

    pub fn aged(mut self, seconds: f32) -> Option<Self> {
        self.age += seconds;
        (self.age < DETOUR_LASTS).then_some(self)
    }

    /// What a new path should go round, and whether the body has set out to do so.
    pub fn toll(self) -> Option<(Toll, bool)> {
        let Self {
            at,
            metres,
            is_avoided,
            ..
        } = self;
        (is_avoided != Some(false)).then_some((Toll { at, metres }, is_avoided.is_some()))
    }
}
