//! Saving one agent alone, for a part of the level that streams out and in.

use super::Origin;
use super::mind::SavedMind;
use crate::container::{Kind, read_lasting};
use crate::world::minds::Walker;
use crate::world::reload::Successor;
use crate::world::{Call, Reset, World};
use crate::{Mind, Result};
use foeman_core::{Actor, ActorId, GameTime, Name};
use foeman_nodes::engine::Outbox;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct AgentSave<'a> {
    origin: Origin,
    time: GameTime,
    actor: Actor,
    mind: SavedMind<'a>,
    is_target: bool,
    /// Those that it knows of or has in a key. An id counts only while it still names the same actor.
    acquaintances: Vec<(ActorId, Name)>,
}

fn acquaintances(mind: &Mind) -> Vec<ActorId> {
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
        mind.withdraw(&self.stage.frozen(&()), &mut outbox);
        outbox.combat.apply_tags(id, actor.tags_mut());
        let named = |other| Some((other, self.stage.actors.get(other)?.name().clone()));
        Ok(Kind::AGENT.store(&AgentSave {
            origin: Origin::of(self.assets()),
            time: self.now(),
            actor,
            is_target: self.stage.targeting.is_target(id),
            acquaintances: acquaintances(&mind).into_iter().filter_map(named).collect(),
            mind: SavedMind::of(&mind, true)?,
        })?)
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
        self.note(|| Call::RestoreAgent(bytes.to_vec()));
        let save: AgentSave = read_lasting(Kind::AGENT.open_single(bytes)?)?;
        let old_assets = save.origin.assets(self.assets());
        let (mut mind, _) = save
            .mind
            .into_mind(old_assets.as_ref().unwrap_or(self.assets()))?;
        let successor = old_assets
            .is_some()
            .then(|| Successor::of(&mind, self.assets()))
            .transpose()?;
        let is_same = |id: &ActorId| {
            save.acquaintances.iter().any(|(known, name)| {
                known == id && self.actor(*id).is_ok_and(|actor| actor.name() == name)
            })
        };
        let strangers: Vec<ActorId> = acquaintances(&mind)
            .into_iter()
            .filter(|id| !is_same(id))
            .collect();

        let id = self.insert_actor(save.actor)?;
        mind.rejoin(id, &strangers);
        if save.time > self.now() {
            mind.forget_times();
        }
        let is_alive = self.actor(id)?.is_alive();
        self.minds
            .insert(mind, self.books.steers.then(Walker::default));
        let resets = successor
            .map(|successor| self.succeed(id, successor))
            .unwrap_or_default();
        self.enrol(id)?;

        if save.is_target && is_alive {
            self.with_assigner(|assigner| assigner.register(id, true))?;
        }
        Ok((id, resets))
    }
}
