//! What `view` and `why` share: opening a recording, its actors' names, and times.

use crate::failure::Failure;
use foeman::base::Name;
use foeman::record::format::{Ending, Fact, Frame, Header, Micros, Reader, Who};
use std::collections::HashMap;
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
        for (who, fact) in &frame.facts {
            if let Fact::Identity(identity) = fact {
                self.actor_names.insert(*who, &identity.name);
            }
        }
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

/// The names of the actors so far. The second actor of a name is `name#2`.
#[derive(Default)]
pub struct ActorNames {
    names: HashMap<Who, String>,
    uses: HashMap<Name, u32>,
}

impl ActorNames {
    fn insert(&mut self, who: Who, name: &Name) {
        self.names.entry(who).or_insert_with(|| {
            let uses = self.uses.entry(name.clone()).or_default();
            *uses += 1;
            if *uses == 1 {
                name.to_string()
            } else {
                format!("{name}#{uses}")
            }
        });
    }

    pub fn name(&self, who: Who) -> &str {
        self.names.get(&who).map_or("somebody", String::as_str)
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

pub fn clock(time: Micros) -> String {
    format!("{:.2} s", time as f64 / 1e6)
}
