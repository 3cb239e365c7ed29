//! The `foeman` program, run as a user runs it.

mod authoring;
mod bench;
mod check;
mod expectations;
mod import;
mod inspector;
mod json_files;
mod levels;
mod manual;
mod query;
mod reference_answers;
mod replay;
mod run;
mod sandbox;
mod tutorial;
mod watch;
