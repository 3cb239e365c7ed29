//! The height of the ground within a polygon.

use super::Tile;
use crate::flat::flat;
use fearless_simd::prelude::*;
use glam::{Vec2, Vec3, Vec3Swizzles};

/// A facet holds a point whose least barycentric weight is this or more.
const HELD: f32 = -1.0e-4;

/// A triangle of ground, as functions of the offset from its first corner.
pub struct Facet {
    origin: Vec3,
    slope: Vec2,
    /// The gradients of the second and third corners' barycentric weights.
    weights: [Vec2; 2],
}

impl Facet {
    /// The facet and its doubled area, unless it stands on edge.
    fn new([origin, second, third]: [Vec3; 3]) -> Option<(Self, f64)> {
        let (a, b) = (flat(second) - flat(origin), flat(third) - flat(origin));
        let area = a.perp_dot(b);
        let weights = [-b.perp() / area, a.perp() / area];
        let rise = |corner: Vec3| f64::from(corner.y) - f64::from(origin.y);
        let facet = Self {
            origin,
            slope: (weights[0] * rise(second) + weights[1] * rise(third)).as_vec2(),
            weights: weights.map(|weight| weight.as_vec2()),
        };
        (area.abs() > 1e-9).then_some((facet, area.abs()))
    }

    fn height(&self, point: Vec2) -> f32 {
        self.origin.y + self.slope.dot(point - self.origin.xz())
    }

    /// The least barycentric weight, which is negative outside.
    fn depth(&self, point: Vec2) -> f32 {
        let [second, third] = self
            .weights
            .map(|weight| weight.dot(point - self.origin.xz()));
        second.min(third).min(1.0 - second - third)
    }
}

/// Adds at least one facet for a polygon, and only one if it is planar.
pub fn add_facets(corners: &[Vec3], detail: &[[Vec3; 3]], facets: &mut Vec<Facet>) {
    let fan = corners[1..]
        .windows(2)
        .map(|pair| [corners[0], pair[0], pair[1]]);
    let triangles: Vec<[Vec3; 3]> = if detail.is_empty() {
        fan.collect()
    } else {
        detail.to_vec()
    };
    let mut found: Vec<_> = triangles.iter().copied().filter_map(Facet::new).collect();
    found.sort_by(|a, b| b.1.total_cmp(&a.1));
    let Some((largest, _)) = found.first() else {
        return facets.push(Facet {
            origin: corners[0],
            slope: Vec2::ZERO,
            weights: [Vec2::ZERO; 2],
        });
    };
    let on_plane = |corner: &Vec3| (largest.height(corner.xz()) - corner.y).abs() <= 0.001;
    if triangles.iter().flatten().all(on_plane) {
        found.truncate(1);
    }
    facets.extend(found.into_iter().map(|(facet, _)| facet));
}

/// The height by the first facet that holds the point, or else the nearest, so that no crack matters.
pub fn height(facets: &[Facet], point: Vec2) -> f32 {
    let mut deepest = (f32::NEG_INFINITY, facets.first());
    for facet in facets {
        let depth = facet.depth(point);
        if depth >= HELD {
            return facet.height(point);
        }
        if depth > deepest.0 {
            deepest = (depth, Some(facet));
        }
    }
    deepest.1.map_or(0.0, |facet| facet.height(point))
}

/// [`height`] on triangles that are not facets yet.
#[cfg(feature = "bake")]
pub fn ground_height(triangles: &[[Vec3; 3]], point: Vec2) -> f32 {
    let facets = triangles
        .iter()
        .filter_map(|&corners| Some(Facet::new(corners)?.0));
    height(&facets.collect::<Vec<_>>(), point)
}

impl Tile {
    #[inline(always)]
    fn facets(&self, polygon: u32) -> &[Facet] {
        let facets = &self.polygon(polygon).facets;
        &self.facets[facets.start as usize..facets.end as usize]
    }

    pub(super) fn height(&self, polygon: u32, point: Vec2) -> f32 {
        let bounds = self.polygon(polygon).bounds;
        height(self.facets(polygon), point)
            .max(bounds.min.y)
            .min(bounds.max.y)
    }

    /// [`Self::height`] in each lane that is `wanted`.
    #[inline(always)]
    pub(super) fn heights<S: Simd, V: SimdFloat<S, Element = f32>>(
        &self,
        simd: S,
        polygon: u32,
        wanted: V::Mask,
        x: V,
        z: V,
    ) -> V {
        let (facets, bounds) = (self.facets(polygon), &self.polygon(polygon).bounds);
        let (low, high) = (V::splat(simd, bounds.min.y), V::splat(simd, bounds.max.y));
        let (mut deepest, mut height) = (V::splat(simd, f32::NEG_INFINITY), low);
        for facet in facets {
            let (dx, dz) = (x - facet.origin.x, z - facet.origin.z);
            let here = dx * facet.slope.x + dz * facet.slope.y + facet.origin.y;
            if facets.len() == 1 {
                height = here;
                break;
            }
            let second = dx * facet.weights[0].x + dz * facet.weights[0].y;
            let third = dx * facet.weights[1].x + dz * facet.weights[1].y;
            let depth = second.min(third).min(V::splat(simd, 1.0) - second - third);
            // The first facet that holds a point is final, so the loop can stop early.
            height = (depth.simd_gt(deepest) & deepest.simd_lt(HELD)).select(here, height);
            deepest = deepest.max(depth);
            if (wanted & deepest.simd_lt(HELD)).all_false() {
                break;
            }
        }
        // Selects, since `min` and `max` pick between 0 and -0 differently on each processor.
        let height = height.simd_lt(low).select(low, height);
        height.simd_gt(high).select(high, height)
    }
}
