//! The `foeman` program, run as a user runs it.

mod authoring;
mod bench;
mod import;
mod inspector;
mod json_files;
mod levels;
mod query;
mod reference_answers;
mod sandbox;
mod tutorial;
mod watch;
