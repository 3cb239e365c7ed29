use super::{Access, Place, Reach};
use crate::{NavPoint, Projection};
use glam::Vec3;

/// The navmesh that one filter chooses.
#[derive(Clone, Copy)]
pub struct Chosen<'a> {
    pub access: Access<'a>,
    /// The mesh's number, as the upper half of its polygons' ids.
    pub tag: u64,
}

impl Chosen<'_> {
    /// The place of a point, open or not, if its id is this mesh's and fits its position.
    #[inline(always)]
    fn trusted(&self, point: &NavPoint) -> Option<Place> {
        let polygon = u32::try_from(point.polygon.to_bits() ^ self.tag).ok()?;
        let (position, vicinity) = (point.position, self.access.mesh.vicinity(polygon)?);
        vicinity
            .contains(position)
            .then_some(Place { position, polygon })
    }

    /// The open place of a point, which is projected anew if its id will not do.
    #[inline(always)]
    pub fn locate(&self, point: &NavPoint) -> Option<Place> {
        match self.trusted(point) {
            Some(place) if self.access.allows(place.polygon) => Some(place),
            _ => self.look_up(point.position),
        }
    }

    #[cold]
    fn look_up(&self, point: Vec3) -> Option<Place> {
        self.access
            .project(point, &Reach::new(&Projection::DEFAULT, self.access.mesh)?)
    }

    /// Where a body stands, even if that has been closed.
    pub fn stand(&self, point: &NavPoint) -> Option<Place> {
        let open = Self {
            access: Access::open(self.access.mesh),
            ..*self
        };
        self.trusted(point).or_else(|| open.look_up(point.position))
    }
}
