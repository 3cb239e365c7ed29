//! Reading an input log a piece at a time.

use crate::container::Body;
use crate::form::{LogEntries, LogStart};
use crate::released::saves_1;
use crate::{Fault, Kind, Section, Sections};

/// The pieces of an input log, after its start. Each is some sections and an end.
#[derive(Clone, Copy)]
pub struct LogReader<'a> {
    rest: &'a [u8],
    is_version_1: bool,
}

impl<'a> LogReader<'a> {
    /// Reads the start of a log of any released version.
    pub fn open(bytes: &'a [u8]) -> Result<(LogStart, Self), Fault> {
        let (mut rest, is_version_1) = match Kind::INPUT_LOG.read_header(bytes)? {
            Body::Released(_, rest) => (rest, true),
            Body::Sections(rest) => (rest, false),
        };
        let start = match is_version_1 {
            true => saves_1::take_log_start(&mut rest)?,
            false => take_piece(&mut rest)?,
        };
        Ok((start, Self { rest, is_version_1 }))
    }

    /// The next piece, or `None` after the last.
    pub fn next_piece(&mut self) -> Result<Option<LogEntries>, Fault> {
        match (self.rest, self.is_version_1) {
            ([], _) => Ok(None),
            (_, true) => saves_1::take_log_entries(&mut self.rest).map(Some),
            (_, false) => take_piece(&mut self.rest).map(Some),
        }
    }
}

fn take_piece<S: Section>(bytes: &mut &[u8]) -> Result<S, Fault> {
    let mut sections = Sections::read(bytes)?;
    let section = sections.require()?;
    sections.finish().map(|()| section)
}
