//! What the map shows of every actor.

use super::{Take, replace_list};
use crate::record::entries::rounded;
use crate::record::format::{
    Claim, Fact, Identity, Move, Pool, Sight, Stance, Status, Who, heading, point,
};
use crate::{AgentStatus, Mind, Name, Vec3};
use foeman_core::Waypoint;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct BodyWatch {
    pose: Move,
    facing: Vec3,
    identity: Option<Identity>,
    /// The archetype that the identity's sight is from.
    traits: Option<Arc<foeman_nodes::engine::Traits>>,
    status: Status,
    stance: Stance,
    path: Option<Arc<[Waypoint]>>,
    claim: Option<Claim>,
    pools: Vec<Pool>,
}

impl BodyWatch {
    pub fn record(&mut self, take: &mut Take<'_>, previous_mover: &mut Who) {
        self.record_identity(take);
        self.record_pose(take, previous_mover);
        self.record_status(take);
        self.record_pools(take);
        let claim = take.world.claims().get(take.id).map(|claim| Claim {
            position: point(claim.point),
            radius: claim.radius,
        });
        take.compare(&mut self.claim, claim, Fact::Claim);
        let Some(mind) = take.mind else { return };
        let stance = stance(take, mind);
        take.compare(&mut self.stance, stance, Fact::Stance);
        let path = mind.body().walking().map(|(_, path, _)| path);
        if take.is_fresh || path.map(Arc::as_ptr) != self.path.as_ref().map(Arc::as_ptr) {
            self.path = path.cloned();
            take.say(Fact::Path(
                path.iter()
                    .flat_map(|path| path.iter())
                    .map(|corner| point(corner.position))
                    .collect(),
            ));
        }
    }

    fn record_identity(&mut self, take: &mut Take<'_>) {
        let (actor, traits) = (take.actor, take.mind.map(|mind| &mind.traits));
        let (team, radius) = (actor.team().number(), actor.radius());
        let is_same = self
            .identity
            .as_ref()
            .is_some_and(|last| last.team == team && last.radius == radius);
        if is_same
            && !take.is_fresh
            && traits.map(Arc::as_ptr) == self.traits.as_ref().map(Arc::as_ptr)
        {
            return;
        }
        let sight = take.mind.and_then(|mind| mind.senses()?.field_of_view());
        let identity = Identity {
            name: actor.name().clone(),
            team,
            radius,
            is_agent: take.mind.is_some(),
            is_watched: take.mind.is_some_and(|mind| mind.own.is_recorded),
            sight: sight.map(|(radius, half_angle)| Sight { radius, half_angle }),
        };
        (self.identity, self.traits) = (Some(identity.clone()), traits.cloned());
        take.say(Fact::Identity(identity));
    }

    fn record_pose(&mut self, take: &mut Take<'_>, previous_mover: &mut Who) {
        let facing = take.actor.facing();
        let heading = if facing == self.facing {
            self.pose.heading
        } else {
            heading(facing)
        };
        let pose = Move {
            who: take.who,
            position: point(take.actor.position()),
            heading,
        };
        if take.is_fresh || pose != self.pose {
            let last = if take.is_fresh {
                Move::default()
            } else {
                self.pose
            };
            take.frame
                .moves
                .push(pose.relative_to(last, std::mem::replace(previous_mover, take.who)));
        }
        (self.pose, self.facing) = (pose, facing);
    }

    fn record_status(&mut self, take: &mut Take<'_>) {
        let (actor, last) = (take.actor, &mut self.status);
        let vitals = actor.vitals().map(|(name, vital)| {
            (
                name.clone(),
                rounded(vital.current, 10.0),
                rounded(vital.max, 10.0),
            )
        });
        let has_changed = replace_list(&mut last.vitals, vitals)
            | replace_list(
                &mut last.tags,
                actor.tags().iter().map(|tag| tag.name().clone()),
            )
            | (std::mem::replace(&mut last.is_alive, actor.is_alive()) != actor.is_alive());
        if has_changed || take.is_fresh {
            take.say(Fact::Status(last.clone()));
        }
    }

    fn record_pools(&mut self, take: &mut Take<'_>) {
        let (tokens, targeting) = (take.world.tokens(), take.world.targeting());
        let is_target =
            tokens.was_ever_target(take.id) || !targeting.combatants(take.id).is_empty();
        let pools = if is_target {
            tokens.status(take.id)
        } else {
            Vec::new()
        };
        let pools = pools.into_iter().map(|pool| Pool {
            tag: pool.tag.name().clone(),
            budget: pool.budget,
            free: pool.free.unwrap_or(0),
            cooling: pool.cooling,
            holders: pool
                .holders
                .iter()
                .filter_map(|id| take.cast.who(*id))
                .collect(),
        });
        let pools = pools.collect();
        take.compare(&mut self.pools, pools, Fact::Pools);
    }
}

fn stance(take: &Take<'_>, mind: &Mind) -> Stance {
    let targeting = take.world.targeting();
    let state = match mind.status() {
        AgentStatus::Paused => Some(Name::new("paused")),
        AgentStatus::Failed => Some(Name::new("failed")),
        _ => crate::debug::state_of(mind, take.state_key.as_str()),
    };
    Stance {
        state,
        role: targeting.role_of(take.id).map(|role| role.name().clone()),
        target: targeting
            .target_of(take.id)
            .and_then(|target| take.cast.who(target)),
        ability: mind
            .body()
            .running_abilities()
            .last()
            .map(|(_, _, ability)| ability.label().clone()),
    }
}
