//! One move from its first path to its answer, as if nobody else were about.

use super::avoid::Mover;
use super::follow::Cursor;
use super::link::Crossing;
use super::{MoveStatus, Steering};
use crate::Scratch;
use foeman_core::math::flat_direction;
use foeman_core::{ActorId, Answer, Body, CommandHandle, Waypoint};
use foeman_store::stored_struct;
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// How much of the path may be left at its end, and at the start of a link, in metres.
const ARRIVED: f32 = 0.02;
const AT_LINK: f32 = 0.1;
/// Seconds of getting no nearer after which it looks for a wall even though it is on its path.
const DOUBT_AFTER: f32 = 0.4;
/// Seconds of getting no nearer after which the status says so.
const STUCK_AFTER: f32 = 1.0;
/// Seconds for which a delay is put down to the bodies that it last met.
const CROWDED_SECONDS: f32 = 2.0;
/// A body that was pushed back is getting on again once it has made up this many metres.
const SETBACK: f32 = 1.0;
/// The facing of an arrival is right within this many degrees, or after this many seconds.
const FACING_TOLERANCE: f32 = 5.0;
const TURN_TIME: f32 = 3.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Journey {
    /// Of the path that the rest is about.
    handle: Option<CommandHandle>,
    destination: Vec3,
    cursor: Cursor,
    /// The least that has been left of the path, and the seconds since.
    nearest: f32,
    stalled: f32,
    /// Seconds for which other bodies still count as the cause of a delay.
    crowded_timer: f32,
    /// Seconds spent at the goal, turning.
    turning: Option<f32>,
    pub crossing: Option<Box<Crossing>>,
}

stored_struct!(Journey as Journey {
    handle, destination, cursor, nearest, stalled, crowded_timer as blame, turning, crossing,
});

/// The preferred velocity, which an agent would have alone, and what lies ahead on its path.
pub(super) struct PreferredMotion {
    pub direction: Vec2,
    /// The speed that it would reach in that direction, and the velocity that it has got up to.
    pub speed: f32,
    pub velocity: Vec2,
    /// The next corner, and the leg after it.
    pub turn: (Vec2, Vec2),
    /// Metres to the next corner, and to where it will stand.
    pub to_corner: f32,
    pub remaining: f32,
    /// The start of the next link or else the path's end, and how near to it is near enough.
    pub stop: Vec3,
    pub stop_within: f32,
    pub ends_move: bool,
    pub destination: Vec3,
    pub followed: Option<ActorId>,
    pub stalled: f32,
}

impl Journey {
    /// The preferred motion along the path. Without one, `steering` says why it stands.
    #[inline]
    pub fn preferred_motion(
        &mut self,
        body: &mut Body,
        mover: &Mover<'_>,
        scratch: &mut Scratch,
        steering: &mut Steering,
    ) -> Option<PreferredMotion> {
        let Mover {
            me, profile, scene, ..
        } = *mover;
        if self.crossing.is_some() && self.cross(body, mover, steering) {
            return None;
        }
        let Some((handle, path, stop_within)) = body.walking() else {
            if body.current_move().is_none() {
                self.stalled = 0.0;
            }
            return None;
        };
        if self.handle != Some(handle) || !self.cursor.fits(path) {
            self.begin(handle, path)?;
        }
        if self.turning.is_some() {
            self.arrive(body, mover, steering);
            return None;
        }
        let course = self.cursor.advance(
            path,
            me.position(),
            self.stalled > DOUBT_AFTER,
            scene,
            scratch,
        );
        let (stop, landing) = (
            path[self.cursor.stop()].position,
            path.get(self.cursor.stop() + 1),
        );
        let (ends_move, stop_within) = (landing.is_none(), landing.map_or(stop_within, |_| 0.0));
        let left = course.remaining - stop_within;
        let is_there = left <= if ends_move { ARRIVED } else { AT_LINK };
        // All else is seen from above, where a body that has fallen off a bridge is still on its path.
        let is_on_other_floor = is_there
            && scene.ground.is_some()
            && (stop.y - me.position().y).abs() > stop_within + me.height().max(1.0);
        if is_there && !is_on_other_floor {
            match landing {
                None => self.arrive(body, mover, steering),
                Some(landing) => {
                    self.crossing = Crossing::new(stop, landing).map(Box::new);
                    body.set_on_link(true);
                    self.cross(body, mover, steering);
                }
            }
            return None;
        }
        let turn = self.cursor.turn(path);
        if course.lost || is_on_other_floor {
            body.replan();
        }
        let (left, pace) = (left.max(0.0), profile.speed(body.gait()));
        self.note_progress(left, pace, scene.wait());
        let braked = (2.0 * profile.acceleration() * left).sqrt();
        let speed = pace
            .min(braked)
            .min(scene.speed_for(course.straight.min(left)));
        let gathered =
            mover.velocity.dot(course.direction).max(0.0) + profile.acceleration() * scene.dt;
        Some(PreferredMotion {
            direction: course.direction,
            speed,
            velocity: course.direction * speed.min(gathered),
            turn,
            to_corner: course.straight,
            remaining: left,
            stop,
            stop_within,
            ends_move,
            destination: self.destination,
            followed: body.current_move().and_then(|request| request.goal.actor()),
            stalled: self.stalled,
        })
    }

    #[cold]
    fn begin(&mut self, handle: CommandHandle, path: &[Waypoint]) -> Option<()> {
        let destination = path.last()?.position;
        // A new path to the same place does not start the wait afresh.
        if destination.distance(self.destination) > 0.5 {
            self.stalled = 0.0;
        }
        (self.handle, self.destination, self.turning) = (Some(handle), destination, None);
        (self.cursor, self.nearest) = (Cursor::leaving(path, 0), f32::MAX);
        Some(())
    }

    #[inline]
    fn note_progress(&mut self, left: f32, pace: f32, wait: f32) {
        self.stalled += wait;
        self.crowded_timer = (self.crowded_timer - wait).max(0.0);
        if self.nearest == f32::MAX {
            self.nearest = left;
        } else if left < self.nearest - (0.1 * pace).min(0.1) {
            (self.nearest, self.stalled) = (left, 0.0);
        } else {
            self.nearest = self.nearest.max(left - SETBACK);
        }
    }

    /// The status of a body that wants to walk. Fails the move when its patience has run out.
    #[inline]
    pub fn update_status(&mut self, hindered: bool, body: &mut Body, patience: f32) -> MoveStatus {
        if hindered {
            self.crowded_timer = CROWDED_SECONDS;
        }
        if self.stalled > patience {
            self.answer(body, Answer::Failed);
            return MoveStatus::Stuck;
        }
        if self.crowded_timer > 0.0 {
            body.excuse_delay();
        }
        match (self.stalled > STUCK_AFTER, self.crowded_timer > 0.0) {
            (false, _) => MoveStatus::Following,
            (true, true) => MoveStatus::Waiting,
            (true, false) => MoveStatus::Stuck,
        }
    }

    /// Turns to the facing that the move asked for, and then answers it.
    #[cold]
    pub fn arrive(&mut self, body: &mut Body, mover: &Mover<'_>, steering: &mut Steering) {
        let facing = body
            .current_move()
            .and_then(|request| request.arrive_facing);
        steering.facing = facing.and_then(|facing| flat_direction(Vec3::ZERO, facing));
        steering.status = MoveStatus::Arrived;
        let turned = *self
            .turning
            .insert(self.turning.unwrap_or(0.0) + mover.scene.wait());
        let faces = |facing| {
            mover
                .me
                .faces(mover.me.position() + facing, FACING_TOLERANCE)
        };
        if steering.facing.is_none_or(faces) || turned > TURN_TIME {
            self.answer(body, Answer::Succeeded);
        } else {
            body.excuse_delay();
        }
    }

    fn answer(&mut self, body: &mut Body, answer: Answer) {
        self.stalled = 0.0;
        if let Some(handle) = self.handle.take() {
            body.answer(handle, answer);
        }
    }

    /// Whether the host still has the body on its link.
    #[cold]
    fn cross(&mut self, body: &mut Body, mover: &Mover<'_>, steering: &mut Steering) -> bool {
        let Some(crossing) = &mut self.crossing else {
            return false;
        };
        let landed = crossing.seconds > 0.0 && crossing.has_landed(mover.me.position());
        if !landed && body.is_on_link() && crossing.seconds <= mover.profile.patience() {
            crossing.seconds += mover.scene.wait().max(f32::MIN_POSITIVE);
            let (from, to) = (crossing.from, crossing.to);
            steering.status = MoveStatus::AtLink { from, to };
            steering.facing = flat_direction(from, to);
            return true;
        }
        self.leave_link(body);
        match body
            .walking()
            .filter(|(handle, ..)| Some(*handle) == self.handle)
        {
            Some((_, path, _)) if landed => {
                self.cursor = Cursor::leaving(path, self.cursor.stop() + 1);
                (self.nearest, self.stalled) = (f32::MAX, 0.0);
            }
            _ => self.answer(body, Answer::Failed),
        }
        false
    }

    pub fn leave_link(&mut self, body: &mut Body) {
        if self.crossing.take().is_some() {
            body.set_on_link(false);
        }
    }
}
