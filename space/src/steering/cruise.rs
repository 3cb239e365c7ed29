//! The ticks on which nothing happens to a move: the body runs down a leg, or stands. A world steers
//! those from a few numbers, without reading the body, its move or its path.

use super::follow::{NEAR_CORNER, look_interval};
use super::journey::PreferredMotion;
use super::MovementProfile;
use foeman_core::Place;
use foeman_store::{stored_enum, stored_struct};
use glam::{Vec2, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// The most seconds for which a body cruises before its move is looked at again.
pub(super) const LONGEST_CRUISE: f32 = 1.0;
/// Below this share of its pace a body is being held up, which is more than a cruise can deal with.
const HEADWAY: f32 = 0.3;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Cruise {
    /// Seconds since it began, and at which it ends.
    pub elapsed: f32,
    pub lasts: f32,
    pub gaze: Gaze,
    /// Without one it stands.
    pub leg: Option<Leg>,
}

stored_struct!(Cruise as Cruise { elapsed, lasts, gaze, leg });

/// Which way a cruising body faces.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Gaze {
    Ahead,
    At(Place),
    Fixed(Option<Vec2>),
}

stored_enum!(Gaze as Gaze { Ahead, At(place), Fixed(direction) });

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Leg {
    /// Metres to the corner on the last tick, and those at which it must start to brake or to turn.
    pub distance: f32,
    handover: f32,
    pub preferred: PreferredMotion,
}

stored_struct!(Leg as CruiseLeg { distance, handover, preferred });

impl Leg {
    pub fn new(preferred: &PreferredMotion, here: Vec2, profile: &MovementProfile) -> Self {
        let distance = here.distance(preferred.corner.xz());
        let braking = preferred.pace * preferred.pace / (2.0 * profile.acceleration());
        let cornering = if preferred.onward == Vec2::ZERO { 0.0 } else { NEAR_CORNER };
        let handover = (distance - preferred.remaining + braking).max(cornering);
        Self { distance, handover, preferred: *preferred }
    }

    /// Seconds for which a body that has left its line can go without a look for walls.
    pub fn off_line_for(&self) -> f32 {
        look_interval(self.distance)
    }

    /// Brings the preferred motion up to date. `None` at the handover, and if the body has not come as far
    /// as its `velocity` should have brought it, or has come farther than it could.
    #[inline]
    pub fn advance(&mut self, here: Vec2, velocity: Vec2, acceleration: f32, dt: f32) -> Option<&PreferredMotion> {
        let preferred = &mut self.preferred;
        let ahead = preferred.corner.xz() - here;
        let (distance, step) = (ahead.length(), preferred.pace * dt);
        let (gained, direction) = (self.distance - distance, ahead / distance);
        let approach = velocity.dot(direction);
        let is_as_planned = (distance - step > self.handover)
            & (approach > HEADWAY * preferred.pace)
            & (gained >= 0.5 * approach * dt)
            & (gained <= 2.0 * step)
            & (direction.dot(preferred.direction) > 0.9);
        if !is_as_planned {
            return None;
        }
        (self.distance, preferred.direction, preferred.speed) = (distance, direction, preferred.pace);
        preferred.velocity = direction * preferred.pace.min(approach + acceleration * dt);
        (preferred.to_corner, preferred.remaining) = (preferred.to_corner - gained, preferred.remaining - gained);
        Some(preferred)
    }
}
