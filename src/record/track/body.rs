//! What the map shows of every actor.

use super::{ActorFrame, replace_list};
use crate::record::entries::rounded;
use crate::record::format::{
    Claim, Fact, Identity, Move, Pool, Sight, Stance, Status, Tactics, Who, heading, point,
};
use crate::{AgentStatus, Mind, Name, Vec3};
use foeman_core::Waypoint;
use foeman_nodes::engine::Seen;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct BodyTracker {
    pose: Move,
    facing: Vec3,
    identity: Option<Identity>,
    /// The archetype that the identity's sight is from.
    archetype: Option<Arc<foeman_nodes::engine::Archetype>>,
    status: Status,
    stance: Stance,
    path: Option<Arc<[Waypoint]>>,
    claim: Option<Claim>,
    tactics: Tactics,
    pools: Vec<Pool>,
}

impl BodyTracker {
    pub fn record(&mut self, out: &mut ActorFrame<'_>, previous_mover: &mut Who) {
        self.record_identity(out);
        self.record_pose(out, previous_mover);
        self.record_status(out);
        self.record_pools(out);
        let (view, group) = (&out.world.view, out.mind.and_then(Mind::group));
        let marks = view.services.marks(&Seen {
            id: out.id,
            group,
            actors: view.actors,
            now: view.now,
        });
        let tactics = Tactics {
            notes: marks
                .notes
                .into_iter()
                .map(|(subject, text)| (subject.into(), text))
                .collect(),
            places: marks
                .places
                .iter()
                .map(|&(kind, place)| (kind.into(), point(place)))
                .collect(),
        };
        if tactics != self.tactics || tactics != Tactics::default() {
            out.compare(&mut self.tactics, tactics, Fact::Tactics);
        }
        let claim = marks.reserved.map(|(centre, radius)| Claim {
            position: point(centre),
            radius,
        });
        out.compare(&mut self.claim, claim, Fact::Claim);
        let Some(mind) = out.mind else { return };
        let stance = stance(out, mind);
        out.compare(&mut self.stance, stance, Fact::Stance);
        let path = mind.body().walking().map(|(_, path, _)| path);
        if out.is_fresh || path.map(Arc::as_ptr) != self.path.as_ref().map(Arc::as_ptr) {
            self.path = path.cloned();
            out.add(Fact::Path(
                path.iter()
                    .flat_map(|path| path.iter())
                    .map(|corner| point(corner.position))
                    .collect(),
            ));
        }
    }

    fn record_identity(&mut self, out: &mut ActorFrame<'_>) {
        let (actor, archetype) = (out.actor, out.mind.map(|mind| &mind.archetype));
        let (team, radius) = (actor.team().number(), actor.radius());
        let is_same = self
            .identity
            .as_ref()
            .is_some_and(|last| last.team == team && last.radius == radius);
        if is_same
            && !out.is_fresh
            && archetype.map(Arc::as_ptr) == self.archetype.as_ref().map(Arc::as_ptr)
        {
            return;
        }
        let sight = out.mind.and_then(|mind| mind.senses()?.field_of_view());
        let identity = Identity {
            name: actor.name().clone(),
            team,
            radius,
            is_agent: out.mind.is_some(),
            is_watched: out.mind.is_some_and(|mind| mind.state.is_recorded),
            sight: sight.map(|(radius, half_angle)| Sight { radius, half_angle }),
        };
        (self.identity, self.archetype) = (Some(identity.clone()), archetype.cloned());
        out.add(Fact::Identity(identity));
    }

    fn record_pose(&mut self, out: &mut ActorFrame<'_>, previous_mover: &mut Who) {
        let facing = out.actor.facing();
        let heading = if facing == self.facing {
            self.pose.heading
        } else {
            heading(facing)
        };
        let pose = Move {
            who: out.who,
            position: point(out.actor.position()),
            heading,
        };
        if out.is_fresh || pose != self.pose {
            let last = if out.is_fresh {
                Move::default()
            } else {
                self.pose
            };
            out.frame
                .moves
                .push(pose.relative_to(last, std::mem::replace(previous_mover, out.who)));
        }
        (self.pose, self.facing) = (pose, facing);
    }

    fn record_status(&mut self, out: &mut ActorFrame<'_>) {
        let (actor, last) = (out.actor, &mut self.status);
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
        if has_changed || out.is_fresh {
            out.add(Fact::Status(last.clone()));
        }
    }

    fn record_pools(&mut self, out: &mut ActorFrame<'_>) {
        let tokens = out.world.view.tokens;
        let pools = if tokens.was_ever_target(out.id) {
            tokens.status_in_use(out.id)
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
                .filter_map(|id| out.roster.who(*id))
                .collect(),
        });
        let pools = pools.collect();
        out.compare(&mut self.pools, pools, Fact::Pools);
    }
}

fn stance(out: &ActorFrame<'_>, mind: &Mind) -> Stance {
    let targeting = out.world.view.targeting;
    let state = match mind.status() {
        AgentStatus::Paused => Some(Name::new("paused")),
        AgentStatus::Failed => Some(Name::new("failed")),
        _ => crate::state_name::state_of(mind, out.state_key.as_str()),
    };
    Stance {
        state,
        role: targeting.role_of(out.id).map(|role| role.name().clone()),
        target: targeting
            .target_of(out.id)
            .and_then(|target| out.roster.who(target)),
        ability: mind
            .body()
            .running_abilities()
            .last()
            .map(|(_, _, ability)| ability.label().clone()),
    }
}
