use super::{TokenCost, TokenEvent, Tokens};
use foeman_core::{ActorId, Actors, Tag};
use foeman_store::{stored_enum, stored_struct};
use serde::{Deserialize, Serialize};

/// What a claim lasts for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Lease {
    /// Until its receipt is handed in.
    Direct(u64),
    /// The holder's running action, with its follow-ups.
    Action,
    /// A branch of the holder's tree, under the caller's key.
    Hold(u64),
}

stored_enum!(Lease as TokenLease { Direct(number), Action, Hold(number) });

/// Whether released slots wait out the reissue delay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cooling {
    Usual,
    /// They were never used.
    Skipped,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Claim {
    pub lease: Lease,
    pub target: ActorId,
    pub tag: Tag,
    pub cost: u32,
}

stored_struct!(Claim as TokenClaim { lease, target, tag, cost });

/// Proof of a direct claim. It gives back the slots that it took, and never any others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Receipt {
    holder: ActorId,
    target: ActorId,
    serial: u64,
}

stored_struct!(Receipt as Receipt { holder, target, serial });

impl Receipt {
    /// Who claimed.
    pub fn holder(self) -> ActorId {
        self.holder
    }

    /// Whose pools.
    pub fn target(self) -> ActorId {
        self.target
    }

    /// The receipt as three numbers, for hosts in other languages.
    pub fn to_bits(self) -> [u64; 3] {
        [self.holder.to_bits(), self.target.to_bits(), self.serial]
    }

    /// The receipt that [`Receipt::to_bits`] gave these numbers for.
    pub fn from_bits([holder, target, serial]: [u64; 3]) -> Option<Self> {
        Some(Self {
            holder: ActorId::from_bits(holder)?,
            target: ActorId::from_bits(target)?,
            serial,
        })
    }
}

/// Why a claim took nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ClaimError {
    /// The pool of this tag has too few free slots.
    #[error("the target's `{0}` pool has too few free slots")]
    Full(Tag),
    /// The holder or the target is dead or has been removed.
    #[error("actor {0} is dead or gone, so it can neither hold tokens nor be claimed against")]
    NotAlive(ActorId),
}

impl Tokens {
    /// Takes slots from a target's pools: all of `costs`, or none.
    pub fn claim(
        &mut self,
        actors: &Actors,
        holder: ActorId,
        target: ActorId,
        costs: &[TokenCost],
    ) -> Result<Receipt, ClaimError> {
        let serial = self.receipts_issued;
        self.claim_for(Lease::Direct(serial), actors, holder, target, costs)?;
        self.receipts_issued = serial.wrapping_add(1);
        Ok(Receipt {
            holder,
            target,
            serial,
        })
    }

    /// Gives a direct claim back, and says whether it still stood.
    pub fn release(&mut self, receipt: Receipt) -> bool {
        let lease = Lease::Direct(receipt.serial);
        let meant = |claim: &Claim| claim.lease == lease && claim.target == receipt.target;
        self.release_where(receipt.holder, Cooling::Usual, meant) > 0
    }

    /// Gives back all that `holder` holds, and counts the claims: one for each tag of each.
    pub fn release_all(&mut self, holder: ActorId) -> usize {
        self.release_where(holder, Cooling::Usual, |_| true)
    }

    /// Forgets a target's overrides and its held and cooling slots, as for an actor that is reused.
    pub fn wipe(&mut self, target: ActorId) {
        for pool in self.pools_of(target).to_vec() {
            for (holder, _) in &pool.holders {
                if let Some(claims) = self.claims.get_mut(holder) {
                    claims.retain(|claim| claim.target != target);
                }
            }
            let row = self.row(&pool.tag);
            self.change_pool(target, &pool.tag, |pool, events| {
                let released = |(holder, cost)| TokenEvent::Released {
                    holder,
                    target,
                    tag: pool.tag.clone(),
                    cost,
                };
                events.extend(pool.holders.drain(..).map(released));
                pool.cooling.clear();
                pool.set_override(target, row, None, events);
            });
        }
        self.pools.remove(&target);
    }

    /// Forgets an actor that leaves the world, both as a holder and as a target.
    pub fn remove_actor(&mut self, actor: ActorId) {
        self.release_all(actor);
        self.claims.remove(&actor);
        self.wipe(actor);
    }

    pub(crate) fn claim_for(
        &mut self,
        lease: Lease,
        actors: &Actors,
        holder: ActorId,
        target: ActorId,
        costs: &[TokenCost],
    ) -> Result<(), ClaimError> {
        for id in [holder, target] {
            actors.living(id).ok_or(ClaimError::NotAlive(id))?;
        }
        let is_short = |want: &&TokenCost| !self.can_claim(holder, target, want);
        if let Some(TokenCost { tag, cost }) = costs.iter().find(is_short) {
            self.events.push(TokenEvent::Refused {
                holder,
                target,
                tag: tag.clone(),
                cost: cost.get(),
            });
            return Err(ClaimError::Full(tag.clone()));
        }
        for TokenCost { tag, cost } in costs {
            let claims = self.claims.entry(holder).or_default();
            let same = |c: &&mut Claim| c.lease == lease && c.target == target && c.tag == *tag;
            match claims.iter_mut().find(same) {
                Some(claim) => claim.cost = claim.cost.max(cost.get()),
                None => claims.push(Claim {
                    lease,
                    target,
                    tag: tag.clone(),
                    cost: cost.get(),
                }),
            }
        }
        for TokenCost { tag, .. } in costs {
            self.sync_pool(holder, target, tag, Cooling::Usual);
        }
        Ok(())
    }

    pub(crate) fn release_lease(&mut self, holder: ActorId, lease: Lease, cooling: Cooling) {
        self.release_where(holder, cooling, |claim| claim.lease == lease);
    }

    fn release_where(
        &mut self,
        holder: ActorId,
        cooling: Cooling,
        meant: impl Fn(&Claim) -> bool,
    ) -> usize {
        let mut count = 0;
        while let Some(claims) = self.claims.get_mut(&holder)
            && let Some(index) = claims.iter().position(&meant)
        {
            let claim = claims.remove(index);
            self.sync_pool(holder, claim.target, &claim.tag, cooling);
            count += 1;
        }
        count
    }

    /// Brings a holder's share of a pool into line with its claims.
    fn sync_pool(&mut self, holder: ActorId, target: ActorId, tag: &Tag, cooling: Cooling) {
        let claims = self.claims.get(&holder).into_iter().flatten();
        let here = claims.filter(|claim| claim.target == target && claim.tag == *tag);
        let share = here.map(|claim| claim.cost).max().unwrap_or(0);
        let before = self.pool(target, tag).map_or(0, |pool| pool.share(holder));
        if share == before {
            return;
        }
        let delay = self.row(tag).map(|row| row.reissue_delay);
        let cools = share < before && cooling == Cooling::Usual;
        let delay = delay.filter(|delay| cools && !delay.is_zero());
        let back = delay.map(|delay| self.now.deadline(delay));
        self.reissues.extend(back.map(|back| (back, target)));
        self.change_pool(target, tag, |pool, events| {
            let (tag, cost) = (tag.clone(), share.abs_diff(before));
            pool.set_share(holder, share);
            pool.cooling.extend(back.map(|back| (back, cost)));
            events.push(if share > before {
                TokenEvent::Claimed {
                    holder,
                    target,
                    tag,
                    cost,
                }
            } else {
                TokenEvent::Released {
                    holder,
                    target,
                    tag,
                    cost,
                }
            });
        });
    }
}
