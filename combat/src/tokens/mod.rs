//! The ledger of who may attack whom now.

mod budgets;
mod claims;
mod def;
mod event;
mod pool;
mod queries;

pub use claims::{ClaimError, Receipt};
pub use def::{TokenBudgets, TokenCost, TokenRow, TokenRowDef, TokensDef};
pub use event::TokenEvent;
pub use queries::PoolStatus;

pub(crate) use claims::{Cooling, Lease};

use claims::Claim;
use foeman_core::{ActorId, GameTime, Tag};
use foeman_store::stored_struct;
use pool::Pool;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use std::collections::{BTreeMap, BTreeSet};

/// Every token pool of a world. A pool belongs to one target and one tag.
///
/// A holder takes the largest cost among its claims on a pool, not their sum.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tokens {
    /// By tag.
    rows: Vec<(Tag, TokenRow)>,
    /// An entry stays until its target is wiped, so that steady fighting allocates nothing.
    pools: BTreeMap<ActorId, Vec<Pool>>,
    /// By holder. An entry stays until its holder is removed.
    claims: BTreeMap<ActorId, SmallVec<[Claim; 1]>>,
    /// When a target has slots that come back.
    reissues: BTreeSet<(GameTime, ActorId)>,
    receipts_issued: u64,
    now: GameTime,
    events: Vec<TokenEvent>,
}

stored_struct!(Tokens as Tokens { rows, pools, claims, reissues, receipts_issued, now, events });

impl Default for Tokens {
    fn default() -> Self {
        Self::new(&TokensDef::default())
    }
}

impl Tokens {
    /// An empty ledger with these rows.
    pub fn new(def: &TokensDef) -> Self {
        Self {
            rows: def.rows(),
            pools: BTreeMap::new(),
            claims: BTreeMap::new(),
            reissues: BTreeSet::new(),
            receipts_issued: 0,
            now: GameTime::ZERO,
            events: Vec::new(),
        }
    }

    /// Moves the ledger's clock on, and reissues the slots that have cooled.
    pub fn advance(&mut self, now: GameTime) {
        self.now = self.now.max(now);
        while let Some(&(due, target)) = self.reissues.first()
            && due <= self.now
        {
            self.reissues.pop_first();
            for index in 0..self.pools_of(target).len() {
                let tag = self.pools_of(target)[index].tag.clone();
                self.change_pool(target, &tag, |pool, _| {
                    pool.cooling.retain(|(back, _)| *back > due);
                });
            }
        }
    }

    /// Takes the events since the last call. [`Outbox::settle`](crate::Outbox::settle) does so too.
    pub fn drain_events(&mut self) -> impl Iterator<Item = TokenEvent> + '_ {
        self.events.drain(..)
    }

    fn pools_of(&self, target: ActorId) -> &[Pool] {
        self.pools.get(&target).map_or(&[], Vec::as_slice)
    }

    fn pool(&self, target: ActorId, tag: &Tag) -> Option<&Pool> {
        self.pools_of(target).iter().find(|pool| pool.tag == *tag)
    }

    /// Changes a pool, made if need be, and raises an event if its free count moved.
    fn change_pool(
        &mut self,
        target: ActorId,
        tag: &Tag,
        change: impl FnOnce(&mut Pool, &mut Vec<TokenEvent>),
    ) {
        let row = self.row(tag);
        let pools = self.pools.entry(target).or_default();
        let found = pools.iter().position(|pool| pool.tag == *tag);
        let index = found.unwrap_or_else(|| {
            pools.push(Pool::new(tag.clone()));
            pools.len() - 1
        });
        let pool = &mut pools[index];
        let before = pool.free(row);
        change(pool, &mut self.events);
        self.events.extend(availability(target, pool, row, before));
    }
}

fn availability(
    target: ActorId,
    pool: &Pool,
    row: Option<TokenRow>,
    free_before: Option<u32>,
) -> Option<TokenEvent> {
    let (free, budget) = pool.free(row).zip(pool.budget(row))?;
    (free_before != Some(free)).then(|| TokenEvent::Availability {
        target,
        tag: pool.tag.clone(),
        free,
        budget,
    })
}
