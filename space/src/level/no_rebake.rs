//! Without the cargo feature `bake`, the geometry that a level was baked with cannot change.

use super::Fixed;
use super::chunk::Content;
use super::loaded::Loaded;
use crate::LevelError;
use crate::error::refuse;
use crate::navmesh::Ground;
use foeman_core::Name;
use std::sync::Arc;

impl Fixed {
    pub(super) fn check_rebaking(&self, name: &Name, _: &Content) -> Result<(), LevelError> {
        refuse!(
            "the chunk `{name}` has geometry and no navmesh, so it needs the cargo feature `bake` to come or go"
        )
    }

    pub(super) fn tiles_to_rebake(
        &self,
        _: usize,
        chunk: &Content,
    ) -> Result<Vec<[i32; 2]>, LevelError> {
        if chunk.to_bake().is_some() {
            refuse!("a chunk of geometry needs the cargo feature `bake` to come or go");
        }
        Ok(Vec::new())
    }

    pub(super) fn rebaked(
        &self,
        _: usize,
        _: [i32; 2],
        _: &Loaded,
    ) -> Result<(Option<Arc<Ground>>, u32), LevelError> {
        Ok((None, 0))
    }
}
