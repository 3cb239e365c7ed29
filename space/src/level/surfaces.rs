use crate::bounds::Bounds;
use crate::collide::Triangles;
use crate::{Geometry, LevelError};

/// Geometry, indexed for rays and, when that is first needed, for baking.
pub struct Surfaces {
    pub geometry: Geometry,
    pub triangles: Triangles,
    pub bounds: Bounds,
    #[cfg(feature = "bake")]
    soup: std::sync::OnceLock<Result<crate::bake::Soup, LevelError>>,
}

impl Surfaces {
    pub fn new(geometry: Geometry) -> Self {
        Self {
            triangles: Triangles::new(&geometry),
            bounds: geometry.extent(),
            geometry,
            #[cfg(feature = "bake")]
            soup: Default::default(),
        }
    }

    #[cfg(feature = "bake")]
    pub fn for_baking(&self) -> Result<(&Geometry, &crate::bake::Soup), LevelError> {
        let soup = self
            .soup
            .get_or_init(|| crate::bake::Soup::new(&self.geometry));
        Ok((&self.geometry, soup.as_ref().map_err(Clone::clone)?))
    }

    pub fn prepare_for_baking(&self) -> Result<(), LevelError> {
        #[cfg(feature = "bake")]
        self.for_baking()?;
        Ok(())
    }
}
