//! Reading meshes from files.

mod filter;
#[cfg(feature = "gltf")]
mod gltf;
mod obj;
mod parry;
mod triangulate;

pub use filter::NodeFilter;

use crate::error::refuse;
use crate::{Geometry, LevelError, NavMeshDef};
use foeman_core::load::has_extension;
use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::Read;
use std::path::Path;

const MAX_FILE_BYTES: u64 = 2 << 30;

/// Which axis of a file points up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum UpAxis {
    /// As in glTF, and in Foeman itself.
    #[default]
    Y,
    /// As in Blender and 3ds Max. The file's (x, y, z) becomes (x, z, −y).
    Z,
}

/// How a file's coordinates become metres with Y up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Units {
    /// Metres in one of the file's units.
    pub scale: f32,
    /// The file's up axis.
    pub up: UpAxis,
}

impl Default for Units {
    fn default() -> Self {
        Self::new(1.0, UpAxis::Y)
    }
}

impl Units {
    /// A scale and an up axis.
    pub const fn new(scale: f32, up: UpAxis) -> Self {
        Self { scale, up }
    }

    pub(crate) fn check(&self) -> Result<(), LevelError> {
        if !(self.scale > 0.0 && self.scale.is_finite()) {
            refuse!("the scale is {}, and must be a number above 0", self.scale);
        }
        Ok(())
    }

    fn convert(&self, point: Vec3) -> Vec3 {
        match self.up {
            UpAxis::Y => point * self.scale,
            UpAxis::Z => Vec3::new(point.x, point.z, -point.y) * self.scale,
        }
    }
}

pub fn read_file(path: &Path) -> Result<Vec<u8>, LevelError> {
    let read = || {
        let file = File::open(path)?;
        let (mut bytes, size) = (Vec::new(), file.metadata()?.len());
        // Growing by doubling could take twice the file's size.
        bytes.try_reserve_exact(if size <= MAX_FILE_BYTES {
            size as usize
        } else {
            0
        })?;
        if size > MAX_FILE_BYTES
            || file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES
        {
            return Err(std::io::Error::other("it is larger than 2 GiB"));
        }
        Ok(bytes)
    };
    read().map_err(|cause| {
        LevelError::new(format_args!("cannot read the file: {cause}")).in_file(path)
    })
}

/// The start of a word, short enough for a message.
fn quoted(word: &str) -> String {
    format!("`{}`", word[..word.floor_char_boundary(40)].escape_debug())
}

fn is_gltf(path: &Path, bytes: &[u8]) -> bool {
    bytes.starts_with(b"glTF") || has_extension(path, &["gltf", "glb"])
}

#[cfg(not(feature = "gltf"))]
mod gltf {
    use super::{LevelError, NodeFilter, Path, Units, refuse};
    pub use {missing as geometry, missing as navmesh};

    pub fn missing<T>(
        _: &[u8],
        _: Option<&Path>,
        _: Units,
        _: &NodeFilter,
    ) -> Result<T, LevelError> {
        refuse!("reading glTF needs the cargo feature `gltf`")
    }
}

impl Geometry {
    /// Reads an OBJ, glTF or GLB file.
    pub fn load(path: impl AsRef<Path>, units: Units) -> Result<Self, LevelError> {
        let path = path.as_ref();
        Self::from_file_bytes(path, &read_file(path)?, units, &NodeFilter::default())
    }

    /// Reads OBJ text in any usual encoding. Only vertices and faces count.
    pub fn from_obj(bytes: &[u8], units: Units) -> Result<Self, LevelError> {
        obj::parse(bytes, units, &NodeFilter::default())?.into_geometry()
    }

    /// Reads a GLB, or glTF whose buffers are embedded: the default scene in its default pose.
    #[cfg(feature = "gltf")]
    pub fn from_gltf(bytes: &[u8], units: Units) -> Result<Self, LevelError> {
        gltf::geometry(bytes, None, units, &NodeFilter::default())
    }

    pub(crate) fn from_file_bytes(
        path: &Path,
        bytes: &[u8],
        units: Units,
        filter: &NodeFilter,
    ) -> Result<Self, LevelError> {
        let geometry = if is_gltf(path, bytes) {
            gltf::geometry(bytes, path.parent(), units, filter)
        } else {
            obj::parse(bytes, units, filter).and_then(obj::Obj::into_geometry)
        };
        geometry.map_err(|error| error.in_file(path))
    }
}

impl NavMeshDef {
    /// Takes each face of OBJ text as a polygon.
    pub fn from_obj(bytes: &[u8], units: Units) -> Result<Self, LevelError> {
        obj::parse(bytes, units, &NodeFilter::default())?.into_navmesh()
    }

    /// Takes each triangle of a GLB, or of glTF whose buffers are embedded, as a polygon.
    #[cfg(feature = "gltf")]
    pub fn from_gltf(bytes: &[u8], units: Units) -> Result<Self, LevelError> {
        gltf::navmesh(bytes, None, units, &NodeFilter::default())
    }

    pub(crate) fn from_file_bytes(
        path: &Path,
        bytes: &[u8],
        units: Units,
        filter: &NodeFilter,
    ) -> Result<Self, LevelError> {
        let navmesh = if is_gltf(path, bytes) {
            gltf::navmesh(bytes, path.parent(), units, filter)
        } else {
            obj::parse(bytes, units, filter).and_then(obj::Obj::into_navmesh)
        };
        navmesh.map_err(|error| error.in_file(path))
    }
}
