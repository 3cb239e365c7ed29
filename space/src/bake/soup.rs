//! What baking must know of some triangles, whatever the agent: where they are, and which of them
//! close round a solid.

use crate::bounds::Bounds;
use crate::error::refuse;
use crate::{Geometry, LevelError};
use glam::{IVec2, Vec3, Vec3Swizzles};
use std::ops::Range;

/// The width of the squares that triangles are filed under, in metres.
const BIN: f32 = 16.0;
/// A triangle is filed under each square that its box touches.
const MAX_ENTRIES: u64 = 24_000_000;
/// Corners that agree to within this many metres are one.
const WELD: f32 = 1.0 / 4096.0;

/// A triangle's first three bits are set for its edges that no other runs back along.
const CLOSED: u8 = 1 << 3;

pub struct Soup {
    flags: Vec<u8>,
    /// Sorted by their keys.
    bins: Vec<Bin>,
    filed: Vec<u32>,
}

struct Bin {
    key: [i32; 2],
    /// Of its triangles, as far as they are within its square.
    bounds: Bounds,
    filed: Range<usize>,
}

#[derive(Clone, Copy)]
pub struct Triangle {
    pub corners: [Vec3; 3],
    flags: u8,
}

impl Triangle {
    /// Whether it is part of a surface with no rim.
    pub fn is_closed(&self) -> bool {
        self.flags & CLOSED != 0
    }

    /// The edges at which its surface ends.
    pub fn rims(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        let edges = (0..3).filter(|edge| self.flags >> edge & 1 != 0);
        edges.map(|edge| (self.corners[edge], self.corners[(edge + 1) % 3]))
    }
}

fn bins_of(bounds: Bounds) -> (IVec2, IVec2) {
    let bin = |at: Vec3| (at.xz() / BIN).floor().as_ivec2();
    (bin(bounds.min), bin(bounds.max))
}

impl Soup {
    pub fn new(geometry: &Geometry) -> Result<Self, LevelError> {
        let ranges = || {
            geometry
                .triangles()
                .map(|(corners, _)| bins_of(Bounds::of(corners)))
        };
        let count: u64 = ranges()
            .map(|(first, last)| (last - first + 1).as_u64vec2().element_product())
            .sum();
        if count > MAX_ENTRIES {
            let size = geometry.extent().size();
            refuse!(
                "the level is too large to bake: it measures {:.0} by {:.0} m, and its triangles' \
                 boxes cover more than 6,000 km² in all. Check the scale",
                size.x,
                size.z
            );
        }
        let flags = classify(geometry);
        let mut entries = Vec::with_capacity(count as usize);
        for ((first, last), index) in ranges().zip(0u32..) {
            for x in first.x..=last.x {
                entries.extend((first.y..=last.y).map(|z| ([x, z], index)));
            }
        }
        entries.sort_unstable();
        let mut bins: Vec<Bin> = Vec::new();
        for alike in entries.chunk_by(|a, b| a.0 == b.0) {
            let (key, first) = (alike[0].0, bins.last().map_or(0, |bin| bin.filed.end));
            let all = Bounds::of(alike.iter().flat_map(|entry| geometry.corners(entry.1)));
            let corner = Vec3::new(key[0] as f32 * BIN, f32::MIN, key[1] as f32 * BIN);
            let bounds = Bounds {
                min: all.min.max(corner),
                max: all.max.min((corner + BIN).with_y(f32::MAX)),
            };
            bins.push(Bin {
                key,
                bounds,
                filed: first..first + alike.len(),
            });
        }
        let filed = entries.iter().map(|entry| entry.1).collect();
        Ok(Self { flags, bins, filed })
    }

    /// Boxes that hold all its triangles between them.
    pub fn boxes(&self) -> impl Iterator<Item = Bounds> {
        self.bins.iter().map(|bin| bin.bounds)
    }

    /// Adds the triangles whose boxes touch `region`, each once.
    pub fn gather(&self, geometry: &Geometry, region: Bounds, out: &mut Vec<Triangle>) {
        let (first, last) = bins_of(region);
        for x in first.x..=last.x {
            let onward = &self.bins[self.bins.partition_point(|bin| bin.key < [x, first.y])..];
            for bin in onward.iter().take_while(|bin| bin.key <= [x, last.y]) {
                for &index in &self.filed[bin.filed.clone()] {
                    let corners = geometry.corners(index);
                    let bounds = Bounds::of(corners);
                    if bounds.touches(&region) && bins_of(bounds).0.max(first) == bin.key.into() {
                        out.push(Triangle {
                            corners,
                            flags: self.flags[index as usize],
                        });
                    }
                }
            }
        }
    }
}

/// For each vertex, a number that it shares with those at the same place.
fn welded(vertices: &[Vec3]) -> Vec<u32> {
    let key = |at: Vec3| ((at / WELD).round() + 0.0).to_array().map(f32::to_bits);
    let mut by_place: Vec<_> = vertices.iter().copied().map(key).zip(0u32..).collect();
    by_place.sort_unstable();
    let mut numbers = vec![0; vertices.len()];
    for alike in by_place.chunk_by(|a, b| a.0 == b.0) {
        alike
            .iter()
            .for_each(|&(_, vertex)| numbers[vertex as usize] = alike[0].1);
    }
    numbers
}

/// Peels triangles off from every rim. What is left is closed, even where it shares an edge or a
/// face with something that is not.
fn classify(geometry: &Geometry) -> Vec<u8> {
    let numbers = welded(geometry.vertices());
    let ends = |edge: u32| {
        let corners = geometry.indices(edge / 3);
        [edge, edge + 1].map(|corner| numbers[corners[corner as usize % 3] as usize])
    };
    let edge_count = 3 * geometry.triangles().len() as u32;
    // Each edge goes on a list for its lower vertex, which is short enough to look through.
    let mut starts = vec![0u32; numbers.len() + 2];
    let lower = |edge: u32| ends(edge)[0].min(ends(edge)[1]) as usize;
    (0..edge_count).for_each(|edge| starts[lower(edge) + 2] += 1);
    (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
    let mut listed = vec![(0, 0); edge_count as usize];
    for edge in 0..edge_count {
        let ([start, end], place) = (ends(edge), &mut starts[lower(edge) + 1]);
        listed[*place as usize] = (start.max(end) << 1 | u32::from(start < end), edge);
        *place += 1;
    }
    // A side is all the edges that run one way between two vertices. Its opposite is `side ^ 1`.
    let (mut side_of, mut sides) = (vec![0u32; edge_count as usize], Vec::<Side>::new());
    for list in starts.windows(2) {
        let (mut first, list) = (list[0], &mut listed[list[0] as usize..list[1] as usize]);
        list.sort_unstable();
        for both in list.chunk_by(|a, b| a.0 >> 1 == b.0 >> 1) {
            let (down, up) = both.split_at(both.partition_point(|edge| edge.0 & 1 == 0));
            for edges in [down, up] {
                edges
                    .iter()
                    .for_each(|edge| side_of[edge.1 as usize] = sides.len() as u32);
                sides.push(Side {
                    first,
                    left: edges.len() as u32,
                });
                first += edges.len() as u32;
            }
        }
    }
    let is_rim = |edge: u32| {
        sides[side_of[edge as usize] as usize ^ 1].left == 0 && ends(edge)[0] != ends(edge)[1]
    };
    let rims = |triangle: u32| {
        (0..3).fold(0, |bits, edge| {
            bits | u8::from(is_rim(3 * triangle + edge)) << edge
        })
    };
    let mut flags: Vec<u8> = (0..edge_count / 3)
        .map(|triangle| rims(triangle) | CLOSED)
        .collect();
    let opposite = |side: usize, sides: &[Side]| {
        let end = sides
            .get((side ^ 1) + 1)
            .map_or(listed.len(), |next| next.first as usize);
        listed[sides[side ^ 1].first as usize..end]
            .iter()
            .map(|edge| edge.1 / 3)
    };
    // The upper side of a two-sided face bounds nothing.
    let is_back = |triangle: u32| {
        let (own, [a, b, c]) = (geometry.indices(triangle), geometry.corners(triangle));
        let is_front = |other: u32| {
            geometry
                .indices(other)
                .iter()
                .all(|corner| own.contains(corner))
        };
        opposite(side_of[3 * triangle as usize] as usize, &sides)
            .take(8)
            .any(is_front)
            && (b - a).cross(c - a).y > 0.0
    };
    let starts_peeling = |&triangle: &usize| flags[triangle] != CLOSED || is_back(triangle as u32);
    let mut pending: Vec<usize> = (0..flags.len()).filter(starts_peeling).collect();
    while let Some(triangle) = pending.pop() {
        if flags[triangle] & CLOSED == 0 {
            continue;
        }
        flags[triangle] &= !CLOSED;
        for side in side_of[3 * triangle..][..3]
            .iter()
            .map(|&side| side as usize)
        {
            sides[side].left -= 1;
            if sides[side].left == 0 {
                pending.extend(opposite(side, &sides).map(|other| other as usize));
            }
        }
    }
    flags
}

struct Side {
    /// Where its edges are listed.
    first: u32,
    /// How many of them have not been peeled off.
    left: u32,
}
