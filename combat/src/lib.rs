//! Targeting, roles, attack tokens, actions and reactions for Foeman.

mod defaults;
mod denial;
mod event;
mod explanation;
mod fighter;
mod filters;
mod gates;
mod outbox;
mod plug;
mod registry;
mod roles;
mod scorers;
mod sets;
mod situation;
mod stimuli;
mod targeting;
mod tokens;

pub use denial::Denial;
pub use event::CombatEvent;
pub use explanation::{Considered, Decision, Explanation, Step};
pub use fighter::{
    Battlefield, Cause, CooldownView, Fighter, FighterParts, FighterState, FighterView,
    ReactionChoice, RunHandle, RunStatus, RunView,
};
pub use filters::{FilterDef, FilterRegistry, NoticeFilter, NoticeFilters};
pub use gates::{Gate, GateDef, GateRegistry};
pub use outbox::{Outbox, Roster};
pub use registry::CombatRegistry;
pub use roles::{Role, RoleDef, RoleSet, RoleSetDef};
pub use scorers::{Scorer, ScorerDef, ScorerRegistry, Scorers};
pub use sets::{ActionsDef, Loadout, ReactionsDef, RoleSets, SetKind, SetLibrary, SwapMode};
pub use situation::{Situation, Whose};
pub use stimuli::{StimulusHooks, damage_stimulus, telegraph};
pub use targeting::{
    AssignContext, AssignError, Assigner, Candidate, Combatants, EvaluateRoles, LossReason,
    Selection, Selector, SelectorDef, SelectorRegistry, Targeting, TargetingDef, TargetingEvent,
    TargetingRules, TargetingSettings, TargetingSettingsDef,
};
pub use tokens::{
    ClaimError, PoolStatus, Receipt, TokenCost, TokenEvent, TokenRow, TokenRowDef, Tokens,
    TokensDef,
};
