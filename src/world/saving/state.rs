//! All that a world holds between ticks.

use super::mind::SavedMind;
use crate::world::minds::{Minds, Walker, address};
use crate::world::stage::Stage;
use crate::world::{Books, Reset, World};
use crate::{Assets, Event, Result, StoreError};
use foeman_combat::{Targeting, Tokens};
use foeman_core::{ActorId, Actors, Command, GameTime};
use foeman_eqs::{Claims, Spots};
use foeman_nodes::engine::Outbox;
use foeman_space::LevelState;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

#[derive(Serialize, Deserialize)]
pub(super) struct State<'a> {
    now: GameTime,
    actors: Cow<'a, Actors>,
    targeting: Cow<'a, Targeting>,
    tokens: Cow<'a, Tokens>,
    claims: Cow<'a, Claims>,
    /// Only if they are not the level's own.
    spots: Option<Cow<'a, Spots>>,
    level: Option<Cow<'a, LevelState>>,
    books: Cow<'a, Books>,
    agents: Vec<SavedAgent<'a>>,
    views_to_report: Vec<ActorId>,
    commands: Cow<'a, [Command]>,
    events: Cow<'a, [Event]>,
}

/// A mind, with what its shard knows of it.
#[derive(Serialize, Deserialize)]
struct SavedAgent<'a> {
    mind: SavedMind<'a>,
    walker: Option<Cow<'a, Walker>>,
    is_unflushed: bool,
    is_steered: bool,
    is_yielding: bool,
}

impl<'a> State<'a> {
    pub fn of(world: &'a World, is_lasting: bool) -> Result<Self> {
        let (stage, mut agents) = (&world.stage, Vec::with_capacity(world.minds.len()));
        for shard in &world.minds.shards {
            for (slot, mind) in shard
                .minds
                .iter()
                .enumerate()
                .filter_map(|(slot, mind)| Some((slot, mind.as_ref()?)))
            {
                agents.push(SavedAgent {
                    mind: SavedMind::of(mind, is_lasting)?,
                    walker: shard.walkers.get(slot).map(Cow::Borrowed),
                    is_unflushed: shard.unflushed.has(slot),
                    is_steered: shard.steered.has(slot),
                    is_yielding: shard.yielding.has(slot),
                });
            }
        }
        Ok(Self {
            now: stage.now,
            actors: Cow::Borrowed(&stage.actors),
            targeting: Cow::Borrowed(&stage.targeting),
            tokens: Cow::Borrowed(&stage.tokens),
            claims: Cow::Borrowed(&stage.claims),
            spots: world
                .books
                .has_own_spots
                .then_some(Cow::Borrowed(&stage.spots)),
            level: world.level().map(|level| Cow::Borrowed(level.state())),
            books: Cow::Borrowed(&world.books),
            agents,
            views_to_report: world
                .minds
                .shards
                .iter()
                .flat_map(|shard| &shard.made.changed_views)
                .copied()
                .collect(),
            commands: Cow::Borrowed(&world.commands),
            events: Cow::Borrowed(&world.desk.events),
        })
    }

    /// A world in this state, on the ground of `host`.
    pub fn into_world(self, host: &World, assets: &Assets) -> Result<(World, Vec<Reset>)> {
        let mut space = host.stage.space.clone();
        if let Some(level) = &mut space.level {
            level.restore(self.level.map(Cow::into_owned).unwrap_or_default())?;
        }
        let stage = Stage {
            now: self.now,
            assets: assets.clone(),
            actors: self.actors.into_owned(),
            targeting: self.targeting.into_owned(),
            tokens: self.tokens.into_owned(),
            claims: self.claims.into_owned(),
            spots: self.spots.map_or_else(|| space.spots(), Cow::into_owned),
            space,
        };
        let books = Books {
            steers: host.books.steers,
            ..self.books.into_owned()
        };
        let mut world = World::assemble(stage, books, host.frame, host.workers.clone());
        (world.commands, world.desk) = (
            self.commands.into_owned(),
            Outbox {
                events: self.events.into_owned(),
                ..Default::default()
            },
        );

        let mut uprooted = Vec::new();
        for agent in self.agents {
            uprooted.extend(agent.move_into(&mut world)?);
        }
        mark(
            &mut world.minds,
            world.books.path_queue.iter().map(|(id, _)| *id),
            |shard, slot, _| shard.queued_for_path.set(slot, true),
        );
        mark(&mut world.minds, self.views_to_report, |shard, _, id| {
            shard.made.changed_views.push(id)
        });
        let resets = uprooted
            .into_iter()
            .map(|id| world.replant(id))
            .collect::<Result<_>>()?;
        Ok((world, resets))
    }
}

fn mark(
    minds: &mut Minds,
    ids: impl IntoIterator<Item = ActorId>,
    change: impl Fn(&mut crate::world::minds::Shard, usize, ActorId),
) {
    for id in ids {
        minds
            .find(id)
            .into_iter()
            .for_each(|(shard, slot)| change(shard, slot, id));
    }
}

impl SavedAgent<'_> {
    /// Gives the agent's id if its tree had to start afresh.
    fn move_into(self, world: &mut World) -> Result<Option<ActorId>> {
        let (mind, is_whole) = self.mind.into_mind(world.assets())?;
        let id = mind.body().agent();
        if world.actor(id).is_err() || world.minds.get(id).is_some() {
            return Err(StoreError::damaged("a mind has no actor of its own").into());
        }
        let steers = world.books.steers;
        let is_new_to_steering = steers && self.walker.is_none();
        world.minds.insert(
            mind,
            steers.then(|| self.walker.map(Cow::into_owned).unwrap_or_default()),
        );
        let (shard, slot) = (&mut world.minds.shards[address(id).0], address(id).1);
        shard
            .unflushed
            .set(slot, self.is_unflushed || is_new_to_steering);
        shard.steered.set(slot, self.is_steered && steers);
        shard.yielding.set(slot, self.is_yielding);
        Ok((!is_whole).then_some(id))
    }
}
