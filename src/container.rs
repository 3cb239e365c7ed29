//! The envelope of saved games, snapshots and input logs: a header, then checked chunks.

use miniz_oxide::inflate::TINFLStatus;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The version of the stored forms that this release writes, and the newest that it reads.
const VERSION: u16 = 1;
/// The most that one chunk may hold once it is inflated.
const MAX_INFLATED: usize = 512 << 20;
/// Quick, since games save while they run.
const DEFLATE_LEVEL: u8 = 1;

/// Why stored bytes could not be written or read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    /// They do not begin as this kind of data does.
    #[error("this is not {0}")]
    WrongKind(&'static str),
    /// A later release wrote them.
    #[error("it is in format {0}, and this release reads up to format {VERSION}")]
    NewerFormat(u16),
    /// They end too soon.
    #[error("it is cut off")]
    CutOff,
    /// A checksum is wrong, or the parts do not fit together.
    #[error("it is damaged: {0}")]
    Damaged(String),
    /// A snapshot was taken by another release, or with other assets. A saved game would load.
    #[error("the snapshot was taken by another release or with other assets")]
    Foreign,
    /// A node's state could not be serialised, or there is over 512 MiB to store.
    #[error("it cannot be stored: {0}")]
    Unstorable(String),
}

impl StoreError {
    pub(crate) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }

    pub(crate) fn unstorable(cause: impl ToString) -> Self {
        Self::Unstorable(cause.to_string())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Kind {
    magic: &'static [u8; 8],
    what: &'static str,
}

impl Kind {
    pub const SAVE: Self = Self {
        magic: b"FOEMSAVE",
        what: "a saved world",
    };
    pub const SNAPSHOT: Self = Self {
        magic: b"FOEMSNAP",
        what: "a snapshot",
    };
    pub const AGENT: Self = Self {
        magic: b"FOEMAGNT",
        what: "a saved agent",
    };
    pub const INPUT_LOG: Self = Self {
        magic: b"FOEMILOG",
        what: "an input log",
    };

    pub fn write_header(self, out: &mut Vec<u8>) {
        out.extend(self.magic.iter().chain(&VERSION.to_le_bytes()));
    }

    pub fn begins(self, bytes: &[u8]) -> bool {
        bytes.starts_with(self.magic)
    }

    /// What follows the header.
    pub fn open(self, bytes: &[u8]) -> Result<&[u8], StoreError> {
        let rest = bytes
            .strip_prefix(self.magic)
            .ok_or(StoreError::WrongKind(self.what))?;
        let (version, rest) = rest.split_first_chunk().ok_or(StoreError::CutOff)?;
        match u16::from_le_bytes(*version) {
            0 => Err(StoreError::damaged("its version is 0")),
            1..=VERSION => Ok(rest),
            newer => Err(StoreError::NewerFormat(newer)),
        }
    }

    /// The one chunk that follows the header.
    pub fn open_single(self, bytes: &[u8]) -> Result<&[u8], StoreError> {
        let mut rest = self.open(bytes)?;
        let chunk = take_chunk(&mut rest)?;
        if rest.is_empty() {
            Ok(chunk)
        } else {
            Err(StoreError::damaged("something follows its end"))
        }
    }

    pub fn store(self, value: &impl Serialize) -> Result<Vec<u8>, StoreError> {
        let mut out = Vec::new();
        self.write_header(&mut out);
        write_lasting(value, &mut out)?;
        Ok(out)
    }
}

/// Appends a chunk: its length, its checksum, and what `fill` appends.
pub(crate) fn write_chunk(
    out: &mut Vec<u8>,
    fill: impl FnOnce(&mut Vec<u8>) -> Result<(), StoreError>,
) -> Result<(), StoreError> {
    let start = out.len();
    out.extend([0; 8]);
    fill(out).inspect_err(|_| out.truncate(start))?;
    let (head, body) = out[start..].split_at_mut(8);
    let length = u32::try_from(body.len()).map_err(StoreError::unstorable)?;
    head[..4].copy_from_slice(&length.to_le_bytes());
    head[4..].copy_from_slice(&crc32fast::hash(body).to_le_bytes());
    Ok(())
}

pub(crate) fn take_chunk<'a>(bytes: &mut &'a [u8]) -> Result<&'a [u8], StoreError> {
    let (length, rest) = bytes.split_first_chunk().ok_or(StoreError::CutOff)?;
    let (checksum, rest) = rest.split_first_chunk().ok_or(StoreError::CutOff)?;
    let (body, rest) = rest
        .split_at_checked(u32::from_le_bytes(*length) as usize)
        .ok_or(StoreError::CutOff)?;
    if crc32fast::hash(body) != u32::from_le_bytes(*checksum) {
        return Err(StoreError::damaged("its checksum is wrong"));
    }
    *bytes = rest;
    Ok(body)
}

/// Appends a chunk of deflated CBOR. That names every field and variant, so later releases can add to them.
pub(crate) fn write_lasting(value: &impl Serialize, out: &mut Vec<u8>) -> Result<(), StoreError> {
    let mut plain = Vec::new();
    ciborium::into_writer(value, &mut plain).map_err(StoreError::unstorable)?;
    if plain.len() > MAX_INFLATED {
        return Err(StoreError::unstorable("it is over 512 MiB"));
    }
    write_chunk(out, |out| {
        out.append(&mut miniz_oxide::deflate::compress_to_vec(
            &plain,
            DEFLATE_LEVEL,
        ));
        Ok(())
    })
}

pub(crate) fn read_lasting<T: DeserializeOwned>(chunk: &[u8]) -> Result<T, StoreError> {
    let plain = miniz_oxide::inflate::decompress_to_vec_with_limit(chunk, MAX_INFLATED).map_err(
        |fault| match fault.status {
            TINFLStatus::HasMoreOutput => StoreError::damaged("it unpacks to over 512 MiB"),
            _ => StoreError::damaged(fault),
        },
    )?;
    ciborium::from_reader(&plain[..]).map_err(StoreError::damaged)
}
