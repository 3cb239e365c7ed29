//! Token pools that belong to a group or to the world, and not to a target.

use super::{Departure, Marks, RunLease, Seen, ServiceContext, WorldService};
use crate::EventKind;
use crate::agent::AgentState;
use foeman_combat::{TokenRow, Tokens};
use foeman_core::{ActorId, GameTime, Name, Seconds, Tag};
use foeman_store::stored_struct;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A group, or none for the world, and a tag.
pub type PoolName = (Option<Name>, Tag);

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct SharedTokens {
    /// A pool is listed only while something is held, cooling or waited for.
    pools: BTreeMap<PoolName, Pool>,
    /// The claims of the settling that is under way, each with whether it will wait.
    #[serde(skip)]
    asked: Vec<(PoolName, Hold, bool)>,
}

stored_struct!(SharedTokens as SharedTokens { pools } except { asked });

#[derive(Clone, Default, Serialize, Deserialize)]
struct Pool {
    holds: Vec<Hold>,
    /// When so many slots come back.
    cooling: Vec<(GameTime, u32)>,
    /// Longest first.
    waiting: Vec<Hold>,
}

stored_struct!(Pool as SharedPool { holds, cooling, waiting });

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Hold {
    agent: ActorId,
    run: u32,
    cost: u32,
}

stored_struct!(Hold as SharedHold { agent, run, cost });

impl Hold {
    /// Without a run, any of the agent's.
    fn is_of(&self, agent: ActorId, run: Option<u32>) -> bool {
        self.agent == agent && run.is_none_or(|run| self.run == run)
    }
}

pub enum TokenOrder {
    Claim {
        pool: PoolName,
        run: u32,
        cost: u32,
        waits: bool,
    },
    Release {
        run: u32,
    },
}

fn row_of(tag: &Tag, tokens: &Tokens) -> TokenRow {
    tokens.row(tag).unwrap_or(TokenRow::new(1, Seconds::ZERO))
}

/// Where a group's pools begin, so that an agent need not look through every other group's.
fn first_of(group: Option<&Name>) -> std::ops::RangeFrom<PoolName> {
    (group.cloned(), Tag::new(""))..
}

/// The world's pools, and those of an agent's group.
fn owners(group: Option<&Name>) -> impl Iterator<Item = Option<&Name>> {
    std::iter::once(None).chain(group.map(Some))
}

impl Pool {
    /// An agent takes the largest cost among its holds, not their sum.
    fn held_by(&self, agent: ActorId) -> u32 {
        let own = self.holds.iter().filter(|hold| hold.agent == agent);
        own.map(|hold| hold.cost).max().unwrap_or(0)
    }

    /// Sorted, since `holds` is.
    fn holders(&self) -> impl Iterator<Item = (ActorId, u32)> {
        let by_agent = self.holds.chunk_by(|a, b| a.agent == b.agent);
        by_agent.map(|own| {
            (
                own[0].agent,
                own.iter().fold(0, |most, hold| hold.cost.max(most)),
            )
        })
    }

    fn has_room(&self, agent: ActorId, cost: u32, budget: u32) -> bool {
        let cooling = self.cooling.iter().map(|(_, slots)| *slots);
        let taken = self
            .holders()
            .map(|(_, cost)| cost)
            .chain(cooling)
            .fold(0, u32::saturating_add);
        cost.saturating_sub(self.held_by(agent)) <= budget.saturating_sub(taken)
    }

    fn give_back(
        &mut self,
        (group, tag): &PoolName,
        agent: ActorId,
        run: Option<u32>,
        cx: &mut ServiceContext<'_>,
    ) {
        let is_kept = |hold: &Hold| !hold.is_of(agent, run);
        let before = self.held_by(agent);
        self.holds.retain(is_kept);
        self.waiting.retain(is_kept);
        let cost = before - self.held_by(agent);
        if cost > 0 {
            let delay = row_of(tag, cx.tokens).reissue_delay;
            self.cooling
                .extend((!delay.is_zero()).then(|| (cx.now.deadline(delay), cost)));
            let (group, tag) = (group.clone(), tag.clone());
            cx.raise(agent, EventKind::SharedTokenReleased { group, tag, cost });
        }
    }

    fn try_grant(
        &mut self,
        (group, tag): &PoolName,
        hold: Hold,
        cx: &mut ServiceContext<'_>,
    ) -> bool {
        if !self.has_room(hold.agent, hold.cost, row_of(tag, cx.tokens).budget) {
            return false;
        }
        let cost = hold.cost.saturating_sub(self.held_by(hold.agent));
        if cost > 0 {
            let (group, tag) = (group.clone(), tag.clone());
            cx.raise(
                hold.agent,
                EventKind::SharedTokenClaimed { group, tag, cost },
            );
        }
        self.holds.insert(
            self.holds.partition_point(|it| it.agent <= hold.agent),
            hold,
        );
        cx.wake(hold.agent);
        true
    }
}

impl SharedTokens {
    pub(crate) fn has_room(
        &self,
        name: &PoolName,
        (agent, cost): (ActorId, u32),
        tokens: &Tokens,
    ) -> bool {
        let budget = row_of(&name.1, tokens).budget;
        let pool = self.pools.get(name);
        pool.map_or(cost <= budget, |pool| pool.has_room(agent, cost, budget))
    }

    /// Whether a run holds its slots, or `None` if it does not even wait for them.
    pub(crate) fn is_granted(
        &self,
        agent: ActorId,
        group: Option<&Name>,
        run: u32,
    ) -> Option<bool> {
        let is_own = |hold: &Hold| hold.is_of(agent, Some(run));
        let mut pools = owners(group).flat_map(|owner| {
            let later = self.pools.range(first_of(owner));
            later.take_while(move |(name, _)| name.0.as_ref() == owner)
        });
        pools.find_map(|(_, pool)| {
            let is_held = pool.holds.iter().any(is_own);
            (is_held || pool.waiting.iter().any(is_own)).then_some(is_held)
        })
    }

    /// Who holds slots of a pool, and how many.
    pub fn holders(&self, name: &PoolName) -> impl Iterator<Item = (ActorId, u32)> + use<'_> {
        self.pools.get(name).into_iter().flat_map(Pool::holders)
    }

    /// When so many slots of a pool come back.
    pub(crate) fn cooling(&self, name: &PoolName) -> &[(GameTime, u32)] {
        self.pools.get(name).map_or(&[], |pool| &pool.cooling)
    }

    fn end_run(&mut self, agent: ActorId, run: u32, cx: &mut ServiceContext<'_>) {
        self.asked
            .retain(|(_, hold, _)| !hold.is_of(agent, Some(run)));
        for owner in owners((cx.minds)(agent).and_then(|mind| mind.group())) {
            let later = self.pools.range_mut(first_of(owner));
            for (name, pool) in later.take_while(|(name, _)| name.0.as_ref() == owner) {
                pool.give_back(name, agent, Some(run), cx);
            }
        }
    }

    fn serve_waiting(&mut self, cx: &mut ServiceContext<'_>) {
        self.pools.retain(|name, pool| {
            pool.cooling.retain(|(back, _)| *back > cx.now);
            while let Some(&first) = pool.waiting.first()
                && pool.try_grant(name, first, cx)
            {
                pool.waiting.remove(0);
            }
            !(pool.holds.is_empty() && pool.cooling.is_empty() && pool.waiting.is_empty())
        });
    }
}

impl WorldService for SharedTokens {
    type Order = TokenOrder;
    type Lease = RunLease;

    fn carry_out(&mut self, agent: ActorId, order: TokenOrder, cx: &mut ServiceContext<'_>) {
        match order {
            TokenOrder::Claim {
                pool,
                run,
                cost,
                waits,
            } => self.asked.push((pool, Hold { agent, run, cost }, waits)),
            TokenOrder::Release { run } => self.end_run(agent, run, cx),
        }
    }

    fn resolve(&mut self, cx: &mut ServiceContext<'_>) {
        self.serve_waiting(cx);
        cx.rng.shuffle(&mut self.asked);
        for (name, hold, waits) in self.asked.drain(..) {
            let pool = self.pools.entry(name.clone()).or_default();
            match pool.try_grant(&name, hold, cx) {
                false if waits => pool.waiting.push(hold),
                _ => cx.wake(hold.agent),
            }
        }
    }

    fn advance(&mut self, cx: &mut ServiceContext<'_>) {
        self.serve_waiting(cx);
    }

    fn release(RunLease { run }: RunLease, _: &AgentState) -> Option<TokenOrder> {
        Some(TokenOrder::Release { run })
    }

    fn release_actor(&mut self, actor: ActorId, why: Departure, cx: &mut ServiceContext<'_>) {
        let is_meant = |(group, _): &PoolName| why != Departure::Regrouped || group.is_some();
        self.asked
            .retain(|(name, hold, _)| hold.agent != actor || !is_meant(name));
        for (name, pool) in self.pools.iter_mut().filter(|(name, _)| is_meant(name)) {
            pool.give_back(name, actor, None, cx);
        }
    }

    fn record(&self, actor: &Seen<'_>, marks: &mut Marks) {
        for ((group, tag), pool) in &self.pools {
            let waits = pool.waiting.iter().any(|hold| hold.agent == actor.id);
            let is_own_group = group.is_some() && group.as_ref() == actor.group;
            if is_own_group || waits || pool.held_by(actor.id) > 0 {
                let holders: Vec<_> = pool.holders().map(|(id, _)| actor.name_of(id)).collect();
                let state = match holders.is_empty() {
                    true => "is not held".to_owned(),
                    false => format!("is held by {}", holders.join(", ")),
                };
                let own_part = if waits { ", and it waits its turn" } else { "" };
                let owner = group.as_ref().map_or("the world", Name::as_str);
                let text = format!("{tag} of {owner} {state}{own_part}");
                marks.notes.push(("shared token", text));
            }
        }
    }
}
