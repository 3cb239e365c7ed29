//! Starting, stopping and renewing an agent.

use super::{AgentStatus, Faculties, Mind, Traits};
use crate::agent::{Frozen, Lease, Order, Outbox};
use crate::{Agent, EventKind, Game};
use foeman_bt::{Blackboard, Tree, TreeState};
use foeman_core::{EndReason, GameTime, Name, Rank, Rng};
use foeman_perception::PerceptionState;
use std::any::Any;
use std::sync::Arc;

#[doc(hidden)]
impl Mind {
    /// A mind whose keys have their starting values. Those raise no events.
    pub fn new(mut own: Faculties, traits: Arc<Traits>, tree: Option<&Arc<Tree<Game>>>) -> Self {
        let tree = tree.map(|tree| TreeState::new(tree, Rng::new(own.rng.next_u64())));
        let mut mind = Self { tree, own, traits };
        if let Some(tree) = &mut mind.tree {
            give_starting_keys(tree.blackboard_mut(), &mind.own, &mind.traits, |_| true);
            tree.blackboard_mut().drain_changes(|_, _| {});
        }
        mind
    }

    /// Brings its sets in line with its role and with the host's answers, between thinks.
    pub fn catch_up(&mut self, world: &Frozen<'_>, outbox: &mut Outbox) {
        self.act(world, outbox, |tree, agent| {
            if agent.traits.has_sets || agent.own.fighter.is_some() {
                agent.with_fighter(|fighter| fighter.catch_up());
            }
            if let (true, Some(tree)) = (agent.follow_assignment(), tree) {
                agent
                    .own
                    .wake_holders(tree, |lease| matches!(lease, Lease::Listening));
            }
        });
    }

    /// Aborts the tree, cancels its commands and frees all that it holds, for a death or a removal.
    pub fn shut_down(&mut self, has_died: bool, world: &Frozen<'_>, outbox: &mut Outbox) {
        if has_died {
            outbox.raise_death(world.now, self.own.body.agent());
        }
        self.act(world, outbox, |tree, agent| {
            agent.stop_body();
            tree.into_iter()
                .for_each(|tree| tree.stop(agent, world.now));
        });
        self.own.status = AgentStatus::Dead;
        self.clear_senses();
    }

    /// Returns it to how it spawned, whatever its status.
    pub fn reset(
        &mut self,
        spawn_tree: Option<&Arc<Tree<Game>>>,
        world: &Frozen<'_>,
        outbox: &mut Outbox,
    ) {
        self.own.status = AgentStatus::Active;
        self.act(world, outbox, |tree, agent| {
            if let Some(tree) = tree {
                tree.stop(agent, world.now);
                spawn_tree
                    .into_iter()
                    .for_each(|first| tree.swap(first, agent, world.now));
                tree.reset(agent, world.now);
                give_starting_keys(tree.blackboard_mut(), agent.own, agent.traits, |_| true);
            }
            if agent.own.fighter.is_some() {
                agent.with_fighter(|fighter| fighter.reset());
            }
            agent.own.body.reset();
            agent.forget(None);
        });
        self.tree = self.tree.take().filter(|_| spawn_tree.is_some());
        self.clear_senses();
        (self.own.is_reassigned, self.own.next_turn) = (true, GameTime::ZERO);
    }

    /// Aborts its tree and starts another, or none. Keys with the same name and type keep their values.
    pub fn swap_tree(
        &mut self,
        new: Option<&Arc<Tree<Game>>>,
        world: &Frozen<'_>,
        outbox: &mut Outbox,
    ) {
        let old = self.tree.as_ref().map(|tree| tree.blackboard().clone());
        self.act(world, outbox, |tree, agent| match (tree, new) {
            (Some(tree), Some(new)) => tree.swap(new, agent, world.now),
            (Some(tree), None) => tree.stop(agent, world.now),
            (None, _) => {}
        });
        let kept = self.tree.take();
        self.tree = new.map(|new| {
            kept.unwrap_or_else(|| TreeState::new(new, Rng::new(self.own.rng.next_u64())))
        });
        if let Some(tree) = &mut self.tree {
            let is_new = |name: &Name| {
                old.as_ref()
                    .is_none_or(|old| old.key(name.as_str()).is_none())
            };
            give_starting_keys(tree.blackboard_mut(), &self.own, &self.traits, is_new);
            tree.set_tracing(self.own.explains_itself());
        }
    }

    /// Moves to a new version of its archetype and its tree. A key that still has the old archetype's
    /// starting value takes the new one's.
    pub fn reload(
        &mut self,
        traits: Arc<Traits>,
        new: Option<&Arc<Tree<Game>>>,
        world: &Frozen<'_>,
        outbox: &mut Outbox,
    ) {
        let old_traits = std::mem::replace(&mut self.traits, traits);
        let old = self.tree.as_ref().map(|tree| tree.blackboard().clone());
        let (radius, height) = (self.own.filter.radius(), self.own.filter.height());
        self.own.filter = self.traits.filter.clone().with_size(radius, height);
        self.own.perception.wake();
        let is_same_tree = self
            .tree
            .as_ref()
            .zip(new)
            .is_some_and(|(tree, new)| tree.tree().name() == new.name());
        if !is_same_tree {
            self.swap_tree(new, world, outbox);
        }
        let is_awake = matches!(self.own.status, AgentStatus::Active | AgentStatus::Paused);
        self.act(world, outbox, |tree, agent| {
            if is_awake && (agent.traits.has_sets || agent.own.fighter.is_some()) {
                agent.with_fighter(|fighter| fighter.rebind());
            }
            let Some((tree, new)) = tree.zip(new) else {
                return;
            };
            tree.reload(new, agent, world.now);
            let is_untouched = |name: &Name| {
                let started_as = old_traits
                    .keys
                    .iter()
                    .chain(&agent.own.placed_keys)
                    .rfind(|(key, _)| key == name);
                let had = old.as_ref().and_then(|old| old.get(name.as_str()));
                had.is_none_or(|had| started_as.map_or(!had.is_set(), |(_, value)| value == had))
            };
            give_starting_keys(tree.blackboard_mut(), agent.own, agent.traits, is_untouched);
        });
    }

    /// While it is paused its abilities are interrupted and its move waits, as under a stagger.
    pub fn set_paused(&mut self, paused: bool, world: &Frozen<'_>, outbox: &mut Outbox) {
        match (self.own.status, paused) {
            (AgentStatus::Active, true) => {
                self.own.status = AgentStatus::Paused;
                self.own.body.set_paused(true);
                self.catch_up(world, outbox);
            }
            (AgentStatus::Paused, false) => {
                self.own.status = AgentStatus::Active;
                self.own.body.set_paused(false);
            }
            _ => {}
        }
    }

    pub fn forget(
        &mut self,
        source: Option<foeman_core::ActorId>,
        world: &Frozen<'_>,
        outbox: &mut Outbox,
    ) {
        self.act(world, outbox, |_, agent| agent.forget(source));
        self.wake_holders(|lease| matches!(lease, Lease::Listening));
    }

    pub fn set_traced(&mut self, traced: bool) {
        self.own.is_traced = traced;
        self.set_recorded(self.own.is_recorded);
    }

    pub fn set_recorded(&mut self, recorded: bool) {
        self.own.is_recorded = recorded;
        if let Some(tree) = &mut self.tree {
            tree.set_tracing(self.own.explains_itself());
        }
    }

    #[cold]
    pub(super) fn fail(
        &mut self,
        panic: &(dyn Any + Send),
        world: &Frozen<'_>,
        outbox: &mut Outbox,
    ) {
        let text = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref::<&str>().copied());
        let cause = text.unwrap_or("a panic").to_owned();
        outbox.raise(
            world.now,
            self.own.body.agent(),
            EventKind::AgentFailed { cause },
        );
        // Neither call runs the game's code, so this cannot panic again.
        drop(self.lend(world, outbox, |tree, agent| {
            agent.stop_body();
            tree.into_iter().for_each(|tree| tree.abandon(agent));
        }));
        self.own.status = AgentStatus::Failed;
        outbox
            .orders
            .push((self.own.body.agent(), Order::StandDown));
        self.clear_senses();
    }

    fn clear_senses(&mut self) {
        self.own.perception = PerceptionState::default();
        self.own.inbox.clear();
        self.own.drop_percepts(self.own.percepts.len());
    }
}

impl Agent<'_> {
    pub(super) fn stop_body(&mut self) {
        if self.own.fighter.is_some() {
            self.with_fighter(|fighter| fighter.shut_down());
        }
        self.own.body.stop_all(EndReason::Interrupted);
        while self.own.body.take_notice(Rank::Tree).is_some() {}
    }
}

/// A tree that lacks one of the keys, or has it with another type, goes without.
fn give_starting_keys(
    board: &mut Blackboard,
    own: &Faculties,
    traits: &Traits,
    chosen: impl Fn(&Name) -> bool,
) {
    let is_placed = |name: &Name| own.placed_keys.iter().any(|(placed, _)| placed == name);
    let inherited = traits.keys.iter().filter(|(name, _)| !is_placed(name));
    for (name, value) in inherited
        .chain(&own.placed_keys)
        .filter(|(name, _)| chosen(name))
    {
        let _ = board.set(name.as_str(), value.clone());
    }
}
