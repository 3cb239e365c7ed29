//! Who fights whom.

mod changes;
mod context;
mod cycle;
mod def;
mod event;
mod manual;
mod nearest;
mod pass;
mod roster;
mod selection;
mod selectors;
mod state;

pub use context::{AssignContext, Combatants};
pub use def::{TargetingDef, TargetingRules, TargetingSettings, TargetingSettingsDef};
pub use event::{AssignError, LossReason, TargetingEvent};
pub use manual::EvaluateRoles;
pub use pass::Assigner;
pub use selection::{Candidate, Selection};
pub use selectors::{Selector, SelectorDef, SelectorRegistry};
pub use state::Targeting;
