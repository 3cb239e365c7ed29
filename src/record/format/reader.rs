//! Reads a recording a block at a time, as far as it is sound.

use super::{END, Frame, Header, MAGIC, MAX_BLOCK_BYTES, Micros, PoseCoder, VERSION};
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use std::io::{self, Read};

/// Why a file does not open at all.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("it is not a Foeman recording")]
    NotARecording,
    #[error("it is a recording of version {0}, and this program reads versions 1 to {VERSION}")]
    Version(u32),
    #[error("it is cut off or damaged before its first tick")]
    NoHeader,
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Why there are no more frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Finished,
    /// The file stops short, as after a crash or while it is being written.
    Cut,
    /// The block at this byte is not what was written.
    Damaged(u64),
}

/// Yields each frame, with its moves resolved into poses and its time no earlier than the last.
pub struct Reader<R> {
    input: R,
    block_start: u64,
    next_block: u64,
    block: Vec<u8>,
    used: usize,
    time: Micros,
    poses: PoseCoder,
    ending: Option<Ending>,
}

impl<R: Read> Reader<R> {
    pub fn open(mut input: R) -> Result<(Header, Self), ReadError> {
        let mut start = Vec::new();
        input.by_ref().take(12).read_to_end(&mut start)?;
        let version = start.strip_prefix(MAGIC).ok_or(ReadError::NotARecording)?;
        match u32::from_le_bytes(version.try_into().map_err(|_| ReadError::NoHeader)?) {
            // Version 2 only adds kinds of detail and of fact.
            1..=VERSION => {}
            other => return Err(ReadError::Version(other)),
        }
        let mut reader = Self {
            input,
            block_start: 0,
            next_block: 12,
            block: Vec::new(),
            used: 0,
            time: 0,
            poses: PoseCoder::default(),
            ending: None,
        };
        let block = reader.read_block().map_err(|_| ReadError::NoHeader)?;
        let header = postcard::from_bytes(&block).map_err(|_| ReadError::NoHeader)?;
        Ok((header, reader))
    }

    /// Known once the last frame has been read.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    fn read_block(&mut self) -> Result<Vec<u8>, Ending> {
        self.block_start = self.next_block;
        let damaged = Ending::Damaged(self.block_start);
        let mut length = [0; 4];
        self.input
            .read_exact(&mut length)
            .map_err(|_| Ending::Cut)?;
        if length == END {
            return Err(Ending::Finished);
        }
        let length = u64::from(u32::from_le_bytes(length));
        if length > MAX_BLOCK_BYTES as u64 {
            return Err(damaged);
        }
        let mut packed = Vec::new();
        match self.input.by_ref().take(length).read_to_end(&mut packed) {
            Ok(read) if read as u64 == length => self.next_block += 4 + length,
            _ => return Err(Ending::Cut),
        }
        decompress_to_vec_zlib_with_limit(&packed, MAX_BLOCK_BYTES).map_err(|_| damaged)
    }

    fn read_frame(&mut self) -> Result<Frame, Ending> {
        while self.used == self.block.len() {
            (self.block, self.used) = (self.read_block()?, 0);
        }
        let damaged = Ending::Damaged(self.block_start);
        let (mut frame, rest) =
            postcard::take_from_bytes::<Frame>(&self.block[self.used..]).map_err(|_| damaged)?;
        if frame.time < self.time {
            return Err(damaged);
        }
        (self.used, self.time) = (self.block.len() - rest.len(), frame.time);
        self.poses.resolve(&mut frame);
        Ok(frame)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        if self.ending.is_some() {
            return None;
        }
        self.read_frame()
            .map_err(|ending| self.ending = Some(ending))
            .ok()
    }
}
