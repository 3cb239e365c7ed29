//! Paths: an exact any-angle sweep where costs are uniform, and a weighted search where not.

mod backward;
mod corridor;
mod fan;
mod funnel;
mod mend;
mod refine;
mod single;
mod spread;
mod sweep;
mod targets;
mod weighted;

pub use backward::{Backward, SLICE};
pub use corridor::Toll;
pub use fan::{path_lengths, polygons_within};
pub use mend::{bypass, move_ends};
pub use single::{destination, find_path, find_within};

/// Set in a node that is a link's number and not an edge's id.
const LINK: u32 = 1 << 30;

/// The link that a node stands for.
#[inline(always)]
fn link_of(node: u32) -> Option<u32> {
    (node & LINK != 0).then_some(node & !LINK)
}

/// What a search may still do. A unit is one look across a polygon.
#[derive(Clone, Copy, Default)]
pub struct Work {
    pub left: i64,
}

impl Work {
    pub const UNLIMITED: Self = Self { left: i64::MAX };

    #[inline(always)]
    pub fn is_spent(self) -> bool {
        self.left <= 0
    }
}

#[derive(Default)]
pub struct SearchScratch {
    /// Whoever starts a search for one path sets it.
    pub work: Work,
    sweep: sweep::SweepScratch,
    corridor: corridor::CorridorScratch,
    weighted: weighted::WeightedScratch,
    spread: spread::SpreadScratch,
    route: refine::Route,
    targets: targets::Targets,
    seen: crate::stamped::Stamped<()>,
    /// The steps of the path being built.
    trail: Vec<u32>,
    /// A part of the path being mended.
    part: crate::Path,
}
