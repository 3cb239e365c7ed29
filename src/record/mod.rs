//! Recordings of a world, for `foeman view` and `foeman why`. See [`Recorder`].

#[doc(hidden)]
pub mod format;
#[doc(hidden)]
pub mod why;

mod entries;
mod ground;
mod growing_file;
mod influence;
mod recorder;
mod roster;
mod session;
mod store;
mod subject;
mod track;
mod trees;

pub use recorder::Recorder;
pub(crate) use session::Session;
pub(crate) use subject::{MindLookup, Subject};
