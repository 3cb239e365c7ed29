//! The `foeman` program.

fn main() -> std::process::ExitCode {
    foeman_cli::run(std::env::args_os())
}
