//! What a scene says must happen, and the judging of a run against it.

mod expectation;
mod judge;
mod pattern;

pub(crate) use expectation::{Expectation, ExpectationDef, Moment};
pub use judge::Miss;
pub(crate) use judge::{Evidence, Spacing};
pub(crate) use pattern::{NameMatch, Pattern};
