//! What a node can ask of targeting and the token ledger. It takes effect when the tick settles.

use super::{Agent, Order};
use foeman_core::{ActorId, Tag};

impl Agent<'_> {
    /// Gives it a role, or none. With `lock`, evaluation leaves that alone. Returns `false`, and does
    /// nothing, if it has no target or its role set has no such role.
    pub fn force_role(&mut self, role: Option<Tag>, lock: bool) -> bool {
        let roles = self
            .archetype
            .targeting
            .as_ref()
            .and_then(|rules| rules.roles());
        let exists = |tag: &Tag| roles.is_some_and(|set| set.role(tag).is_some());
        let is_possible =
            role.as_ref().is_none_or(exists) && self.targeting().target_of(self.id()).is_some();
        if is_possible {
            self.order(Order::ForceRole { role, lock });
        }
        is_possible
    }

    /// Lets evaluation change its role again.
    pub fn unlock_role(&mut self) {
        self.order(Order::UnlockRole);
    }

    /// Runs its target selector again.
    pub fn reselect_target(&mut self) {
        self.order(Order::Reselect);
    }

    /// Sets the world's budget for a tag.
    pub fn set_token_budget(&mut self, tag: Tag, budget: u32) {
        self.order(Order::SetBudget { tag, budget });
    }

    /// Gives one target a budget of its own, or with `None` the world's again.
    pub fn set_token_override(&mut self, target: ActorId, tag: Tag, budget: Option<u32>) {
        self.order(Order::SetOverride {
            target,
            tag,
            budget,
        });
    }
}
