//! Logging the host's calls, so that [`InputLog`](super::InputLog) can play them back.

use super::{Call, World};
use crate::assets::Sources;
use crate::container::{Kind, write_lasting};
use crate::{Frame, Result, StoreError};
use serde::{Deserialize, Serialize};

/// Calls are packed into a chunk when this many wait, which bounds the memory that they take.
const CALLS_PER_CHUNK: usize = 20_000;

/// The first chunk of a log.
#[derive(Serialize, Deserialize)]
pub(super) struct Opening {
    pub sources: Sources,
    pub frame: Frame,
    pub steers: bool,
    /// The built-in level, baked.
    pub level: Option<Vec<u8>>,
    pub has_host_space: bool,
    pub save: Vec<u8>,
}

/// Every later chunk is a list of these.
#[derive(Serialize, Deserialize)]
pub(super) enum Entry {
    Call(Call),
    Tick { dt: f64, digest: u32 },
}

pub(super) struct Journal {
    entries: Vec<Entry>,
    packed: Vec<u8>,
    fault: Option<StoreError>,
}

impl Journal {
    pub fn push(&mut self, entry: Entry) {
        self.entries.push(entry);
        if self.entries.len() >= CALLS_PER_CHUNK {
            self.pack();
        }
    }

    fn pack(&mut self) {
        if !self.entries.is_empty() {
            self.fault = self
                .fault
                .take()
                .or(write_lasting(&self.entries, &mut self.packed).err());
            self.entries.clear();
        }
    }
}

impl World {
    /// Starts logging every call that changes the world, after a copy of its state, its assets and
    /// its built-in level. A log that was under way is dropped.
    pub fn start_input_log(&mut self) -> Result {
        let space = &self.stage.space;
        let packed = Kind::INPUT_LOG.store(&Opening {
            sources: Sources::of(self.assets()),
            frame: self.frame,
            steers: self.books.steers,
            level: space.level.as_ref().map(|level| level.to_baked()),
            has_host_space: space.host_navigation.is_some() || space.host_collision.is_some(),
            save: self.save()?,
        })?;
        self.journal = Some(Journal {
            entries: Vec::new(),
            packed,
            fault: None,
        });
        Ok(())
    }

    /// What has been logged since the last call of this. Appended to one file, the pieces make the
    /// log, so a game that does this every second or so loses no more than that in a crash.
    pub fn take_input_log(&mut self) -> Result<Vec<u8>> {
        let Some(journal) = &mut self.journal else {
            return Ok(Vec::new());
        };
        journal.pack();
        journal.fault.clone().map_or_else(
            || Ok(std::mem::take(&mut journal.packed)),
            |fault| Err(fault.into()),
        )
    }

    /// Stops logging, and gives the last piece of the log.
    pub fn finish_input_log(&mut self) -> Result<Vec<u8>> {
        let rest = self.take_input_log();
        self.journal = None;
        rest
    }

    /// A checksum of what the tick has just put out. `waiting` counts the commands and events from before it.
    pub(super) fn digest(&self, waiting: (usize, usize)) -> u32 {
        let steering: Vec<_> = self
            .minds
            .shards
            .iter()
            .flat_map(|shard| &shard.walkers)
            .map(|walker| (walker.output.velocity, walker.output.facing))
            .collect();
        let output = (
            &self.commands[waiting.0..],
            &self.desk.events[waiting.1..],
            steering,
        );
        crc32fast::hash(&postcard::to_allocvec(&output).unwrap_or_default())
    }
}
