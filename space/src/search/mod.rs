//! Paths: an exact any-angle sweep where costs are uniform, and a weighted search where not.

mod corridor;
mod fan;
mod funnel;
mod refine;
mod single;
mod sweep;
mod targets;
mod weighted;

pub use fan::{path_lengths, polygons_within};
pub use single::find_path;

/// Set in a node that is a link's number and not an edge's id.
const LINK: u32 = 1 << 30;

/// The link that a node stands for.
#[inline(always)]
fn link_of(node: u32) -> Option<u32> {
    (node & LINK != 0).then_some(node & !LINK)
}

#[derive(Default)]
pub struct SearchScratch {
    sweep: sweep::SweepScratch,
    corridor: corridor::CorridorScratch,
    weighted: weighted::WeightedScratch,
    route: refine::Route,
    targets: targets::Targets,
    seen: crate::stamped::Stamped<()>,
    /// The steps of the path being built.
    trail: Vec<u32>,
}
