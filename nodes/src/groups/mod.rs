//! Nodes by which agents work together.

mod bark;
mod squad;

use crate::Game;
use foeman_bt::{NodeRegistry, NodeType};

pub(crate) fn register(nodes: &mut NodeRegistry<Game>) {
    nodes.add_standard("bark", NodeType::task::<bark::BarkDef>());
    nodes.add_standard("change_morale", NodeType::task::<squad::ChangeMoraleDef>());
    nodes.add_standard("decline_job", NodeType::task::<squad::DeclineJobDef>());
}
