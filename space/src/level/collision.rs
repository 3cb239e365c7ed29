use super::Level;
use crate::bounds::Bounds;
use crate::collide::{Solid, Triangles, is_castable};
use crate::{Capability, Collision, Ray, RayFilter, Scratch, Shape};
use fearless_simd::dispatch;
use glam::Vec3;

/// Fewer rays than this are quicker one by one than as a fan.
const SMALLEST_FAN: usize = 3;

impl Level {
    fn triangles(&self) -> Option<&Triangles> {
        self.fixed.geometry.as_ref().map(|(_, triangles)| triangles)
    }

    fn obstacle_blocks(&self, ray: &Ray, filter: &RayFilter) -> bool {
        let blocks = |solid: &Solid| solid.blocks(ray.from, ray.to);
        self.changes.has_obstacles()
            && self
                .changes
                .any_obstacle(Bounds::of([ray.from, ray.to]), filter, ray.ignore, blocks)
    }
}

impl Collision for Level {
    fn as_level(&self) -> Option<&Level> {
        Some(self)
    }

    fn offers(&self, capability: Capability) -> bool {
        capability.is_collision() && self.fixed.geometry.is_some()
    }

    fn blocked(&self, ray: &Ray, filter: &RayFilter) -> bool {
        let by_geometry = |triangles: &Triangles| dispatch!(self.simd, simd => triangles.block(simd, ray.from, ray.to, filter.layers));
        !(is_castable(ray.from) && is_castable(ray.to))
            || self.triangles().is_some_and(by_geometry)
            || self.obstacle_blocks(ray, filter)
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
            .triangles()
            .filter(|_| ends.len() >= SMALLEST_FAN && is_castable(origin))
        else {
            return rays
                .zip(out)
                .for_each(|(ray, out)| *out = self.blocked(&ray, filter));
        };
        let (scratch, answers) = (&mut scratch.fan, &mut *out);
        dispatch!(self.simd, simd => triangles.block_fan(simd, (origin, ends), filter.layers, scratch, answers));
        if self.changes.has_obstacles() {
            rays.zip(out)
                .for_each(|(ray, out)| *out = *out || self.obstacle_blocks(&ray, filter));
        }
    }

    /// Geometry is a surface: a shape that is wholly inside a closed mesh touches nothing. One that
    /// makes no sense, with a NaN or a negative size, counts as touching.
    fn overlaps(&self, shape: &Shape, centre: Vec3, filter: &RayFilter) -> bool {
        Solid::new(shape, centre).is_none_or(|solid| {
            self.triangles()
                .is_some_and(|triangles| triangles.overlap(&solid, filter.layers))
                || self
                    .changes
                    .any_obstacle(solid.bounds(), filter, [None; 2], |other| {
                        solid.touches(other)
                    })
        })
    }
}
