//! What `view` and `why` share: opening a recording, and reading times.

use crate::failure::Failure;
use foeman::record::format::{Ending, Frame, Header, Micros, Reader};
use foeman::record::why::{ActorNames, clock};
use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};

/// A recording's frames, read as they are asked for.
pub struct Recording {
    pub header: Header,
    pub actor_names: ActorNames,
    path: PathBuf,
    reader: Reader<BufReader<File>>,
    span: Option<[Micros; 2]>,
}

impl Recording {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let opened = File::open(path)
            .map_err(Into::into)
            .and_then(|file| Reader::open(BufReader::new(file)));
        let (header, reader) = opened
            .map_err(|cause| Failure::new(format!("cannot read {}: {cause}", path.display())))?;
        Ok(Self {
            header,
            actor_names: ActorNames::default(),
            path: path.to_owned(),
            reader,
            span: None,
        })
    }

    pub fn next_frame(&mut self) -> Option<Frame> {
        let frame = self.reader.next()?;
        self.span.get_or_insert([frame.time; 2])[1] = frame.time;
        self.actor_names.add(&frame);
        Some(frame)
    }

    /// What a reader should know if the frames ran out early. It is also printed on stderr.
    pub fn warn(&self) -> Option<String> {
        let end = clock(self.span.map_or(0, |[_, end]| end));
        let warning = match self.reader.ending()? {
            Ending::Finished => return None,
            Ending::Cut => format!("the recording is cut off after {end}"),
            Ending::Damaged(byte) => {
                format!("the recording is damaged at byte {byte}, so it stops at {end}")
            }
        };
        let _ = writeln!(io::stderr(), "warning: {}: {warning}", self.path.display());
        Some(warning)
    }

    /// The failure for a time that the recording does not cover.
    pub fn lacks(mut self, wanted: &str) -> Failure {
        while self.next_frame().is_some() {}
        let path = self.path.display();
        Failure::new(match self.span.map(|span| span.map(clock)) {
            Some([start, end]) => {
                format!("{path} has no tick {wanted}: it runs from {start} to {end}")
            }
            None => format!("{path} has no ticks"),
        })
    }
}

/// Reads `83.5`, `83.5s` or `1:23.5`.
pub fn parse_time(text: &str) -> Result<Micros, String> {
    let bare = text.trim().trim_end_matches('s').trim_end();
    let (minutes, seconds) = bare.split_once(':').unwrap_or(("0", bare));
    match (minutes.parse::<u32>(), seconds.parse::<f64>()) {
        (Ok(minutes), Ok(seconds)) if seconds.is_finite() && seconds >= 0.0 => {
            Ok(((f64::from(minutes) * 60.0 + seconds) * 1e6).round() as Micros)
        }
        _ => Err("expected seconds, as in 83.5, or minutes and seconds, as in 1:23.5".into()),
    }
}

/// Times are shown to the hundredth, and a time that was shown must find its tick again.
pub const TIME_SLACK: Micros = 5_000;
