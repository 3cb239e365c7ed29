//! The nodes that every registry starts with.

mod composites;
mod decorators;
mod functions;
mod tasks;

pub(crate) use composites::{SEQUENCE, goes_on_after};
pub(crate) use decorators::Cooldown;

use crate::{Host, NodeRegistry};

/// What the files here have in common.
mod prelude {
    pub(crate) use crate::registry::WHOLE;
    pub(crate) use crate::*;
    pub(crate) use foeman_core::Seconds;
    pub(crate) use schemars::JsonSchema;
    pub(crate) use serde::{Deserialize, Serialize};
}

pub(crate) fn register<H: Host>(registry: &mut NodeRegistry<H>) {
    composites::register(registry);
    decorators::register(registry);
    tasks::register(registry);
    functions::register(registry);
}
