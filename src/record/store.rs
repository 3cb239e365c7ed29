//! Gathers frames into blocks, and writes those out or keeps the latest.

use super::format::{END, Frame, Header, Micros, pack, preamble};
use crate::Seconds;
use std::collections::VecDeque;
use std::io::{self, Write};
use std::mem;

/// A block is closed at this size, which bounds what one tick pays for compressing it.
const BLOCK_BYTES: usize = 32 << 10;
/// It is closed at this age too, which bounds what a crash loses.
const BLOCK_AGE: Micros = 500_000;
/// A ring forgets a stretch at a time, and each begins with a key frame.
const STRETCH_AGE: Micros = 5_000_000;
const STRETCHES_IN_FULL_RING: usize = 8;
/// Whoever reads a feed can forget what lies before a key frame.
const FEED_KEY_AGE: Micros = 10_000_000;

pub(super) enum Destination {
    Stream(Box<dyn Write + Send + Sync>),
    Ring(Seconds),
    /// The header and the frames are kept as they are, until they are taken.
    Feed(Feed),
}

/// What has been recorded since it was last taken.
#[derive(Default)]
pub(crate) struct Feed {
    pub header: Option<Header>,
    pub frames: Vec<Frame>,
}

struct Stretch {
    start: Micros,
    blocks: Vec<u8>,
}

pub(super) struct Store {
    destination: Destination,
    max_bytes: usize,
    /// Empty once a stream has had it.
    preamble: Vec<u8>,
    stretches: VecDeque<Stretch>,
    open: Vec<u8>,
    /// When the open block began, or a feed's last key frame was.
    opened: Micros,
}

impl Store {
    pub fn new(
        mut destination: Destination,
        max_bytes: usize,
        header: &Header,
    ) -> io::Result<Self> {
        let mut preamble = match &mut destination {
            Destination::Feed(feed) => {
                feed.header = Some(header.clone());
                Vec::new()
            }
            _ => preamble(header)?,
        };
        if let Destination::Stream(out) = &mut destination {
            out.write_all(&mem::take(&mut preamble))?;
        }
        Ok(Self {
            destination,
            max_bytes,
            preamble,
            stretches: VecDeque::new(),
            open: Vec::new(),
            opened: 0,
        })
    }

    pub fn wants_key_frame(&self, time: Micros) -> bool {
        let is_full = |last: &Stretch| {
            time - last.start >= STRETCH_AGE
                || last.blocks.len() > self.max_bytes / STRETCHES_IN_FULL_RING
        };
        match self.destination {
            Destination::Feed(_) => time - self.opened >= FEED_KEY_AGE,
            _ => self.stretches.back().is_some_and(is_full),
        }
    }

    pub fn add(&mut self, frame: &Frame) -> io::Result<()> {
        if let Destination::Feed(feed) = &mut self.destination {
            feed.frames.push(frame.clone());
            if frame.is_key {
                self.opened = frame.time;
            }
            return Ok(());
        }
        if frame.is_key && matches!(self.destination, Destination::Ring(_)) {
            self.close_block()?;
            self.stretches
                .iter_mut()
                .for_each(|stretch| stretch.blocks.shrink_to_fit());
            self.stretches.push_back(Stretch {
                start: frame.time,
                blocks: Vec::new(),
            });
        }
        if self.open.is_empty() {
            self.opened = frame.time;
        }
        self.open =
            postcard::to_extend(frame, mem::take(&mut self.open)).map_err(io::Error::other)?;
        if frame.is_key || self.open.len() >= BLOCK_BYTES || frame.time - self.opened >= BLOCK_AGE {
            self.close_block()?;
            self.forget_the_oldest(frame.time);
        }
        Ok(())
    }

    fn close_block(&mut self) -> io::Result<()> {
        if self.open.is_empty() {
            return Ok(());
        }
        let block = pack(&self.open)?;
        self.open.clear();
        if let Some(stretch) = self.stretches.back_mut() {
            stretch.blocks.extend_from_slice(&block);
        }
        self.write(&block)
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        match &mut self.destination {
            Destination::Stream(out) => out.write_all(bytes).and_then(|()| out.flush()),
            Destination::Ring(_) | Destination::Feed(_) => Ok(()),
        }
    }

    fn forget_the_oldest(&mut self, now: Micros) {
        let Destination::Ring(length) = self.destination else {
            return;
        };
        while let Some(second) = self.stretches.get(1) {
            let bytes: usize = self
                .stretches
                .iter()
                .map(|stretch| stretch.blocks.len())
                .sum();
            if now - second.start < length.as_nanos() / 1000 && bytes <= self.max_bytes {
                break;
            }
            self.stretches.pop_front();
        }
    }

    /// What a ring holds, as a whole recording.
    pub fn recent(&mut self) -> io::Result<Option<Vec<u8>>> {
        if !matches!(self.destination, Destination::Ring(_)) {
            return Ok(None);
        }
        let open = pack(&self.open)?;
        let blocks = self.stretches.iter().map(|stretch| &stretch.blocks[..]);
        let parts: Vec<&[u8]> = [&self.preamble[..]]
            .into_iter()
            .chain(blocks)
            .chain([&open[..], &END])
            .collect();
        Ok(Some(parts.concat()))
    }

    pub fn take_feed(&mut self) -> Feed {
        match &mut self.destination {
            Destination::Feed(feed) => mem::take(feed),
            _ => Feed::default(),
        }
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.close_block()?;
        self.write(&END)
    }
}
