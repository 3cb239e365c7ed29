//! Local avoidance: a look ahead a few times a second, right of way in a jam, and on each tick that
//! someone is close, a limit that keeps bodies apart.

use super::contact::{MAX_CONTACTS, SLOP, keep_apart};
use super::dodge::{self, Lookahead, STRAIGHT};
use super::goal::GoalSpace;
use super::journey::PreferredMotion;
use super::neighbours::{Neighbour, Neighbours};
use super::queue::leave_room;
use super::skirt::Skirting;
use super::way::RightOfWay;
use super::{MovementProfile, Nudge, SteeringScene};
use crate::Scratch;
use foeman_core::{Actor, ActorId, Gait};
use foeman_store::stored_struct;
use glam::{Vec2, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// Seconds between looks ahead. Agents differ, so that two do not keep reacting to each other at once.
const LOOK_INTERVALS: [f32; 3] = [0.12, 0.15, 0.19];
/// How fast a body that was last seen far off is assumed to come, unless the agent sprints faster.
const ASSUMED_SPEED: f32 = 6.0;
/// After getting no nearer for `PUSH_THROUGH_AFTER` seconds, it stops going round those who could make
/// way, for `PUSH_THROUGH_FOR` seconds.
const PUSH_THROUGH_AFTER: f32 = 1.0;
const PUSH_THROUGH_FOR: f32 = 3.0;
/// A body this near, in metres, can be in the way.
const CLOSE: f32 = 0.3;
/// A body that stands in another asks for room if it cannot get out at half this speed.
const PARTING_SPEED: f32 = 0.3;
/// A body that makes way at less than this share of the speed that it wants tries another way out.
const PINNED: f32 = 0.2;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Avoidance {
    /// No body can be nearer than this.
    clearance: f32,
    look_timer: f32,
    /// The turn that the last look chose, until the velocity is back on the path.
    swerve: Option<Vec2>,
    /// Seconds for which it will still push through.
    push_timer: f32,
    overlaps: bool,
    skirting: Skirting,
    pub way: RightOfWay,
}

stored_struct!(Avoidance as Avoidance {
    clearance, look_timer as until_look, swerve, push_timer as insisting, overlaps, skirting, way,
});

/// What avoidance makes of the preferred velocity.
#[derive(Default)]
pub(super) struct AvoidanceResult {
    pub velocity: Vec2,
    pub nudge: Option<Nudge>,
    /// Other bodies are holding it up.
    pub hindered: bool,
    /// It is making way for a body that comes the other way.
    pub gives_way: bool,
    /// It is as near to its goal as other bodies allow.
    pub settled: bool,
}

/// One agent on one tick.
pub(super) struct Mover<'a> {
    pub agent: ActorId,
    pub me: &'a Actor,
    pub profile: &'a MovementProfile,
    pub scene: &'a SteeringScene<'a>,
    /// What it was told on the last tick.
    pub velocity: Vec2,
}

impl Mover<'_> {
    pub fn here(&self) -> Vec2 {
        self.me.position().xz()
    }

    /// Whether a wall would stop this step.
    pub fn meets_wall(&self, step: Vec2, scratch: &mut Scratch) -> bool {
        let wall = self.scene.ground.and_then(|ground| {
            let from = ground.under(self.me.position())?;
            ground.wall(from, step, scratch)
        });
        wall.is_some()
    }

    /// Its velocity, changed towards `wanted` as far as one tick allows. Dodging is brisker than setting off.
    fn accelerated_towards(&self, wanted: Vec2) -> Vec2 {
        let most = 2.0 * self.profile.acceleration() * self.scene.dt;
        let change = wanted - self.velocity;
        if change.length_squared() <= most * most {
            wanted
        } else {
            self.velocity + change.clamp_length_max(most)
        }
    }
}

impl Avoidance {
    pub fn is_at_rest(&self) -> bool {
        !self.way.is_asked() && !self.overlaps
    }

    #[inline]
    pub fn apply(
        &mut self,
        mover: &Mover<'_>,
        preferred: Option<&PreferredMotion>,
        scratch: &mut Scratch,
    ) -> AvoidanceResult {
        let dt = mover.scene.dt;
        let others = ASSUMED_SPEED.max(mover.profile.speed(Gait::Sprint));
        let top_speed = mover
            .profile
            .speed(Gait::Walk)
            .max(preferred.map_or(0.0, |preferred| preferred.speed));
        let closing = (top_speed + others) * dt;
        self.look_timer -= dt;
        let is_calm = self.swerve.is_none() && !self.way.is_asked() && self.look_timer > 0.0;
        let avoided = match preferred {
            Some(preferred) if is_calm && self.clearance > closing + CLOSE => AvoidanceResult {
                velocity: preferred.velocity,
                ..AvoidanceResult::default()
            },
            _ => self.among_others(mover, preferred, top_speed, closing, scratch),
        };
        self.clearance -= closing;
        if preferred.is_none() {
            // It may sleep for long, and must look before it sets off.
            (self.look_timer, self.swerve, self.push_timer) = (0.0, None, 0.0);
            self.skirting = Skirting::default();
        }
        avoided
    }

    fn among_others(
        &mut self,
        mover: &Mover<'_>,
        preferred: Option<&PreferredMotion>,
        top_speed: f32,
        closing: f32,
        scratch: &mut Scratch,
    ) -> AvoidanceResult {
        let (profile, scene) = (mover.profile, mover.scene);
        let look = preferred.filter(|_| self.look_timer <= 0.0);
        let mut found = None;
        if look.is_some() || preferred.is_none() || self.clearance <= closing + CLOSE {
            let ahead = look.map_or(0.0, |preferred| preferred.speed * profile.horizon());
            let (range, limit) = (
                ahead.max(closing + CLOSE),
                profile.neighbours().max(MAX_CONTACTS),
            );
            found = Neighbours::find(mover, range, limit);
            self.clearance = found
                .as_ref()
                .map_or(range, |found| found.as_slice()[0].gap);
        }
        let near = found.as_ref().map_or(&[][..], Neighbours::as_slice);
        let close = &near[..near.partition_point(|other| other.gap <= CLOSE)];
        let inside = near.first().filter(|other| other.gap < -2.0 * SLOP);
        self.overlaps = inside.is_some();
        if let Some(preferred) = look {
            self.look_ahead(mover, preferred, near, scratch);
        }

        let yielding_to = self.way.request_to_yield_to(mover, preferred);
        let (heading, speed, wanted) = match (yielding_to, preferred, inside) {
            (Some(nudge), ..) => {
                let heading = nudge.way_out(mover.here());
                let speed = profile
                    .speed(Gait::Walk)
                    .min(scene.speed_for(mover.me.radius()));
                self.swerve = Some(STRAIGHT);
                (heading, speed, mover.accelerated_towards(heading * speed))
            }
            (None, Some(preferred), _) => {
                let wanted = match self.skirting.heading(mover, preferred, close, scratch) {
                    Some(round) => {
                        self.swerve = Some(STRAIGHT);
                        mover.accelerated_towards(
                            round * preferred.speed.min(profile.speed(Gait::Walk)),
                        )
                    }
                    None => self.swerved(mover, preferred),
                };
                (
                    preferred.direction,
                    preferred.speed,
                    leave_room(mover, preferred, wanted, near),
                )
            }
            (None, None, Some(other)) => (-other.bearing(mover.agent), PARTING_SPEED, Vec2::ZERO),
            (None, None, None) => (Vec2::ZERO, 0.0, Vec2::ZERO),
        };
        let mut velocity = keep_apart(mover, wanted, top_speed, near, scratch);
        // A wall that meets the way out squarely turns it neither way, and pins the body.
        if let Some(nudge) = yielding_to
            && velocity.length() < PINNED * wanted.length()
            && mover.meets_wall(wanted * scene.dt, scratch)
        {
            let aside = mover.accelerated_towards(nudge.aside(mover.here()) * speed);
            let aside = keep_apart(mover, aside, top_speed, near, scratch);
            if aside.length() > velocity.length() {
                velocity = aside;
            }
        }
        let is_slow = !close.is_empty() && velocity.dot(heading) < 0.5 * speed;
        let is_held_up = self.way.note_speed(is_slow, scene.dt);
        let room = preferred.map_or(GoalSpace::Free, |preferred| {
            preferred.goal_space(mover, close, is_held_up)
        });
        let may_ask = |other: &&Neighbour| {
            (scene.yields)(other.id)
                && !preferred.is_some_and(|preferred| preferred.is_goal_blocked_by(mover.me, other))
        };
        let asks = is_held_up && room == GoalSpace::Free && speed > 0.0;
        AvoidanceResult {
            velocity,
            nudge: asks
                .then(|| {
                    self.way.ask(
                        mover,
                        preferred,
                        yielding_to,
                        heading,
                        close.iter().filter(may_ask),
                    )
                })
                .flatten(),
            hindered: is_slow || yielding_to.is_some(),
            gives_way: (yielding_to.zip(preferred))
                .is_some_and(|(nudge, preferred)| nudge.heading.dot(preferred.direction) < 0.0),
            settled: room == GoalSpace::Settled,
        }
    }

    fn look_ahead(
        &mut self,
        mover: &Mover<'_>,
        preferred: &PreferredMotion,
        near: &[Neighbour],
        scratch: &mut Scratch,
    ) {
        self.look_timer = LOOK_INTERVALS[mover.agent.index() % LOOK_INTERVALS.len()];
        self.push_timer = if preferred.stalled > PUSH_THROUGH_AFTER {
            PUSH_THROUGH_FOR
        } else {
            (self.push_timer - self.look_timer).max(0.0)
        };
        let mut swerve = STRAIGHT;
        if !near.is_empty() && preferred.speed > 0.0 {
            let lookahead = Lookahead {
                feet: mover.me.position(),
                velocity: preferred.direction * preferred.speed,
                horizon: mover
                    .profile
                    .horizon()
                    .min(preferred.remaining.min(preferred.to_corner + 1.0) / preferred.speed),
                swerve: self.swerve.unwrap_or(STRAIGHT),
            };
            let is_obstacle = |other: &&Neighbour| {
                let is_behind =
                    other.offset.dot(preferred.direction) < -0.3 * other.offset.length();
                let is_theirs =
                    (is_behind || self.push_timer > 0.0) && (mover.scene.yields)(other.id);
                // To dodge whoever has the goal would be to circle it.
                !is_theirs && !preferred.is_goal_blocked_by(mover.me, other)
            };
            let obstacles = near.iter().filter(is_obstacle);
            let obstacles = obstacles.take(mover.profile.neighbours());
            swerve = dodge::swerve(&lookahead, obstacles, mover.scene, scratch);
        }
        if swerve != STRAIGHT || self.swerve.is_some() {
            self.swerve = Some(swerve);
        }
    }

    fn swerved(&mut self, mover: &Mover<'_>, preferred: &PreferredMotion) -> Vec2 {
        let Some(swerve) = self.swerve else {
            return preferred.velocity;
        };
        let wanted = swerve.rotate(preferred.direction * preferred.speed);
        let eased = mover.accelerated_towards(wanted);
        if swerve == STRAIGHT && (eased == wanted || preferred.remaining < 0.5) {
            self.swerve = None;
        }
        eased.clamp_length_max(preferred.speed)
    }
}
