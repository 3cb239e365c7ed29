use foeman_core::{ActorId, Tag};
use foeman_store::stored_enum;
use serde::{Deserialize, Serialize};

/// A change in the token ledger. For each pool, the costs claimed less the costs released are
/// what is held.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TokenEvent {
    /// Slots were taken.
    #[non_exhaustive]
    Claimed {
        /// Who took them.
        holder: ActorId,
        /// Whose pool.
        target: ActorId,
        /// Which pool.
        tag: Tag,
        /// How many, beyond those that the holder already had.
        cost: u32,
    },
    /// Slots were given back. They may still have to cool.
    #[non_exhaustive]
    Released {
        /// Who had them.
        holder: ActorId,
        /// Whose pool.
        target: ActorId,
        /// Which pool.
        tag: Tag,
        /// How many.
        cost: u32,
    },
    /// A claim found the pool too full.
    #[non_exhaustive]
    Refused {
        /// Who asked.
        holder: ActorId,
        /// Whose pool.
        target: ActorId,
        /// Which pool.
        tag: Tag,
        /// How many were asked for.
        cost: u32,
    },
    /// The free count of a limited pool moved.
    #[non_exhaustive]
    Availability {
        /// Whose pool.
        target: ActorId,
        /// Which pool.
        tag: Tag,
        /// How many slots can be taken now.
        free: u32,
        /// How many it has.
        budget: u32,
    },
    /// A budget changed.
    #[non_exhaustive]
    BudgetChanged {
        /// Whose pool, or `None` for the world's row.
        target: Option<ActorId>,
        /// Which pool.
        tag: Tag,
        /// The budget now, or `None` if there is no limit.
        budget: Option<u32>,
    },
}

stored_enum!(TokenEvent as TokenEvent {
    Claimed { holder, target, tag, cost }, Released { holder, target, tag, cost },
    Refused { holder, target, tag, cost }, Availability { target, tag, free, budget },
    BudgetChanged { target, tag, budget },
});
