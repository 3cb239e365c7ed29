use super::TokenRow;
use foeman_core::{ActorId, GameTime, Tag};
use foeman_store::stored_struct;
use serde::{Deserialize, Serialize};

/// The slots of one tag on one target.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Pool {
    pub tag: Tag,
    pub budget_override: Option<u32>,
    /// Each holder once, in the order of their claims, with the largest cost among its claims.
    pub holders: Vec<(ActorId, u32)>,
    /// When slots come back, and how many.
    pub cooling: Vec<(GameTime, u32)>,
}

stored_struct!(Pool as TokenPool { tag, budget_override, holders, cooling });

fn total<T>(slots: &[(T, u32)]) -> u32 {
    let counts = slots.iter().map(|(_, count)| *count);
    counts.fold(0, u32::saturating_add)
}

impl Pool {
    pub fn new(tag: Tag) -> Self {
        Self {
            tag,
            budget_override: None,
            holders: Vec::new(),
            cooling: Vec::new(),
        }
    }

    pub fn budget(&self, row: Option<TokenRow>) -> Option<u32> {
        self.budget_override.or(row.map(|row| row.budget))
    }

    pub fn held(&self) -> u32 {
        total(&self.holders)
    }

    pub fn cooling(&self) -> u32 {
        total(&self.cooling)
    }

    pub fn free(&self, row: Option<TokenRow>) -> Option<u32> {
        let unheld = self.budget(row)?.saturating_sub(self.held());
        Some(unheld.saturating_sub(self.cooling()))
    }

    pub fn share(&self, holder: ActorId) -> u32 {
        let found = self.holders.iter().find(|(id, _)| *id == holder);
        found.map_or(0, |(_, share)| *share)
    }

    pub fn set_share(&mut self, holder: ActorId, share: u32) {
        match self.holders.iter().position(|(id, _)| *id == holder) {
            Some(index) if share == 0 => drop(self.holders.remove(index)),
            Some(index) => self.holders[index].1 = share,
            None if share > 0 => self.holders.push((holder, share)),
            None => {}
        }
    }
}
