//! Nodes that bring perception into a tree.

mod forget;
mod mapping;
mod perceive;
mod track;

pub use mapping::MappingDef;

use crate::Game;
use foeman_bt::{NodeRegistry, NodeType};

pub(crate) fn register(nodes: &mut NodeRegistry<Game>) {
    nodes.add_standard("forget", NodeType::task::<forget::ForgetDef>());
    nodes.add_standard("perceive", NodeType::service::<perceive::PerceiveDef>());
    nodes.add_standard("track", NodeType::service::<track::TrackDef>());
}
