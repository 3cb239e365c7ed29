use super::avoid::{Avoidance, AvoidanceResult, Mover};
use super::journey::Journey;
use super::scene::level;
use super::{MoveStatus, MovementProfile, Nudge, Steering, SteeringScene};
use crate::Scratch;
use foeman_core::math::flat_direction;
use foeman_core::{Body, Name};
use foeman_store::stored_struct;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// One agent's progress along its path and among its neighbours. Begin with `default()`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SteeringState {
    /// It has nothing to do until the body is asked for something.
    asleep: bool,
    velocity: Vec2,
    journey: Journey,
    avoidance: Avoidance,
}

stored_struct!(SteeringState as SteeringState { asleep, velocity, journey, avoidance });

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
            };
            self.walk(body, &mover, scratch, &mut steering);
        } else {
            self.journey.leave_link(body);
            self.avoidance = Avoidance::default();
            steering.status = me.map_or(MoveStatus::Idle, |_| MoveStatus::Held);
        }
        let is_set = matches!(
            steering.status,
            MoveStatus::Arrived | MoveStatus::AtLink { .. }
        ) && steering.facing.is_some();
        if taken.has_face() {
            steering.facing = None;
        } else if let Some((me, goal)) = me.zip(body.facing_goal()).filter(|_| !is_set) {
            let goal = goal.position(scene.actors);
            steering.facing = goal.and_then(|goal| flat_direction(me.position(), goal));
        }
        self.asleep = steering.status == MoveStatus::Idle
            && steering == Steering::default()
            && self.avoidance.is_at_rest();
        steering
    }

    #[inline]
    fn walk(
        &mut self,
        body: &mut Body,
        mover: &Mover<'_>,
        scratch: &mut Scratch,
        steering: &mut Steering,
    ) {
        let preferred = self
            .journey
            .preferred_motion(body, mover, scratch, steering);
        let avoided = if mover.profile.avoids() && self.journey.crossing.is_none() {
            self.avoidance.apply(mover, preferred.as_ref(), scratch)
        } else {
            self.avoidance = Avoidance::default();
            let velocity = preferred
                .as_ref()
                .map_or(Vec2::ZERO, |preferred| preferred.velocity);
            AvoidanceResult {
                velocity,
                ..AvoidanceResult::default()
            }
        };
        if avoided.settled {
            return self.journey.arrive(body, mover, steering);
        }
        if avoided.gives_way {
            body.note_giving_way();
        }
        self.velocity = avoided.velocity;
        (steering.velocity, steering.nudge) = (level(avoided.velocity), avoided.nudge);
        if let Some(preferred) = preferred {
            steering.status =
                self.journey
                    .update_status(avoided.hindered, body, mover.profile.patience());
            // A body that is jostled keeps looking where it wants to go.
            let swerves = avoided.velocity != preferred.velocity && !avoided.hindered;
            let facing = if swerves {
                avoided.velocity.normalize_or(preferred.direction)
            } else {
                preferred.direction
            };
            steering.facing = (facing.length_squared() > 0.5).then(|| level(facing));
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
