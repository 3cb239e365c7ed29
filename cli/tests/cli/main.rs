//! The `foeman` program, run as a user runs it.

mod bench;
mod query;
mod sandbox;
