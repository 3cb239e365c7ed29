//! Saving one agent alone, for a part of the level that streams out and in.

use super::save::{sections_with, take_old_assets};
use super::tree::SavedTree;
use crate::world::mind::{self, Outbox};
use crate::world::reload::ReloadPlan;
use crate::world::walker::Walker;
use crate::world::{Call, Reset, World};
use crate::{Mind, Result};
use foeman_core::{ActorId, GameTime, Name};
use foeman_store::{Kind, Stored, form};

/// Those that it knows of or has in a key.
fn known_actors(mind: &Mind) -> Vec<ActorId> {
    let perception = mind.perception();
    let known = perception
        .all_known()
        .iter()
        .map(|known| known.source())
        .chain(perception.threat_table().iter().map(|row| row.source));
    let mut ids: Vec<ActorId> = mind
        .tree()
        .into_iter()
        .flat_map(|tree| tree.blackboard().actors())
        .chain(known)
        .chain(perception.taunter())
        .collect();
    ids.sort_unstable();
    ids.dedup();
    ids
}

impl World {
    /// One agent with its actor, to [restore](World::restore_agent) after it has been despawned. The world is not changed.
    ///
    /// Its keys, what its nodes remember, its knowledge, threat, sets and cooldowns are saved. Its
    /// commands, tokens, claims and target belong to the fight that it leaves, so its tree starts at the root.
    pub fn save_agent(&self, id: ActorId) -> Result<Vec<u8>> {
        let (mut mind, mut actor, mut outbox) = (
            self.mind(id)?.clone(),
            self.actor(id)?.clone(),
            Outbox::default(),
        );
        mind::withdraw(&mut mind, &self.shared.view(&()), &mut outbox);
        outbox.combat.apply_tags(id, actor.tags_mut());
        let named = |other| Some((other, self.shared.actors.get(other)?.name().clone()));
        let known: Vec<_> = known_actors(&mind).into_iter().filter_map(named).collect();
        let mut sections = sections_with(self.assets())?;
        sections.put(&form::LoneAgent {
            time: self.now().to_form(),
            actor: actor.to_form(),
            mind: form::Mind {
                archetype: mind.archetype().to_form(),
                tree: mind.tree().map(SavedTree::of).transpose()?,
                state: mind.state.to_form(),
            },
            is_target: self.shared.targeting.is_target(id),
            known_actors: known.to_form(),
        })?;
        Ok(Kind::AGENT.store(&sections)?)
    }

    /// Adds a saved agent under a new id, and lists what changed assets have reset.
    ///
    /// Time has passed for it meanwhile. In a world whose clock is behind that of its save, it comes
    /// back with its keys only.
    pub fn restore_agent(&mut self, bytes: impl AsRef<[u8]>) -> Result<(ActorId, Vec<Reset>)> {
        self.restore_agent_from(bytes.as_ref())
    }

    /// Not generic, so that its readers are compiled once.
    fn restore_agent_from(&mut self, bytes: &[u8]) -> Result<(ActorId, Vec<Reset>)> {
        self.log_call(|| Call::RestoreAgent(bytes.to_vec().into()));
        let mut sections = Kind::AGENT.open(bytes)?;
        let old_assets = take_old_assets(&mut sections, self.assets())?;
        let save: form::LoneAgent = sections.require()?;
        sections.finish()?;
        let (mut mind, loss) = SavedTree::into_mind(
            save.mind.tree,
            &save.mind.archetype.into(),
            Stored::from_form(save.mind.state)?,
            old_assets.as_ref().unwrap_or(self.assets()),
        )?;
        let known: Vec<(ActorId, Name)> = Stored::from_form(save.known_actors)?;
        let is_ahead = GameTime::from_form(save.time)? > self.now();
        let plan = old_assets
            .is_some()
            .then(|| ReloadPlan::of(&mind, self.assets()))
            .transpose()?;
        let is_same = |id: &ActorId| {
            known.iter().any(|(other, name)| {
                other == id && self.actor(*id).is_ok_and(|actor| actor.name() == name)
            })
        };
        let stale: Vec<ActorId> = known_actors(&mind)
            .into_iter()
            .filter(|id| !is_same(id))
            .collect();

        let id = self.insert_actor(Stored::from_form(save.actor)?)?;
        mind::rejoin(&mut mind, id, &stale);
        if is_ahead {
            mind::forget_times(&mut mind);
        }
        let is_alive = self.actor(id)?.is_alive();
        self.minds
            .insert(mind, self.state.steers.then(Walker::default));
        let mut resets = loss.map_or(Ok(Vec::new()), |loss| self.recover_from(id, loss))?;
        resets.extend(plan.into_iter().flat_map(|plan| self.migrate(id, plan)));
        self.register_agent(id)?;

        if save.is_target && is_alive {
            self.with_assigner(|assigner| assigner.register(id, true))?;
        }
        Ok((id, resets))
    }
}
