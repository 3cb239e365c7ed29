//! What generators, tests and contexts are made of, the standard ones and a game's own alike.

mod context;
mod generator;
mod inputs;
mod items;
mod test;

pub(crate) use context::Gather;
pub use context::{Context, ContextDef, Gathering};
pub use generator::{Generation, Generator, GeneratorDef};
pub(crate) use inputs::Fact;
pub use inputs::{FactId, Inputs, Workspace};
pub use items::Items;
pub(crate) use items::{Footing, Stretch};
pub use test::{Batch, Test, TestDef};
