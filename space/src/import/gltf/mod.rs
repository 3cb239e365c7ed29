//! glTF 2.0 and GLB. Only triangles and transforms are read, so materials, images and their
//! extensions never get in the way.

mod data;
mod schema;

use super::Units;
use crate::error::refuse;
use crate::{Geometry, LevelError};
use foeman_core::load::decode_text;
use glam::{DMat4, DQuat, DVec3, Vec3};
use schema::{Document, Node, Primitive};
use std::borrow::Cow;
use std::path::Path;

/// Extensions without which the triangles cannot be read.
const UNSUPPORTED: [&str; 4] = [
    "KHR_draco_mesh_compression",
    "EXT_meshopt_compression",
    "KHR_meshopt_compression",
    "EXT_mesh_gpu_instancing",
];

fn item<'a, T>(list: &'a [T], index: usize, what: &str) -> Result<&'a T, LevelError> {
    let missing = || {
        LevelError::new(format_args!(
            "{what} {index} is used, but there are only {}",
            list.len()
        ))
    };
    list.get(index).ok_or_else(missing)
}

pub fn parse(bytes: &[u8], folder: Option<&Path>, units: Units) -> Result<Geometry, LevelError> {
    units.check()?;
    let (json, binary) = data::split(bytes)?;
    // A GLB pads with single bytes, which spoil UTF-16. Trimming can cut big-endian UTF-16 short.
    let json = decode_text(json.trim_ascii_end())
        .or_else(|| decode_text(json))
        .unwrap_or_default();
    let document: Document = serde_json::from_str(&json).map_err(|cause| {
        let fault = if cause.is_eof() {
            "is cut off"
        } else {
            "is not valid"
        };
        LevelError::new(format_args!("the glTF {fault}: {cause}"))
    })?;
    if !document.asset.version.starts_with("2.") {
        refuse!("the file is not glTF 2");
    }
    if let Some(name) = document
        .extensions_required
        .iter()
        .find(|name| UNSUPPORTED.contains(&name.as_str()))
    {
        refuse!("the file needs the extension {name}; export it without that");
    }
    let buffers = document
        .buffers
        .iter()
        .map(|buffer| data::load_buffer(buffer, binary, folder));
    let mut soup = Soup {
        buffers: buffers.collect::<Result<_, _>>()?,
        document: &document,
        units,
        vertices: Vec::new(),
        triangles: Vec::new(),
    };
    let mut pending: Vec<_> = roots(&document)?
        .into_iter()
        .map(|node| (node, DMat4::IDENTITY))
        .collect();
    let mut seen = vec![false; document.nodes.len()];
    while let Some((index, parent)) = pending.pop() {
        let node = item(&document.nodes, index, "node")?;
        if std::mem::replace(&mut seen[index], true) {
            refuse!("node {index} has two parents, or is its own ancestor");
        }
        let transform = parent * local_transform(node);
        pending.extend(node.children.iter().map(|&child| (child, transform)));
        if let Some(mesh) = node.mesh {
            for primitive in &item(&document.meshes, mesh, "mesh")?.primitives {
                soup.add(primitive, transform)?;
            }
        }
    }
    if soup.triangles.is_empty() {
        refuse!("the glTF's scene has no triangles");
    }
    Geometry::new(soup.vertices, soup.triangles)
}

/// The nodes of the default scene, or with no scene those that are nobody's child.
fn roots(document: &Document) -> Result<Vec<usize>, LevelError> {
    if !document.scenes.is_empty() {
        return Ok(
            item(&document.scenes, document.scene.unwrap_or(0), "scene")?
                .nodes
                .clone(),
        );
    }
    let children: std::collections::BTreeSet<_> = document
        .nodes
        .iter()
        .flat_map(|node| &node.children)
        .collect();
    Ok((0..document.nodes.len())
        .filter(|node| !children.contains(node))
        .collect())
}

fn local_transform(node: &Node) -> DMat4 {
    let composed = || {
        let scale = node.scale.map_or(DVec3::ONE, DVec3::from);
        let rotation = node.rotation.map_or(DQuat::IDENTITY, |parts| {
            DQuat::from_array(parts).normalize()
        });
        DMat4::from_scale_rotation_translation(scale, rotation, node.translation.into())
    };
    node.matrix
        .as_ref()
        .map_or_else(composed, DMat4::from_cols_array)
}

struct Soup<'a> {
    document: &'a Document,
    buffers: Vec<Cow<'a, [u8]>>,
    units: Units,
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
}

impl Soup<'_> {
    fn add(&mut self, primitive: &Primitive, transform: DMat4) -> Result<(), LevelError> {
        let (Some(positions), mode @ 4..=6) =
            (primitive.attributes.position, primitive.mode.unwrap_or(4))
        else {
            return Ok(());
        };
        let positions = data::numbers(self.document, &self.buffers, positions, 3)?;
        let (first, count) = (self.vertices.len() as u32, positions.len() / 3);
        let indices = match primitive.indices {
            Some(indices) => data::numbers(self.document, &self.buffers, indices, 1)?,
            None => (0..count).map(|index| index as f64).collect(),
        };
        if let Some(index) = indices
            .iter()
            .find(|index| !(0.0..count as f64).contains(*index))
        {
            refuse!("a triangle uses vertex {index} of a mesh that has {count}");
        }
        let triangles = if mode == 4 {
            indices.len() / 3
        } else {
            indices.len().saturating_sub(2)
        };
        Geometry::check_size(
            self.triangles.len() + triangles,
            self.vertices.len() + count,
        )?;
        let place = |at: &[f64]| {
            self.units
                .convert(transform.transform_point3(DVec3::from_slice(at)).as_vec3())
        };
        self.vertices.extend(positions.chunks_exact(3).map(place));
        let is_mirrored = transform.determinant() < 0.0;
        self.triangles.extend((0..triangles).map(|at| {
            let corners = match mode {
                4 => [3 * at, 3 * at + 1, 3 * at + 2],
                5 => [at, at + 1 + at % 2, at + 2 - at % 2],
                _ => [0, at + 1, at + 2],
            };
            let [a, b, c] = corners.map(|corner| first + indices[corner] as u32);
            if is_mirrored { [a, c, b] } else { [a, b, c] }
        }));
        Ok(())
    }
}
