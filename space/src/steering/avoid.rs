//! Local avoidance: a look ahead a few times a second, right of way in a jam, and on each tick that
//! someone is close, a limit that keeps bodies apart.

use super::contact::{MAX_CONTACTS, SLOP, keep_apart};
use super::dodge::{self, Lookahead, STRAIGHT};
use super::goal::{GoalCrowd, GoalSpace, RESTING_GAP};
use super::jam::Jam;
use super::journey::PreferredMotion;
use super::mover::Mover;
use super::neighbours::{self, Neighbour};
use super::queue::leave_room;
use super::skirt::Skirting;
use super::way::RightOfWay;
use super::{AvoidanceQuality, Nudge, pile};
use crate::Scratch;
use foeman_core::Gait;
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
/// A body that stands undisturbed looks round this many times less often.
const STANDING_SLOWDOWN: f32 = 2.0;
/// A look ahead reaches this much past the last of those that the one before found: a factor and metres.
const LOOK_BEYOND: (f32, f32) = (1.15, 0.3);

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
    /// The gap to the last neighbour of a look that found all that it could use.
    outermost: Option<f32>,
    /// The velocity with which it is leaving a pile.
    scatter: Option<Vec2>,
    /// It had nowhere to go on the last tick.
    was_idle: bool,
    /// The most metres a second by which `clearance` shrinks.
    closing_speed: f32,
    skirting: Skirting,
    pub goal: GoalCrowd,
    pub jam: Option<Jam>,
    pub way: RightOfWay,
}

stored_struct!(Avoidance as Avoidance {
    clearance, look_timer as until_look, swerve, push_timer as insisting, overlaps, outermost,
    scatter, was_idle, closing_speed, skirting, goal, jam, way,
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
    /// It is as near to its goal as other bodies allow, and its move is over.
    pub has_arrived: bool,
    /// It has found a jam that a new path might go round.
    pub wants_detour: bool,
    /// For how many seconds others cannot change this velocity.
    pub holds_for: f32,
}

impl Avoidance {
    pub fn is_at_rest(&self) -> bool {
        !self.way.is_asked() && !self.overlaps
    }

    #[inline]
    pub fn catch_up(&mut self, seconds: f32) {
        self.look_timer -= seconds;
        self.clearance -= self.closing_speed * seconds;
        self.jam = self.jam.and_then(|jam| jam.aged(seconds));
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
        self.catch_up(dt);
        self.closing_speed = top_speed + others;
        if std::mem::replace(&mut self.was_idle, preferred.is_none()) != preferred.is_none() {
            // It may have slept for long, and must look before it sets off.
            (self.look_timer, self.swerve, self.push_timer) = (0.0, None, 0.0);
            (self.skirting, self.outermost) = (Skirting::default(), None);
        }
        let is_calm = |it: &Self| it.swerve.is_none() && it.is_at_rest() && it.look_timer > 0.0;
        let is_clear = |it: &Self| it.clearance > it.closing_speed * dt + CLOSE;
        let mut avoided = match preferred {
            None if is_calm(self) => AvoidanceResult::default(),
            Some(preferred) if is_calm(self) && is_clear(self) => AvoidanceResult {
                velocity: preferred.velocity,
                ..AvoidanceResult::default()
            },
            _ => {
                let mut near = std::mem::take(&mut scratch.neighbours);
                near.clear();
                let looks = self.look_round(mover, preferred, is_clear(self), &mut near);
                let avoided = self.among_others(mover, preferred, (&near, looks), top_speed, scratch);
                scratch.neighbours = near;
                avoided
            }
        };
        if preferred.is_none() {
            self.swerve = None;
        }
        let is_resting = preferred.is_none() || self.goal.rest_goal.is_some();
        if is_calm(self) && avoided.nudge.is_none() {
            if is_resting && avoided.velocity == Vec2::ZERO {
                avoided.holds_for = self.look_timer + dt;
            } else if preferred.is_some_and(|it| it.velocity == avoided.velocity) {
                let until_contact = (self.clearance - CLOSE) / self.closing_speed;
                avoided.holds_for = until_contact.min(self.look_timer + dt);
            }
        }
        avoided
    }

    /// Finds the neighbours that this tick needs, and says whether it is time for a look ahead.
    #[inline]
    fn look_round(
        &mut self,
        mover: &Mover<'_>,
        preferred: Option<&PreferredMotion>,
        is_clear: bool,
        near: &mut Vec<Neighbour>,
    ) -> bool {
        let (profile, looks) = (mover.profile, self.look_timer <= 0.0);
        let wanted = profile.neighbours().max(MAX_CONTACTS);
        let mut range = (self.closing_speed * mover.scene.dt + CLOSE).max(RESTING_GAP);
        if looks {
            self.look_timer = LOOK_INTERVALS[mover.agent.index() % LOOK_INTERVALS.len()];
            match preferred.filter(|_| self.goal.rest_goal.is_none()) {
                None => self.look_timer *= STANDING_SLOWDOWN,
                Some(preferred) if self.scatter.is_none() => {
                    let beyond = |gap: f32| gap * LOOK_BEYOND.0 + LOOK_BEYOND.1;
                    let ahead = match mover.scene.quality {
                        AvoidanceQuality::Full => preferred.speed * profile.horizon(),
                        // As far as lets it skip the ticks until the next look.
                        _ => self.closing_speed * self.look_timer + CLOSE,
                    };
                    range = range.max(self.outermost.map_or(ahead, beyond).min(ahead));
                }
                Some(_) => {}
            }
        } else if is_clear && preferred.is_some() {
            return false;
        }
        neighbours::find(mover, range, wanted, near);
        self.clearance = near.first().map_or(range, |nearest| nearest.gap);
        if looks {
            self.outermost = near.get(wanted - 1).map(|last| last.gap);
        }
        looks
    }

    fn among_others(
        &mut self,
        mover: &Mover<'_>,
        preferred: Option<&PreferredMotion>,
        (near, looks): (&[Neighbour], bool),
        top_speed: f32,
        scratch: &mut Scratch,
    ) -> AvoidanceResult {
        let close = &near[..near.iter().take_while(|other| other.gap <= CLOSE).count()];
        self.overlaps = near.first().is_some_and(|other| other.gap < -2.0 * SLOP);
        self.scatter = pile::way_out(self.scatter, mover, near, scratch);
        if let Some(scatter) = self.scatter {
            let onward = preferred.map_or(Vec2::ZERO, |preferred| 0.5 * preferred.velocity);
            let top_speed = top_speed.max(mover.profile.speed(Gait::Run));
            self.swerve = Some(STRAIGHT);
            return AvoidanceResult {
                velocity: mover.accelerated_towards((scatter + onward).clamp_length_max(top_speed)),
                hindered: true,
                ..AvoidanceResult::default()
            };
        }
        let Some(preferred) = preferred else {
            return self.make_way(mover, None, (near, close), top_speed, true, scratch);
        };

        let is_held_up = self.way.is_held_up();
        let room = (self.goal).space(mover, preferred, (near, close), looks.then_some(is_held_up));
        let standing;
        let preferred = match room {
            GoalSpace::Free | GoalSpace::Full => preferred,
            // One that follows an actor is not there yet, and a gap may open.
            GoalSpace::Settled if preferred.followed.is_some() => {
                standing = preferred.standing();
                &standing
            }
            GoalSpace::Settled | GoalSpace::Touching => {
                return AvoidanceResult { has_arrived: true, ..AvoidanceResult::default() };
            }
        };
        let is_free = room == GoalSpace::Free;
        let mut wants_detour = false;
        if looks {
            self.look_ahead(mover, preferred, near, scratch);
            if is_held_up && is_free && mover.scene.is_managed() && mover.profile.takes_detours() {
                let jam = Jam::ahead(self.jam, mover, preferred);
                wants_detour = jam.is_some_and(|jam| jam.is_avoided.is_none());
                self.jam = jam.or(self.jam);
            }
        }
        let mut avoided =
            self.make_way(mover, Some(preferred), (near, close), top_speed, is_free, scratch);
        avoided.wants_detour = wants_detour;
        avoided.hindered |= room == GoalSpace::Settled;
        avoided
    }

    /// The velocity of this tick. If it is blocked and `may_push`, it asks for way.
    #[inline(always)]
    fn make_way(
        &mut self,
        mover: &Mover<'_>,
        preferred: Option<&PreferredMotion>,
        (near, close): (&[Neighbour], &[Neighbour]),
        top_speed: f32,
        may_push: bool,
        scratch: &mut Scratch,
    ) -> AvoidanceResult {
        let (profile, scene) = (mover.profile, mover.scene);
        let inside = near.first().filter(|_| self.overlaps);
        // One that waits its turn has no more right of way than one that is idle.
        let errand = preferred.filter(|preferred| !preferred.is_waiting);
        let yielding_to = self.way.request_to_yield_to(mover, errand);
        let (heading, speed, wanted) = match (yielding_to, preferred.filter(|it| it.speed > 0.0 || !it.is_waiting), inside) {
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
            (None, None, inside) => {
                self.swerve = None;
                let away = inside.map(|other| -other.bearing(mover.agent));
                (away.unwrap_or_default(), away.map_or(0.0, |_| PARTING_SPEED), Vec2::ZERO)
            }
        };
        let mut velocity = keep_apart(mover, wanted, top_speed, near, scratch);
        // A wall that meets the way out squarely turns it neither way, and pins the body.
        if let Some(nudge) = yielding_to
            && velocity.length() < PINNED * wanted.length()
            && mover.wall(wanted * scene.dt, scratch).is_some()
        {
            let aside = mover.accelerated_towards(nudge.aside(mover.here()) * speed);
            let aside = keep_apart(mover, aside, top_speed, near, scratch);
            if aside.length() > velocity.length() {
                velocity = aside;
            }
        }
        let is_slow = !close.is_empty() && velocity.dot(heading) < 0.5 * speed;
        let is_held_up = self.way.note_speed(is_slow, scene.dt);
        let may_ask = |other: &&Neighbour| {
            other.yields
                && !preferred.is_some_and(|preferred| preferred.is_goal_blocked_by(mover.me, other))
        };
        let is_queueing = yielding_to.is_none()
            && preferred.is_some_and(|it| it.is_waiting && it.direction.dot((it.corner.xz()) - mover.here()) > 0.0);
        let asks = is_held_up && speed > 0.0 && (may_push || yielding_to.is_some()) && !is_queueing;
        AvoidanceResult {
            velocity,
            nudge: asks
                .then(|| {
                    self.way.ask(
                        mover,
                        errand,
                        yielding_to,
                        heading,
                        close.iter().filter(may_ask),
                    )
                })
                .flatten(),
            hindered: is_slow || yielding_to.is_some(),
            gives_way: (yielding_to.zip(preferred))
                .is_some_and(|(nudge, preferred)| nudge.heading.dot(preferred.direction) < 0.0),
            ..AvoidanceResult::default()
        }
    }

    fn look_ahead(
        &mut self,
        mover: &Mover<'_>,
        preferred: &PreferredMotion,
        near: &[Neighbour],
        scratch: &mut Scratch,
    ) {
        self.push_timer = if preferred.stalled > PUSH_THROUGH_AFTER {
            PUSH_THROUGH_FOR
        } else {
            (self.push_timer - self.look_timer).max(0.0)
        };
        let mut swerve = STRAIGHT;
        if !near.is_empty() && preferred.speed > 0.0 && mover.scene.quality == AvoidanceQuality::Full {
            let lookahead = Lookahead {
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
                    (is_behind || self.push_timer > 0.0) && other.yields;
                // To dodge whoever has the goal would be to circle it.
                !is_theirs && !preferred.is_goal_blocked_by(mover.me, other)
            };
            let obstacles = near.iter().filter(is_obstacle);
            let obstacles = obstacles.take(mover.profile.neighbours());
            swerve = dodge::swerve(&lookahead, obstacles, mover, scratch);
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
