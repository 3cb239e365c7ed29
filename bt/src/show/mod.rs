//! Trees for people to read.

mod outline;
mod render;

pub use outline::{NodeId, Outline, OutlineNode};
