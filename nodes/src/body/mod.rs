//! Nodes that command the body.

mod ability;
mod equip;
mod focus;
mod hold_tag;
mod make_noise;
mod move_to;
mod patrol;
mod set_speed;
mod turn_to;
mod within_range;

use crate::Game;
use foeman_bt::{NodeRegistry, NodeType};

pub(crate) fn register(nodes: &mut NodeRegistry<Game>) {
    nodes.add_standard("ability", NodeType::task::<ability::AbilityDef>());
    nodes.add_standard("clear_focus", NodeType::task::<focus::ClearFocusDef>());
    nodes.add_standard("equip", NodeType::task::<equip::EquipDef>());
    nodes.add_standard("focus", NodeType::task::<focus::FocusDef>());
    nodes.add_standard("hold_tag", NodeType::decorator::<hold_tag::HoldTagDef>());
    nodes.add_standard("make_noise", NodeType::task::<make_noise::MakeNoiseDef>());
    nodes.add_standard("move_to", NodeType::task::<move_to::MoveToDef>());
    nodes.add_standard("patrol", NodeType::task::<patrol::PatrolDef>());
    nodes.add_standard("set_speed", NodeType::task::<set_speed::SetSpeedDef>());
    nodes.add_standard("turn_to", NodeType::task::<turn_to::TurnToDef>());
    nodes.add_standard(
        "within_range",
        NodeType::condition::<within_range::WithinRangeDef>(),
    );
}
