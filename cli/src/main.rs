//! The `foeman` program.

mod failure;

use clap::{Parser, Subcommand};
use failure::Failure;
use std::process::ExitCode;

/// Run, check, test and benchmark enemies without a game.
#[derive(Parser)]
#[command(name = "foeman", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {}

fn dispatch(command: Command) -> Result<(), Failure> {
    match command {}
}

fn main() -> ExitCode {
    match Cli::try_parse() {
        Ok(cli) => dispatch(cli.command).map_or_else(Failure::report, |()| ExitCode::SUCCESS),
        Err(usage) => usage.exit(),
    }
}
