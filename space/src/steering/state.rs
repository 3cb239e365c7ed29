use super::follow::Cursor;
use super::link::Crossing;
use super::{MoveStatus, MovementProfile, Nudge, Steering, SteeringScene};
use crate::Scratch;
use foeman_core::math::flat_direction;
use foeman_core::{Actor, Answer, Body, CommandHandle, Name};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

const ARRIVED: f32 = 0.02;
const AT_LINK: f32 = 0.1;
const STUCK_AFTER: f32 = 1.0;

/// One agent's progress along its path.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SteeringState {
    /// Its last result stays true until the body is asked for something.
    asleep: bool,
    handle: Option<CommandHandle>,
    cursor: Cursor,
    velocity: Vec2,
    nearest: f32,
    stalled: f32,
    crossing: Option<Box<Crossing>>,
}

impl SteeringState {
    /// Whether [`Self::steer`] has anything to do. While it has not, the last result was
    /// [`Steering::default`] and still holds.
    #[inline]
    pub fn is_active(&self, body: &Body) -> bool {
        !self.asleep
            || body.walking().is_some()
            || body.facing_goal().is_some()
            || body.taken_channels().has_move()
    }

    /// Decides how the body moves until the next tick, and answers its move when that ends. Call it
    /// after [`Body::flush`].
    pub fn steer(
        &mut self,
        body: &mut Body,
        profile: &MovementProfile,
        scene: &SteeringScene<'_>,
        scratch: &mut Scratch,
    ) -> Steering {
        let mut steering = Steering::default();
        let me = scene.actors.living(body.agent());
        let taken = body.taken_channels();
        match me.filter(|_| !taken.has_move()) {
            Some(me) => self.walk(body, me, profile, scene, scratch, &mut steering),
            None => {
                if self.crossing.take().is_some() {
                    body.set_on_link(false);
                }
                steering.status = me.map_or(MoveStatus::Idle, |_| MoveStatus::Held);
            }
        }
        if let Some((me, goal)) = me
            .zip(body.facing_goal())
            .filter(|_| steering.status != MoveStatus::Arrived)
        {
            let goal = goal.position(scene.actors);
            steering.facing = goal.and_then(|goal| flat_direction(me.position(), goal));
        }
        steering.facing = steering.facing.filter(|_| !taken.has_face());
        self.velocity = steering.velocity.xz();
        self.asleep = steering == Steering::default();
        let _ = scene.yields;
        steering
    }

    fn walk(
        &mut self,
        body: &mut Body,
        me: &Actor,
        profile: &MovementProfile,
        scene: &SteeringScene<'_>,
        scratch: &mut Scratch,
        steering: &mut Steering,
    ) {
        let mut landed = false;
        if let Some(crossing) = &mut self.crossing {
            crossing.seconds += scene.dt;
            landed = crossing.has_landed(me.position());
            if !landed && body.is_on_link() && crossing.seconds < profile.patience() {
                let (from, to) = (crossing.from, crossing.to);
                steering.status = MoveStatus::AtLink { from, to };
                steering.facing = flat_direction(from, to);
                return;
            }
            self.crossing = None;
            body.set_on_link(false);
            if let Some(handle) = self.handle.filter(|_| !landed) {
                body.answer(handle, Answer::Failed);
            }
        }
        let Some((handle, path, stop_within)) = body.walking() else {
            return;
        };
        if self.handle != Some(handle) || !self.cursor.fits(path) || landed {
            let start = if landed && self.handle == Some(handle) {
                self.cursor.stop() + 1
            } else {
                0
            };
            self.cursor = Cursor::leaving(path, start.min(path.len() - 1));
            (self.handle, self.nearest, self.stalled) = (Some(handle), f32::MAX, 0.0);
        }
        let course = self
            .cursor
            .advance(path, me.position(), scene.dt, scene.ground, scratch);
        let stop = self.cursor.stop();
        let landing = path.get(stop + 1);
        let left = course.remaining - landing.map_or(stop_within, |_| 0.0);
        if let Some(landing) = landing.filter(|_| left <= AT_LINK) {
            let (from, to) = (path[stop].position, landing.position);
            self.crossing = Crossing::new(from, landing).map(Box::new);
            body.set_on_link(true);
            steering.status = MoveStatus::AtLink { from, to };
            return;
        }
        if left <= ARRIVED {
            steering.status = MoveStatus::Arrived;
            let facing = body
                .current_move()
                .and_then(|request| request.arrive_facing);
            steering.facing = facing.and_then(|facing| flat_direction(Vec3::ZERO, facing));
            if steering
                .facing
                .is_none_or(|facing| me.faces(me.position() + facing, 5.0))
            {
                body.answer(handle, Answer::Succeeded);
            }
            return;
        }
        if course.lost {
            body.replan();
        }
        self.stalled += scene.dt;
        if left < self.nearest - 0.1 {
            (self.nearest, self.stalled) = (left, 0.0);
        }
        let gathered =
            self.velocity.dot(course.direction).max(0.0) + profile.acceleration() * scene.dt;
        let braked = (2.0 * profile.acceleration() * left).sqrt();
        let speed = profile
            .speed(body.gait())
            .min(gathered)
            .min(braked)
            .min(course.straight.min(left) / scene.dt);
        let direction = Vec3::new(course.direction.x, 0.0, course.direction.y);
        steering.velocity = direction * speed;
        steering.facing = Some(direction);
        steering.status = if self.stalled > STUCK_AFTER {
            MoveStatus::Stuck
        } else {
            MoveStatus::Following
        };
    }

    /// Takes another agent's request to make way. The order of requests does not matter.
    pub fn nudge(&mut self, _nudge: Nudge) {
        self.asleep = false;
    }

    /// The kind of link, such as `ladder`, while the status is [`MoveStatus::AtLink`].
    pub fn link_kind(&self) -> Option<&Name> {
        self.crossing.as_ref().map(|crossing| &crossing.kind)
    }

    /// Says that the body is across its link, wherever it has landed, and returns whether it was on
    /// one. A host that puts the body at the landing need not call this.
    pub fn finish_link(&mut self) -> bool {
        let crossing = self.crossing.as_mut();
        crossing.map(|crossing| crossing.finished = true).is_some()
    }
}
