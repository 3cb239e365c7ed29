//! The peer's side of the tree benchmark, and the meters that the benchmarks of whole worlds share.
#![allow(missing_docs, reason = "it is not published")]

pub mod bonsai;
pub mod heap;
pub mod meter;
pub mod work;
pub mod yardstick;

use std::process::ExitCode;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

pub fn rounded(figure: f64) -> f64 {
    (figure * 100.0).round() / 100.0
}

pub fn exit_code(outcome: Result<()>) -> ExitCode {
    outcome
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
