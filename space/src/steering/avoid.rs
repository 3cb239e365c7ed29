//! Local avoidance: a look ahead a few times a second, right of way in a jam, and on each tick that
//! someone is close, a limit that keeps bodies apart.

use super::contact::{MAX_CONTACTS, SLOP, keep_apart};
use super::dodge::{self, Intent, STRAIGHT};
use super::journey::Wish;
use super::neighbours::{Neighbour, Neighbours};
use super::nudge::Rank;
use super::{MovementProfile, Nudge, SteeringScene};
use crate::Scratch;
use foeman_core::{Actor, ActorId, Gait};
use glam::{Vec2, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// Seconds between looks ahead. Agents differ, so that two do not keep reacting to each other at once.
const LOOK_INTERVALS: [f32; 3] = [0.12, 0.15, 0.19];
/// How fast a body that was last seen far off is assumed to come, unless the agent sprints faster.
const ASSUMED_SPEED: f32 = 6.0;
/// A body this near, in metres, can be in the way.
const CLOSE: f32 = 0.3;
const TOUCHING: f32 = 0.05;
/// It asks for way after this many seconds below half speed.
const ASK_AFTER: f32 = 0.2;
/// It settles for the edge of a crowd after this many seconds of getting no nearer.
const SETTLE_AFTER: f32 = 0.6;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Avoidance {
    /// No body can be nearer than this.
    clearance: f32,
    until_look: f32,
    /// The turn that the last look chose, until the velocity is back on the path.
    swerve: Option<Vec2>,
    /// Seconds for which bodies have slowed it.
    slowed: f32,
    overlaps: bool,
    asked: Option<Nudge>,
}

/// What avoidance makes of a wish.
#[derive(Default)]
pub(super) struct Avoided {
    pub velocity: Vec2,
    pub nudge: Option<Nudge>,
    /// Other bodies are holding it up.
    pub hindered: bool,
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
    fn here(&self) -> Vec2 {
        self.me.position().xz()
    }

    /// Its velocity, changed towards `wanted` as far as one tick allows. Dodging is brisker than setting off.
    fn eased(&self, wanted: Vec2) -> Vec2 {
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
    pub fn receive(&mut self, nudge: Nudge) {
        if self.asked.is_none_or(|held| nudge.displaces(&held)) {
            self.asked = Some(nudge);
        }
    }

    pub fn is_at_rest(&self) -> bool {
        self.asked.is_none() && !self.overlaps
    }

    #[inline]
    pub fn apply(
        &mut self,
        mover: &Mover<'_>,
        wish: Option<&Wish>,
        scratch: &mut Scratch,
    ) -> Avoided {
        let dt = mover.scene.dt;
        let others = ASSUMED_SPEED.max(mover.profile.speed(Gait::Sprint));
        let top_speed = mover
            .profile
            .speed(Gait::Walk)
            .max(wish.map_or(0.0, |wish| wish.cruise));
        let closing = (top_speed + others) * dt;
        self.until_look -= dt;
        let is_calm = self.swerve.is_none() && self.asked.is_none() && self.until_look > 0.0;
        let avoided = match wish {
            Some(wish) if is_calm && self.clearance > closing + CLOSE => Avoided {
                velocity: wish.velocity,
                ..Avoided::default()
            },
            _ => self.among_others(mover, wish, top_speed, closing, scratch),
        };
        self.clearance -= closing;
        if wish.is_none() {
            // It may sleep for long, and must look before it sets off.
            (self.until_look, self.swerve) = (0.0, None);
        }
        avoided
    }

    fn among_others(
        &mut self,
        mover: &Mover<'_>,
        wish: Option<&Wish>,
        top_speed: f32,
        closing: f32,
        scratch: &mut Scratch,
    ) -> Avoided {
        let Mover {
            agent,
            me,
            profile,
            scene,
            ..
        } = *mover;
        let look = wish.filter(|_| self.until_look <= 0.0);
        let mut found = None;
        if look.is_some() || wish.is_none() || self.clearance <= closing + CLOSE {
            let ahead = look.map_or(0.0, |wish| wish.cruise * profile.horizon());
            let range = ahead.max(closing + CLOSE);
            found = Neighbours::find(
                agent,
                me,
                range,
                profile.neighbours().max(MAX_CONTACTS),
                scene,
            );
            self.clearance = found
                .as_ref()
                .map_or(range, |found| found.as_slice()[0].gap);
        }
        let near = found.as_ref().map_or(&[][..], Neighbours::as_slice);
        self.overlaps = near.first().is_some_and(|other| other.gap < -2.0 * SLOP);
        if let Some(wish) = look {
            self.look_ahead(mover, wish, near, scratch);
        }

        let own_rank = wish.map(|wish| Rank::of(agent, wish.destination));
        let asked = self.asked.filter(|nudge| Some(nudge.rank()) > own_rank);
        self.asked = asked.and_then(|nudge| nudge.aged(scene.dt));
        let obeyed = asked.filter(|nudge| {
            !wish.is_some_and(|wish| nudge.is_served_by(mover.here(), wish.direction))
        });
        let (heading, speed, wanted) = match (obeyed, wish) {
            (Some(nudge), _) => {
                let heading = nudge.way_out(mover.here());
                let speed = profile.speed(Gait::Walk).min(scene.speed_for(me.radius()));
                self.swerve = Some(STRAIGHT);
                (heading, speed, mover.eased(heading * speed))
            }
            (None, Some(wish)) => (wish.direction, wish.cruise, self.swerved(mover, wish)),
            (None, None) => (Vec2::ZERO, 0.0, Vec2::ZERO),
        };
        let mut avoided = Avoided {
            velocity: wanted,
            hindered: obeyed.is_some(),
            ..Avoided::default()
        };
        if near.is_empty() {
            self.slowed = 0.0;
            return avoided;
        }
        avoided.velocity = keep_apart((agent, me), wanted, top_speed, near, scene, scratch);

        let close = &near[..near.partition_point(|other| other.gap <= CLOSE)];
        let is_slow = !close.is_empty() && avoided.velocity.dot(heading) < 0.5 * speed;
        let change = if is_slow { scene.dt } else { -scene.dt };
        self.slowed = (self.slowed + change).clamp(0.0, 3.0 * ASK_AFTER);
        avoided.hindered |= is_slow;
        if let Some(wish) = wish {
            let touches_goal =
                |other: &Neighbour| other.gap <= TOUCHING && wish.is_taken_by(me, other);
            avoided.settled = close.iter().any(touches_goal);
            let is_behind =
                |other: &Neighbour| other.is_standing() && other.offset.dot(wish.direction) > 0.0;
            let is_held_up = self.slowed >= ASK_AFTER || wish.stalled >= SETTLE_AFTER;
            if is_held_up && close.iter().any(is_behind) && wish.is_crowded_out((agent, me), scene)
            {
                avoided.settled |= wish.stalled >= SETTLE_AFTER;
                return avoided;
            }
        }
        let rank = asked.map(|nudge| nudge.rank()).or(own_rank);
        if let Some(rank) = rank.filter(|_| self.slowed >= ASK_AFTER && !avoided.settled) {
            let may_ask = |other: &&Neighbour| {
                (scene.yields)(other.id) && !wish.is_some_and(|wish| wish.is_taken_by(me, other))
            };
            let blocker = first_in_line(close.iter().filter(may_ask), heading);
            avoided.nudge =
                blocker.and_then(|target| Nudge::new(agent, target, rank, mover.here(), heading));
        }
        avoided
    }

    fn look_ahead(
        &mut self,
        mover: &Mover<'_>,
        wish: &Wish,
        near: &[Neighbour],
        scratch: &mut Scratch,
    ) {
        self.until_look = LOOK_INTERVALS[mover.agent.index() % LOOK_INTERVALS.len()];
        let mut swerve = STRAIGHT;
        if !near.is_empty() && wish.cruise > 0.0 {
            let intent = Intent {
                feet: mover.me.position(),
                velocity: wish.direction * wish.cruise,
                horizon: mover
                    .profile
                    .horizon()
                    .min(wish.left.min(wish.straight + 1.0) / wish.cruise),
                swerve: self.swerve.unwrap_or(STRAIGHT),
            };
            // To dodge whoever has the goal would be to circle it.
            let obstacles = near
                .iter()
                .filter(|other| !wish.is_taken_by(mover.me, other));
            let obstacles = obstacles.take(mover.profile.neighbours());
            swerve = dodge::swerve(&intent, obstacles, mover.scene, scratch);
        }
        if swerve != STRAIGHT || self.swerve.is_some() {
            self.swerve = Some(swerve);
        }
    }

    fn swerved(&mut self, mover: &Mover<'_>, wish: &Wish) -> Vec2 {
        let Some(swerve) = self.swerve else {
            return wish.velocity;
        };
        let wanted = swerve.rotate(wish.direction * wish.cruise);
        let eased = mover.eased(wanted);
        if swerve == STRAIGHT && (eased == wanted || wish.left < 0.5) {
            self.swerve = None;
        }
        eased.clamp_length_max(wish.cruise)
    }
}

/// The body that a walk along `heading` would meet first.
fn first_in_line<'a>(near: impl Iterator<Item = &'a Neighbour>, heading: Vec2) -> Option<ActorId> {
    let meetings = near.filter_map(|other| {
        let (ahead, aside) = (other.offset.dot(heading), other.offset.perp_dot(heading));
        let room = other.reach * other.reach - aside * aside;
        (ahead > 0.0 && room > 0.0).then(|| (ahead - room.sqrt(), other.id))
    });
    meetings
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, id)| id)
}
