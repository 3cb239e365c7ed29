//! The baked file: a mark, a version, the length and checksum of the rest, and then the geometry,
//! navmesh definitions and spots in postcard's encoding. Loading checks them as it would any others.

use super::Level;
use crate::error::refuse;
use crate::{Geometry, LevelError, NavMesh, NavMeshDef, Spot, Spots};
use foeman_core::stable_hash;

/// The line endings show up a file that was copied as text.
const MARK: &[u8; 12] = b"\x89FOEMANLV\r\n\0";
/// Version 1 had no spots.
const VERSION: u32 = 2;

/// What a level is made from, before its navmeshes are checked and indexed.
#[derive(Default)]
pub struct Parts {
    pub geometry: Option<Geometry>,
    pub navmeshes: Vec<NavMeshDef>,
    pub spots: Vec<Spot>,
}

impl Parts {
    pub fn into_level(self) -> Result<Level, LevelError> {
        let spots = Spots::checked(self.spots)?;
        let navmeshes = self.navmeshes.into_iter().map(NavMesh::new);
        Ok(Level::new(self.geometry, navmeshes.collect::<Result<_, _>>()?)?.with_spots(spots))
    }
}

pub fn is_baked(bytes: &[u8]) -> bool {
    !bytes.is_empty() && (bytes.starts_with(&MARK[..9]) || MARK.starts_with(bytes))
}

impl Level {
    /// The geometry, navmeshes and spots as one file, which loads without baking. The same level
    /// always gives the same bytes. Obstacles are not part of it.
    pub fn to_baked(&self) -> Vec<u8> {
        let navmeshes: Vec<&NavMeshDef> = self.navmeshes().iter().map(NavMesh::def).collect();
        let body = postcard::to_stdvec(&(self.geometry(), navmeshes, self.spots()));
        let body = body.expect("plain data with known lengths always encodes");
        let (length, checksum) = (body.len() as u64, stable_hash(&body));
        [
            &MARK[..],
            &VERSION.to_le_bytes(),
            &length.to_le_bytes(),
            &checksum.to_le_bytes(),
            &body,
        ]
        .concat()
    }

    /// Reads what [`Self::to_baked`] wrote.
    pub fn from_baked(bytes: &[u8]) -> Result<Self, LevelError> {
        decode(bytes)?.into_level()
    }
}

pub fn decode(bytes: &[u8]) -> Result<Parts, LevelError> {
    if !is_baked(bytes) {
        refuse!("the file is not a baked level");
    }
    let Some((header, body)) = bytes.split_first_chunk::<32>() else {
        refuse!("the baked level is cut off after {} bytes", bytes.len());
    };
    if !header.starts_with(MARK) {
        refuse!("the baked level is damaged: its line endings were changed, so copy it as binary");
    }
    let number = |bytes: &[u8]| {
        bytes
            .iter()
            .rev()
            .fold(0, |sum, &byte| sum << 8 | u64::from(byte))
    };
    let (version, length, checksum) = (
        number(&header[12..16]),
        number(&header[16..24]),
        number(&header[24..]),
    );
    if !(1..=u64::from(VERSION)).contains(&version) {
        refuse!(
            "the baked level is of version {version}, and this release reads versions 1 to {VERSION}"
        );
    }
    if (body.len() as u64) < length {
        refuse!(
            "the baked level is cut off: it has {} of its {} bytes",
            bytes.len(),
            length.saturating_add(32)
        );
    }
    let decoded = (stable_hash(body) == checksum).then(|| {
        let ((geometry, navmeshes), rest) = postcard::take_from_bytes(body).ok()?;
        let spots = match version {
            1 => rest.is_empty().then(Vec::new)?,
            _ => postcard::from_bytes(rest).ok()?,
        };
        Some(Parts {
            geometry,
            navmeshes,
            spots,
        })
    });
    decoded
        .flatten()
        .ok_or_else(|| LevelError::new("the baked level is damaged; bake it again"))
}
