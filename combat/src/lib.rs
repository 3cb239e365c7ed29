//! Targeting, roles, attack tokens, actions and reactions for Foeman.

mod defaults;
mod plug;
mod roles;
mod scorers;
mod situation;
mod targeting;
#[allow(dead_code, unused_imports)]
mod tokens;

pub use roles::{Role, RoleDef, RoleSet, RoleSetDef};
pub use scorers::{Scorer, ScorerDef, ScorerRegistry, Scorers};
pub use situation::{Situation, Whose};
pub use targeting::{
    AssignContext, AssignError, Assigner, Candidate, Combatants, EvaluateRoles, LossReason,
    Selection, Selector, SelectorDef, SelectorRegistry, Targeting, TargetingDef, TargetingEvent,
    TargetingRules, TargetingSettings, TargetingSettingsDef,
};
pub use tokens::{
    ClaimError, PoolStatus, Receipt, TokenCost, TokenEvent, TokenRow, TokenRowDef, Tokens,
    TokensDef,
};
