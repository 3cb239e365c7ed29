//! Lets `foeman edit --attach` watch and debug a running game. See [`World::listen`](crate::World::listen).
//!
//! ```
//! use foeman::{Assets, World, attach::Listener};
//!
//! # let assets = Assets::from_text("version: 1\narchetype: guard")?;
//! let mut world = World::builder(&assets).build()?;
//! let address = world.listen(Listener::new())?;
//! println!("foeman edit --attach {address}");
//! // In each frame:
//! if !world.should_pause() {
//!     world.tick(1.0 / 60.0)?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod breakpoints;
mod client;
#[allow(missing_docs, reason = "hidden")]
mod link;
mod listener;
#[allow(missing_docs, reason = "hidden")]
mod messages;
mod push;
#[allow(missing_docs, reason = "hidden")]
mod secret;
mod server;
mod wire;

pub(crate) use breakpoints::Breakpoints;
pub(crate) use link::{GameEnd, link};
pub use listener::Listener;
pub(crate) use push::with_pushed;
pub(crate) use server::Server;

/// The editor's side, which the `foeman` program shares. It may change in any release.
#[doc(hidden)]
pub mod protocol {
    pub use super::client::connect;
    pub use super::link::EditorEnd;
    pub use super::messages::*;
    pub use super::secret::Secret;
}
