//! The public half of a world's state: who is where.

mod actor;
mod grid;
mod id;
mod table;

pub use actor::{Actor, Vital};
pub use id::{ActorId, Place};
pub use table::{ActorError, Actors};
