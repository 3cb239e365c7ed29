//! What one agent was doing at one moment of a recording, and why, as text.
//!
//! Give each frame to [`ActorNames::add`] and then to [`Moment::add`], and ask for a [`report`].

mod branches;
mod moment;
mod names;
mod report;
mod words;

pub use branches::why_not;
pub use moment::Moment;
pub use names::ActorNames;
pub use report::report;
pub use words::{clock, printable};
