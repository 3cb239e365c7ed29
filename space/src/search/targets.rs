//! The points of a one-to-many search, packed by polygon so that a view is tried on eight at once.

use super::sweep::{Root, View};
use crate::bounds::Bounds;
use crate::navmesh::{NONE, Place};
use crate::stamped::Stamped;
use fearless_simd::{f32x8, prelude::*};
use glam::{Vec2, Vec3};

#[derive(Default)]
pub struct Targets {
    /// For each polygon with points, its latest pack.
    heads: Stamped<u32>,
    packs: Vec<Pack>,
    sightings: Vec<Sighting>,
}

#[repr(C, align(32))]
struct Pack {
    x: [f32; 8],
    z: [f32; 8],
    best: [f32; 8],
    items: [u32; 8],
    vicinity: Bounds,
    len: u32,
    /// The polygon's previous pack.
    next: u32,
}

impl Pack {
    #[inline(always)]
    fn push(&mut self, item: u32, position: Vec3) {
        let lane = self.len as usize % 8;
        (self.x[lane], self.z[lane]) = (position.x, position.z);
        (self.best[lane], self.items[lane]) = (f32::INFINITY, item);
        self.len += 1;
    }
}

/// A view into a polygon that has points.
struct Sighting {
    pack: u32,
    root: Vec2,
    distance: f32,
    right: Vec2,
    left: Vec2,
}

impl Targets {
    pub fn reset(&mut self, polygons: usize) {
        self.heads.reset(polygons);
        self.packs.clear();
        self.sightings.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.packs.is_empty()
    }

    /// Adds a point that has been checked, on a polygon whose points lie within `vicinity`.
    pub fn add(&mut self, item: u32, place: Place, vicinity: Bounds) {
        let mut head = self.heads.get(place.polygon).unwrap_or(NONE);
        if self
            .packs
            .get(head as usize)
            .is_none_or(|pack| pack.len == 8)
        {
            self.packs.push(Pack {
                x: [place.position.x; 8],
                z: [place.position.z; 8],
                best: [0.0; 8],
                items: [0; 8],
                vicinity,
                len: 0,
                next: head,
            });
            head = self.packs.len() as u32 - 1;
            self.heads.set(place.polygon, head);
        }
        self.packs[head as usize].push(item, place.position);
    }

    /// Adds a point without checks if an earlier one has had them for the polygon that it claims.
    #[inline(always)]
    pub fn add_beside_others(&mut self, item: u32, position: Vec3, polygon: u64) -> bool {
        let head = u32::try_from(polygon)
            .ok()
            .and_then(|polygon| self.heads.get(polygon));
        let pack = head.and_then(|head| self.packs.get_mut(head as usize));
        let pack = pack.filter(|pack| (pack.len < 8) & pack.vicinity.contains(position));
        pack.map(|pack| pack.push(item, position)).is_some()
    }

    /// How far the farthest point is from `place`, seen from above.
    #[inline(always)]
    pub fn farthest<S: Simd>(&self, simd: S, place: Vec3) -> f32 {
        let mut farthest = f32x8::splat(simd, 0.0);
        for pack in &self.packs {
            let dx = f32x8::load_array_ref(simd, &pack.x) - place.x;
            let dz = f32x8::load_array_ref(simd, &pack.z) - place.z;
            farthest = farthest.max(dx * dx + dz * dz);
        }
        farthest.reduce_max().sqrt()
    }

    #[inline(always)]
    pub fn note(&mut self, polygon: u32, root: &Root, view: &View) {
        if let Some(pack) = self.heads.get(polygon) {
            self.sightings.push(Sighting {
                pack,
                root: root.at.as_vec2(),
                distance: root.distance as f32,
                right: view.right.as_vec2(),
                left: view.left.as_vec2(),
            });
        }
    }

    /// Applies what was noted, and gives the greatest of the points' distances so far. A point up
    /// to `tolerance` outside a view counts as in it, as one that was rounded off a wall must.
    #[inline(always)]
    pub fn measure<S: Simd>(&mut self, simd: S, tolerance: f32) -> f32 {
        for Sighting {
            pack,
            root,
            distance,
            right,
            left,
        } in self.sightings.drain(..)
        {
            let slack = |side: Vec2| -tolerance * side.abs().element_sum();
            let mut next = pack;
            while let Some(pack) = self.packs.get_mut(next as usize) {
                let dx = f32x8::load_array_ref(simd, &pack.x) - root.x;
                let dz = f32x8::load_array_ref(simd, &pack.z) - root.y;
                let seen = (dz * right.x - dx * right.y).simd_ge(slack(right))
                    & (dx * left.y - dz * left.x).simd_ge(slack(left));
                let best = f32x8::load_array_ref(simd, &pack.best);
                let here = (dx * dx + dz * dz).sqrt() + distance;
                seen.select(best.min(here), best)
                    .store_array(&mut pack.best);
                next = pack.next;
            }
        }
        let mut worst = f32x8::splat(simd, 0.0);
        for pack in &self.packs {
            worst = worst.max(f32x8::load_array_ref(simd, &pack.best));
        }
        worst.reduce_max()
    }

    /// Each point's item and distance.
    #[inline]
    pub fn for_each_result(&self, mut take: impl FnMut(usize, f32)) {
        for pack in &self.packs {
            for (&item, &best) in pack.items.iter().zip(&pack.best).take(pack.len as usize) {
                take(item as usize, best);
            }
        }
    }

    /// The item and position of each point on a polygon.
    pub fn on(&self, polygon: u32) -> impl Iterator<Item = (usize, Vec2)> {
        let head = self
            .heads
            .get(polygon)
            .map(|pack| &self.packs[pack as usize]);
        let packs = std::iter::successors(head, |pack| self.packs.get(pack.next as usize));
        packs.flat_map(|pack| {
            let point = |lane: usize| {
                (
                    pack.items[lane] as usize,
                    Vec2::new(pack.x[lane], pack.z[lane]),
                )
            };
            (0..pack.len as usize).map(point)
        })
    }

    /// How many polygons have points.
    pub fn polygon_count(&self) -> usize {
        self.packs.iter().filter(|pack| pack.next == NONE).count()
    }
}
