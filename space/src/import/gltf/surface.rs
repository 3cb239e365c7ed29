//! The primitives of a mesh that have triangles.

use super::accessors::Accessors;
use super::document::Document;
use super::pose::attribute;
use crate::LevelError;
use crate::error::refuse;
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;

pub struct Surface<'a> {
    pub primitive: &'a Primitive,
    pub is_two_sided: bool,
    pub vertex_count: usize,
    pub triangle_count: usize,
    positions: usize,
    index_count: usize,
    mode: Mode,
}

impl<'a> Surface<'a> {
    /// `None` for points, lines and what is empty. It reads no buffer.
    pub fn new(
        primitive: &'a Primitive,
        document: &Document,
        accessors: &Accessors,
    ) -> Result<Option<Self>, LevelError> {
        let (
            Some(positions),
            Valid(mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)),
        ) = (attribute(primitive, Semantic::Positions), primitive.mode)
        else {
            return Ok(None);
        };
        let stored = document.accessors.get(positions)?;
        if stored.buffer_view.is_none() && stored.sparse.is_none() {
            refuse!("accessor {positions} lies in no buffer; export the file without compression");
        }
        let vertex_count = accessors.count::<3>(positions)?;
        let index_count = match primitive.indices {
            Some(indices) => accessors.count::<1>(indices.value())?,
            None => vertex_count,
        };
        let triangle_count = match mode {
            Mode::Triangles => index_count / 3,
            _ => index_count.saturating_sub(2),
        };
        let material = primitive.material;
        let material = material.and_then(|index| document.materials.get(index.value()).ok());
        Ok((triangle_count > 0).then_some(Self {
            primitive,
            is_two_sided: material.is_some_and(|material| material.double_sided),
            vertex_count,
            triangle_count,
            positions,
            index_count,
            mode,
        }))
    }

    pub fn positions(&self, accessors: &Accessors) -> Result<Vec<[f64; 3]>, LevelError> {
        accessors.read(self.positions, self.vertex_count)
    }

    pub fn triangles(&self, accessors: &Accessors) -> Result<Vec<[u32; 3]>, LevelError> {
        let count = self.vertex_count;
        let read =
            |indices: gltf::json::Index<_>| accessors.read(indices.value(), self.index_count);
        let indices: Option<Vec<[f64; 1]>> = self.primitive.indices.map(read).transpose()?;
        let mut given = indices.iter().flatten();
        if let Some([index]) = given.find(|[index]| !(0.0..count as f64).contains(index)) {
            refuse!("a triangle uses vertex {index} of a mesh that has {count}");
        }
        let vertex = |at: usize| indices.as_ref().map_or(at as u32, |all| all[at][0] as u32);
        let corners = |at: usize| match self.mode {
            Mode::Triangles => [3 * at, 3 * at + 1, 3 * at + 2],
            Mode::TriangleStrip => [at, at + 1 + at % 2, at + 2 - at % 2],
            _ => [0, at + 1, at + 2],
        };
        let triangles = (0..self.triangle_count).map(|at| corners(at).map(vertex));
        Ok(triangles.collect())
    }
}
