//! Nodes that use the combat services.

mod action;
mod budget;
mod entry_id;
pub(crate) mod full_pool;
mod react;
mod roles;
mod sets;
mod token;

use crate::Game;
use foeman_bt::{NodeRegistry, NodeType};

pub(crate) fn register(nodes: &mut NodeRegistry<Game>) {
    nodes.add_standard("action", NodeType::task::<action::ActionDef>());
    nodes.add_standard("clear_override", NodeType::task::<sets::ClearOverrideDef>());
    nodes.add_standard("force_role", NodeType::task::<roles::ForceRoleDef>());
    nodes.add_standard("override_sets", NodeType::task::<sets::OverrideSetsDef>());
    nodes.add_standard("react", NodeType::task::<react::ReactDef>());
    nodes.add_standard("reselect", NodeType::task::<roles::ReselectDef>());
    nodes.add_standard("set_budget", NodeType::task::<budget::SetBudgetDef>());
    nodes.add_standard("token", NodeType::decorator::<token::TokenDef>());
    nodes.add_standard("unlock_role", NodeType::task::<roles::UnlockRoleDef>());
}
