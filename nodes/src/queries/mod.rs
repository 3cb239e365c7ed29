//! Nodes that run environment queries, and what trees add to queries.

mod binding;
mod check_point;
mod claim;
mod cover_points;
mod influence_test;
mod node_query;
mod requery;
mod run_query;
mod threat_test;

pub use node_query::NodeQuery;

use crate::Game;
use foeman_bt::{NodeRegistry, NodeType};
use foeman_eqs::QueryRegistry;

pub(crate) fn register(nodes: &mut NodeRegistry<Game>) {
    nodes.add_standard(
        "check_point",
        NodeType::task::<check_point::CheckPointDef>(),
    );
    nodes.add_standard("claim", NodeType::decorator::<claim::ClaimDef>());
    nodes.add_standard("query", NodeType::task::<run_query::QueryDef>());
    nodes.add_standard("query", NodeType::service::<requery::RequeryDef>());
}

/// The standard generators, tests and contexts of queries, with those that need an agent's mind.
pub fn query_registry() -> QueryRegistry {
    let mut registry = QueryRegistry::default();
    registry.add_standard_generator::<cover_points::CoverPointsDef>("cover_points");
    registry.add_standard_test::<cover_points::CoverTestDef>("is_cover");
    registry.add_standard_test::<influence_test::InfluenceTestDef>("influence");
    registry.add_standard_test::<threat_test::ThreatTestDef>("threat");
    registry
}
