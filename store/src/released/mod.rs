//! Frozen readers of the versions from before the container, and their migrations. What they read never changes.

mod levels_2;
pub(crate) mod saves_1;
mod tree_1;

use crate::{Fault, Kind, Sections};

/// Today's sections, from what follows the header of an earlier version.
pub(crate) fn migrate(kind: Kind, version: u32, body: &[u8]) -> Result<Sections<'static>, Fault> {
    match kind {
        Kind::SAVE => saves_1::migrate_save(body),
        Kind::AGENT => saves_1::migrate_agent(body),
        Kind::LEVEL => levels_2::migrate(version, body),
        _ => Err(Fault::Version(version)),
    }
}
