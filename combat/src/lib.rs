//! Targeting, roles, attack tokens, actions and reactions for Foeman.

mod defaults;
mod plug;
mod scorers;
mod situation;
#[allow(dead_code, unused_imports)]
mod tokens;

pub use scorers::{Scorer, ScorerDef, ScorerRegistry, Scorers};
pub use situation::{Situation, Whose};
pub use tokens::{
    ClaimError, PoolStatus, Receipt, TokenCost, TokenEvent, TokenRow, TokenRowDef, Tokens,
    TokensDef,
};
