//! Why a command ends with exit status 1.

use foeman::base::load::{Diagnostic, Diagnostics};
use foeman::space::LevelError;
use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

/// Any error converts into this with `?`.
pub struct Failure(Box<dyn Error>);

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into().into())
    }

    pub fn report(self) -> ExitCode {
        // `foeman … | head` closes the pipe early, which is no fault.
        let io_kind = self.0.downcast_ref::<io::Error>().map(io::Error::kind);
        if io_kind == Some(io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        let text = self.0.to_string();
        // A level's error may quote the diagnostics of its file.
        let labelled = self.0.is::<Diagnostics>()
            || self.0.is::<Diagnostic>()
            || (self.0.is::<LevelError>() && text.contains(": error: "));
        let label = if labelled { "" } else { "error: " };
        let _ = writeln!(io::stderr(), "{label}{}", text.trim_end());
        ExitCode::FAILURE
    }
}

impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl<E: Error + 'static> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(Box::new(error))
    }
}
