//! What a scene says must happen, and the judging of a run against it.

mod expectation;
mod judge;
mod landmark;
mod pattern;
mod samples;

pub(crate) use expectation::Measure;
pub(crate) use expectation::{Expectation, ExpectationDef, Moment};
pub(crate) use judge::Evidence;
pub use judge::Miss;
pub(crate) use landmark::Landmark;
pub(crate) use pattern::{NameMatch, Pattern};
pub(crate) use samples::Sample;
