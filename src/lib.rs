//! The enemy brain for games.

#[cfg(feature = "record")]
pub mod record;

pub use foeman_bt as bt;
pub use foeman_combat as combat;
pub use foeman_core as base;
pub use foeman_eqs as eqs;
pub use foeman_nodes as nodes;
pub use foeman_perception as perception;
pub use foeman_space as space;
