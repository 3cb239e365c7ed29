//! Recordings of a world, for `foeman view` and `foeman why`. See [`Recorder`].

#[doc(hidden)]
pub mod format;

mod cast;
mod entries;
mod growing_file;
mod recorder;
mod session;
mod store;
mod trees;
mod watch;

pub use recorder::Recorder;
pub(crate) use session::Session;
