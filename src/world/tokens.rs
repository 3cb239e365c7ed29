//! Budgets of tokens, and claims that the game makes itself.

use super::{Call, World};
use crate::Result;
use foeman_combat::{Receipt, TokenCost, TokenRow, Tokens};
use foeman_core::{ActorId, Tag};

impl World {
    /// The token ledger: budgets, free counts and holders.
    pub fn tokens(&self) -> &Tokens {
        &self.shared.tokens
    }

    /// Sets the world's budget for a tag. A cut below what is held only stops new claims.
    pub fn set_token_budget(&mut self, tag: impl Into<Tag>, budget: u32) {
        let tag = tag.into();
        self.log_call(|| Call::SetTokenBudget(tag.clone(), budget));
        self.with_tokens(|tokens| tokens.set_budget(&tag, budget));
    }

    /// Sets the world's budget and reissue delay for a tag. `None` lifts the limit.
    pub fn set_token_row(&mut self, tag: impl Into<Tag>, row: Option<TokenRow>) {
        let tag = tag.into();
        self.log_call(|| Call::SetTokenRow(tag.clone(), row));
        self.with_tokens(|tokens| tokens.set_row(&tag, row));
    }

    /// Gives one target budgets of its own.
    pub fn set_token_overrides(
        &mut self,
        target: ActorId,
        budgets: impl AsRef<[(Tag, u32)]>,
    ) -> Result {
        self.log_call(|| Call::SetTokenOverrides(target, budgets.as_ref().to_vec()));
        self.actor(target)?;
        self.with_tokens(|tokens| tokens.set_overrides(target, budgets.as_ref()));
        Ok(())
    }

    /// Gives a target the world's budget back, for one tag or all.
    pub fn clear_token_overrides(&mut self, target: ActorId, tag: Option<Tag>) {
        self.log_call(|| Call::ClearTokenOverrides(target, tag.clone()));
        self.with_tokens(|tokens| match &tag {
            Some(tag) => tokens.clear_override(target, tag),
            None => tokens.clear_overrides(target),
        });
    }

    /// Clears a target's overrides and its held and cooling slots, for an actor that the game reuses.
    pub fn wipe_tokens(&mut self, target: ActorId) {
        self.log_call(|| Call::WipeTokens(target));
        self.with_tokens(|tokens| tokens.wipe(target));
    }

    /// Claims all of `costs` from a target's pools, or none.
    pub fn claim_tokens(
        &mut self,
        holder: ActorId,
        target: ActorId,
        costs: impl AsRef<[TokenCost]>,
    ) -> Result<Receipt> {
        self.log_call(|| Call::ClaimTokens(holder, target, costs.as_ref().to_vec()));
        let receipt = self
            .shared
            .tokens
            .claim(&self.shared.actors, holder, target, costs.as_ref());
        self.settle();
        Ok(receipt?)
    }

    /// Gives a claim back, and says whether it was still held.
    pub fn release_tokens(&mut self, receipt: Receipt) -> bool {
        self.log_call(|| Call::ReleaseTokens(receipt));
        self.with_tokens(|tokens| tokens.release(receipt))
    }

    /// Gives back all of a holder's claims, and says how many there were.
    pub fn release_all_tokens(&mut self, holder: ActorId) -> usize {
        self.log_call(|| Call::ReleaseAllTokens(holder));
        self.with_tokens(|tokens| tokens.release_all(holder))
    }

    fn with_tokens<T>(&mut self, call: impl FnOnce(&mut Tokens) -> T) -> T {
        let result = call(&mut self.shared.tokens);
        self.settle();
        result
    }
}
