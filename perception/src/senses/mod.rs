//! From an archetype's `senses:` section to what its agents share.

mod attitudes;
mod compiled;
mod def;
mod registry;
mod sense;
mod tuning;

pub(crate) use attitudes::Attitudes;
pub(crate) use compiled::Channel;
pub use compiled::Senses;
pub use def::SensesDef;
pub use registry::SenseRegistry;
pub use sense::{Scan, Sense};
