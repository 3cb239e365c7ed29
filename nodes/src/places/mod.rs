//! Nodes that use places: slots, cover, smart objects and influence maps.

mod cover;
mod cover_moves;
mod hold_slot;
mod keep_slot;
mod stamp;
mod use_object;
mod visit;

pub(crate) use visit::{Errand, Visit};

use crate::Game;
use foeman_bt::{NodeRegistry, NodeType};

pub(crate) fn register(nodes: &mut NodeRegistry<Game>) {
    nodes.add_standard(
        "clear_influence",
        NodeType::task::<stamp::ClearInfluenceDef>(),
    );
    nodes.add_standard("cover", NodeType::decorator::<cover::CoverDef>());
    nodes.add_standard("hide", NodeType::task::<cover_moves::HideDef>());
    nodes.add_standard("keep_slot", NodeType::task::<keep_slot::KeepSlotDef>());
    nodes.add_standard("peek", NodeType::task::<cover_moves::PeekDef>());
    nodes.add_standard("hold_slot", NodeType::decorator::<hold_slot::HoldSlotDef>());
    nodes.add_standard("stamp", NodeType::task::<stamp::StampDef>());
    nodes.add_standard("stamp", NodeType::service::<stamp::StampDef>());
    nodes.add_standard("use", NodeType::task::<use_object::UseDef>());
}
