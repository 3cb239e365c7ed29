use super::Level;
use crate::bounds::Bounds;
use crate::collide::{Solid, Triangles, is_castable};
use crate::{Capability, Collision, Layers, Ray, RayFilter, Scratch, Shape};
use fearless_simd::dispatch;
use glam::Vec3;

/// Fewer rays than this are quicker one by one than as a fan.
const SMALLEST_FAN: usize = 3;

impl Level {
    #[inline]
    fn own_triangles(&self) -> Option<&Triangles> {
        self.changes
            .base
            .fixed
            .surfaces
            .as_ref()
            .map(|surfaces| &surfaces.triangles)
    }

    /// Whether `test` holds for the triangles of any chunk in a box.
    #[inline]
    fn any_chunk(
        &self,
        bounds: impl FnOnce() -> Bounds,
        mut test: impl FnMut(&Triangles) -> bool,
    ) -> bool {
        let loaded = &self.changes.loaded;
        !loaded.surfaces.is_empty()
            && loaded.surface_tree.any_touching(bounds(), |leaf| {
                test(&loaded.surfaces[leaf as usize].triangles)
            })
    }

    /// Whether the triangles of the level or of a chunk lie between two points that are in range.
    pub(super) fn geometry_blocks(&self, from: Vec3, to: Vec3, layers: Layers) -> bool {
        let blocks = |triangles: &Triangles| dispatch!(self.simd, simd => triangles.block(simd, from, to, layers));
        self.own_triangles().is_some_and(blocks)
            || self.any_chunk(|| Bounds::of([from, to]), blocks)
    }
}

impl Collision for Level {
    fn as_level(&self) -> Option<&Level> {
        Some(self)
    }

    fn offers(&self, capability: Capability) -> bool {
        capability.is_collision()
            && (self.own_triangles().is_some() || !self.changes.loaded.surfaces.is_empty())
    }

    fn blocked(&self, ray: &Ray, filter: &RayFilter) -> bool {
        let obstacles = &self.changes.obstacles;
        !(is_castable(ray.from) && is_castable(ray.to))
            || self.geometry_blocks(ray.from, ray.to, filter.layers)
            || (!obstacles.is_empty() && obstacles.block(ray, filter))
    }

    fn blocked_fan(
        &self,
        origin: Vec3,
        ends: &[Vec3],
        filter: &RayFilter,
        scratch: &mut Scratch,
        out: &mut [bool],
    ) {
        let ends = &ends[..ends.len().min(out.len())];
        let rays = ends.iter().map(|&end| Ray::new(origin, end));
        let Some(triangles) = self
            .own_triangles()
            .filter(|_| ends.len() >= SMALLEST_FAN && is_castable(origin))
        else {
            return rays
                .zip(out)
                .for_each(|(ray, out)| *out = self.blocked(&ray, filter));
        };
        let Scratch { fan, blocked, .. } = scratch;
        let mut cast = |triangles: &Triangles, out: &mut [bool]| {
            dispatch!(self.simd, simd => triangles.block_fan(simd, (origin, ends), filter.layers, fan, out));
        };
        cast(triangles, out);
        let reach = || {
            Bounds::of(
                ends.iter()
                    .copied()
                    .filter(|&end| is_castable(end))
                    .chain([origin]),
            )
        };
        self.any_chunk(reach, |triangles| {
            blocked.resize(ends.len(), false);
            cast(triangles, blocked);
            out.iter_mut()
                .zip(&*blocked)
                .for_each(|(out, blocked)| *out |= blocked);
            false
        });
        let obstacles = &self.changes.obstacles;
        if !obstacles.is_empty() {
            rays.zip(out)
                .for_each(|(ray, out)| *out = *out || obstacles.block(&ray, filter));
        }
    }

    /// Geometry is a surface: a shape that is wholly inside a closed mesh touches nothing. One that
    /// makes no sense, with a NaN or a negative size, counts as touching.
    fn overlaps(&self, shape: &Shape, centre: Vec3, filter: &RayFilter) -> bool {
        Solid::new(shape, centre).is_none_or(|solid| {
            let overlap = |triangles: &Triangles| triangles.overlap(&solid, filter.layers);
            self.own_triangles().is_some_and(overlap)
                || self.any_chunk(|| solid.bounds(), overlap)
                || self.changes.obstacles.touch(&solid, filter)
        })
    }
}
