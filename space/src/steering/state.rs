use super::avoid::{Avoidance, AvoidanceResult};
use super::mover::Mover;
use super::journey::Journey;
use super::scene::level;
use super::{AvoidanceQuality, LinkVisit, Turn, MoveStatus, MovementProfile, Nudge, Steering, SteeringScene};
use crate::{PolygonId, Scratch, Toll};
use foeman_core::math::flat_direction;
use foeman_core::{Body, Name};
use foeman_store::stored_struct;
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// The most seconds that a body goes unsteered, and the most if it has something to keep facing.
const LONGEST_COAST: (f32, f32) = (1.0, 0.25);

/// One agent's progress along its path and among its neighbours. Begin with `default()`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SteeringState {
    /// It has nothing to do until the body is asked for something.
    asleep: bool,
    velocity: Vec2,
    polygon: Option<PolygonId>,
    journey: Journey,
    avoidance: Avoidance,
}

stored_struct!(SteeringState as SteeringState { asleep, velocity, polygon, journey, avoidance });

/// A [`Steering`], with what a world needs besides.
#[derive(Clone, Copy, Debug, Default)]
pub struct Steered {
    /// What the body should do.
    pub steering: Steering,
    /// For [`LinkQueues`](super::LinkQueues).
    pub link: Option<LinkVisit>,
    /// The seconds for which the steering holds, unless the body is nudged or asked for something new.
    pub holds_for: f32,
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
        let mut steered = Steered::default();
        self.steer_into(body, profile, scene, scratch, &mut steered);
        steered.steering
    }

    /// As [`Self::steer`], into a default [`Steered`].
    #[doc(hidden)]
    pub fn steer_into(
        &mut self,
        body: &mut Body,
        profile: &MovementProfile,
        scene: &SteeringScene<'_>,
        scratch: &mut Scratch,
        steered: &mut Steered,
    ) {
        let (agent, taken) = (body.agent(), body.taken_channels());
        let me = scene.actors.living(agent);
        let velocity = std::mem::take(&mut self.velocity);
        if let Some(me) = me.filter(|_| !taken.has_move()) {
            let mover = Mover {
                agent,
                me,
                profile,
                scene,
                velocity,
                polygon: self.polygon,
                footing: Default::default(),
            };
            self.walk(body, &mover, scratch, steered);
            if let Some(Some(footing)) = mover.footing.get() {
                self.polygon = Some(footing.point.polygon);
            }
        } else {
            self.journey.leave_link(body);
            self.avoidance = Avoidance::default();
            steered.steering.status = me.map_or(MoveStatus::Idle, |_| MoveStatus::Held);
            steered.holds_for = LONGEST_COAST.0;
        }
        let steering = &mut steered.steering;
        let is_set = matches!(
            steering.status,
            MoveStatus::Arrived | MoveStatus::AtLink { .. }
        ) && steering.facing.is_some();
        if taken.has_face() {
            steering.facing = None;
        } else if let Some((me, goal)) = me.zip(body.facing_goal()).filter(|_| !is_set) {
            let goal = goal.position(scene.actors);
            steering.facing = goal.and_then(|goal| flat_direction(me.position(), goal));
            let is_rough = scene.quality == AvoidanceQuality::None;
            steered.holds_for = steered.holds_for.min(if is_rough { LONGEST_COAST.1 } else { 0.0 });
        }
        self.asleep = steering.status == MoveStatus::Idle
            && *steering == Steering::default()
            && self.avoidance.is_at_rest();
    }

    #[inline]
    fn walk(
        &mut self,
        body: &mut Body,
        mover: &Mover<'_>,
        scratch: &mut Scratch,
        steered: &mut Steered,
    ) {
        let preferred = self.journey.preferred_motion(body, mover, scratch, steered);
        let avoids = mover.profile.avoids() && mover.scene.quality != AvoidanceQuality::None;
        let avoided = if avoids && self.journey.crossing.is_none() {
            self.avoidance.apply(mover, preferred.as_ref(), scratch)
        } else {
            self.avoidance = Avoidance::default();
            AvoidanceResult {
                velocity: preferred.as_ref().map_or(Vec2::ZERO, |it| it.velocity),
                holds_for: LONGEST_COAST.0,
                ..AvoidanceResult::default()
            }
        };
        let steering = &mut steered.steering;
        if avoided.has_arrived {
            return self.journey.arrive(body, mover, steering);
        }
        if avoided.gives_way {
            body.note_giving_way();
        }
        if avoided.wants_detour {
            body.replan();
        }
        self.velocity = avoided.velocity;
        (steering.velocity, steering.nudge) = (level(avoided.velocity), avoided.nudge);
        let Some(preferred) = &preferred else {
            if steering.status == MoveStatus::Idle {
                steered.holds_for = avoided.holds_for;
            }
            return;
        };
        let is_hindered = avoided.hindered || preferred.is_waiting;
        steering.status = (self.journey).update_status(is_hindered, body, mover.profile.patience());
        // A body that is jostled keeps looking where it wants to go.
        let swerves = avoided.velocity != preferred.velocity && !avoided.hindered;
        let facing = if swerves {
            avoided.velocity.normalize_or(preferred.direction)
        } else {
            preferred.direction
        };
        steering.facing = (facing.length_squared() > 0.5).then(|| level(facing));
        if avoided.holds_for > 0.0 && steered.link.is_none() {
            steered.holds_for = match self.rest_goal() {
                Some(_) => avoided.holds_for,
                None => (avoided.holds_for).min(preferred.holds_for(mover.profile.acceleration())),
            };
        }
    }

    /// Counts the seconds for which it was left alone because its steering held.
    #[doc(hidden)]
    #[inline]
    pub fn catch_up(&mut self, seconds: f32) {
        self.journey.catch_up(seconds);
        self.avoidance.catch_up(seconds);
    }

    /// The goal at the edge of whose crowd it has come to rest.
    #[doc(hidden)]
    #[inline]
    pub fn rest_goal(&self) -> Option<Vec3> {
        self.avoidance.goal.rest_goal
    }

    /// Takes what [`LinkQueues`](super::LinkQueues) has decided.
    #[doc(hidden)]
    pub fn take_turn(&mut self, turn: Turn, has_queue_moved: bool) {
        (self.journey.link_turn, self.journey.has_queue_moved) = (turn, has_queue_moved);
    }

    /// The jam that its next path should go round if it can, and whether its last one does.
    #[doc(hidden)]
    pub fn jam(&self) -> Option<(Toll, bool)> {
        self.avoidance.jam?.toll()
    }

    /// Says whether its new path goes round the [jam](Self::jam).
    #[doc(hidden)]
    pub fn note_detour(&mut self, is_avoided: bool) {
        if let Some(jam) = &mut self.avoidance.jam {
            jam.is_avoided = Some(is_avoided);
        }
    }

    /// Takes another agent's request to make way. The order of requests does not matter.
    pub fn nudge(&mut self, nudge: Nudge) {
        self.avoidance.way.receive(nudge);
        self.asleep = false;
    }

    /// The kind of link, such as `ladder`, while the status is [`MoveStatus::AtLink`].
    pub fn link_kind(&self) -> Option<&Name> {
        self.journey
            .crossing
            .as_ref()
            .map(|crossing| &crossing.kind)
    }

    /// Says that the body is across its link, wherever it has landed, and returns whether it was on
    /// one. A host that puts the body at the landing need not call this.
    pub fn finish_link(&mut self) -> bool {
        let crossing = self.journey.crossing.as_mut();
        crossing.map(|crossing| crossing.finished = true).is_some()
    }
}
