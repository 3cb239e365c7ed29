//! The `foeman` program, run as a user runs it.

mod bench;
mod import;
mod inspector;
mod levels;
mod query;
mod reference_answers;
mod sandbox;
