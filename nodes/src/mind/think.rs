//! One agent's sense and think phases.

use super::{AgentStatus, Mind};
use crate::agent::{Frozen, Lease, Order, Outbox};
use crate::{Agent, EventKind, Game};
use foeman_bt::TreeState;
use foeman_core::{GameTime, Rank, Rng, Seconds};
use foeman_perception::{PerceptionOutput, SenseContext};
use foeman_space::Scratch;
use std::panic::{AssertUnwindSafe, catch_unwind};

#[doc(hidden)]
impl Mind {
    #[inline]
    pub fn sense_due(&self) -> GameTime {
        match (self.own.status, &self.traits.senses) {
            (AgentStatus::Active, Some(_)) if self.own.inbox.is_empty() => {
                self.own.perception.next_due()
            }
            (AgentStatus::Active, Some(_)) => GameTime::ZERO,
            _ => GameTime::NEVER,
        }
    }

    #[inline]
    pub fn think_due(&self) -> GameTime {
        if self.own.status != AgentStatus::Active {
            return GameTime::NEVER;
        }
        if self.own.is_reassigned {
            return GameTime::ZERO;
        }
        let tree = self
            .tree
            .as_ref()
            .and_then(TreeState::next_due)
            .map_or(GameTime::NEVER, |due| due.max(self.own.next_turn));
        let fighter = self
            .own
            .fighter
            .as_ref()
            .map_or(GameTime::NEVER, |fighter| fighter.next_due());
        tree.min(fighter).min(self.own.body.next_due())
    }

    pub fn sense(
        &mut self,
        world: &Frozen<'_>,
        context: &SenseContext<'_>,
        scratch: &mut Scratch,
        found: &mut PerceptionOutput,
        outbox: &mut Outbox,
    ) {
        let (own, Some(senses)) = (&mut self.own, &self.traits.senses) else {
            return;
        };
        let update = || {
            own.perception.update(
                own.body.agent(),
                senses,
                context,
                &own.inbox,
                scratch,
                found,
            )
        };
        let outcome = catch_unwind(AssertUnwindSafe(update));
        own.inbox.clear();
        if let Err(panic) = outcome {
            found.events.clear();
            return self.fail(&*panic, world, outbox);
        }
        if !found.events.is_empty() {
            own.take_in(found.events.drain(..), &self.traits, world.now, outbox);
            self.wake_holders(|lease| matches!(lease, Lease::Listening));
            self.drop_unwanted_percepts(world.now);
        }
    }

    /// Says whether its tree may have run.
    pub fn think(&mut self, world: &Frozen<'_>, outbox: &mut Outbox) -> bool {
        let now = world.now;
        let ran_tree = self.act(world, outbox, |tree, agent| {
            world.surroundings(|around| agent.own.body.update(around));
            let is_reassigned = agent.follow_assignment();
            let body = &agent.own.body;
            let is_due = |due| {
                due <= now || body.has_notice(Rank::Action) || body.has_notice(Rank::Reaction)
            };
            if agent
                .fighter()
                .is_some_and(|state| is_due(state.next_due()))
            {
                agent.with_fighter(|fighter| fighter.think());
            }
            let Some(tree) = tree else { return false };
            agent.own.pass_news(tree);
            if is_reassigned {
                agent
                    .own
                    .wake_holders(tree, |lease| matches!(lease, Lease::Listening));
            }
            let is_due = agent.own.next_turn <= now && tree.is_due(now);
            if is_due {
                let seen = agent.own.first_percept + agent.own.percepts.len() as u64;
                tree.tick(agent, now);
                agent
                    .own
                    .drop_percepts(seen.saturating_sub(agent.own.first_percept) as usize);
                if !agent.own.percepts.is_empty() {
                    agent
                        .own
                        .wake_holders(tree, |lease| matches!(lease, Lease::Listening));
                }
                agent.own.next_turn = agent.turn_after(now);
            }
            is_due
        });
        ran_tree.unwrap_or(true)
    }

    /// Lends the tree and the agent to `call`, and reports what that changed. A panic costs this agent only.
    #[inline]
    pub fn act<T>(
        &mut self,
        world: &Frozen<'_>,
        outbox: &mut Outbox,
        call: impl FnOnce(Option<&mut TreeState<Game>>, &mut Agent<'_>) -> T,
    ) -> Option<T> {
        let outcome = self.lend(world, outbox, call)?;
        let result = outcome
            .map_err(|panic| self.fail(&*panic, world, outbox))
            .ok();
        self.report(world.now, outbox);
        result
    }

    #[inline]
    pub(super) fn lend<T>(
        &mut self,
        world: &Frozen<'_>,
        outbox: &mut Outbox,
        call: impl FnOnce(Option<&mut TreeState<Game>>, &mut Agent<'_>) -> T,
    ) -> Option<std::thread::Result<T>> {
        let me = world.actors.get(self.own.body.agent())?;
        let mut agent = Agent {
            me,
            own: &mut self.own,
            traits: &self.traits,
            world,
            outbox,
        };
        Some(catch_unwind(AssertUnwindSafe(|| {
            call(self.tree.as_mut(), &mut agent)
        })))
    }

    /// Raises the events of its body and its blackboard, and wakes the nodes whose commands have ended.
    pub fn report(&mut self, now: GameTime, outbox: &mut Outbox) {
        let id = self.own.body.agent();
        if self.own.body.has_output() {
            for kind in self
                .own
                .body
                .drain_events()
                .filter_map(EventKind::of_ability)
            {
                outbox.raise(now, id, kind);
            }
        }
        let Some(tree) = &mut self.tree else { return };
        self.own.pass_news(tree);
        let board = tree.blackboard_mut();
        if board.has_changes() {
            board.drain_changes(|key, value| {
                outbox.raise(
                    now,
                    id,
                    EventKind::KeyChanged {
                        key: key.clone(),
                        value: value.clone(),
                    },
                )
            });
        }
        if board.has_group_writes() {
            outbox.orders.push((id, Order::ShareKeys));
        }
    }

    fn drop_unwanted_percepts(&mut self, now: GameTime) {
        if !self.tree.as_ref().is_some_and(|tree| tree.is_due(now)) {
            self.own.drop_percepts(self.own.percepts.len());
        }
    }
}

impl Agent<'_> {
    /// Changes its sets to those of its role, and says whether it had been reassigned.
    pub(super) fn follow_assignment(&mut self) -> bool {
        let is_reassigned = std::mem::take(&mut self.own.is_reassigned);
        if is_reassigned {
            let role = self.world.targeting.role_of(self.id());
            if self.fighter().is_some_and(|state| state.role() != role) {
                self.with_fighter(|fighter| fighter.set_role(role));
            }
        }
        is_reassigned
    }

    /// Agents that think at an interval each have their own phase in it, which spreads the load.
    fn turn_after(&self, now: GameTime) -> GameTime {
        let interval = self
            .own
            .think_interval
            .unwrap_or(self.traits.think_interval)
            .as_nanos();
        if interval == 0 {
            return GameTime::ZERO;
        }
        let phase = Rng::new(self.id().to_bits()).next_u64() % interval;
        let into_turn = now.elapsed().as_nanos().wrapping_add(phase) % interval;
        now + Seconds::from_nanos(interval - into_turn)
    }
}
