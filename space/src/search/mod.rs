//! Paths: an exact any-angle sweep where costs are uniform, and a corridor search where not.

mod corridor;
mod fan;
mod funnel;
mod single;
mod sweep;
mod targets;

pub use fan::path_lengths;
pub use single::find_path;

#[derive(Default)]
pub struct SearchScratch {
    sweep: sweep::SweepScratch,
    corridor: corridor::CorridorScratch,
    targets: targets::Targets,
    /// The steps of the path being built.
    trail: Vec<u32>,
}
