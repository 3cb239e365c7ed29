//! Path lengths between one place and many points, from one search.

use super::SearchScratch;
use super::corridor::Corridors;
use super::sweep::{Aim, Root, Sweep, View, margin};
use super::targets::Targets;
use crate::flat::{lift, nearest_on_segment};
use crate::navmesh::{Access, Chosen, FloodScratch, Place};
use crate::{Measure, NavPoint, PathFan};
use fearless_simd::{Level, dispatch};
use glam::{DVec2, Vec3Swizzles};
use std::hint::select_unpredictable;

/// Spreads evenly, out to a radius that grows until every point is settled.
struct Spread<'a> {
    targets: &'a mut Targets,
    horizon: f64,
    limit: f64,
}

impl Aim for Spread<'_> {
    #[inline]
    fn estimate(&self, _: DVec2) -> f64 {
        0.0
    }

    #[inline(always)]
    fn defer(&self, root: &Root, _: &View, right: DVec2, left: DVec2) -> Option<f64> {
        let room = self.horizon - root.distance;
        if right.length_squared().min(left.length_squared()) <= room * room {
            return None;
        }
        let gap = nearest_on_segment(right, left, DVec2::ZERO).length();
        (gap > room).then_some(root.distance + gap)
    }

    fn horizon(&self) -> f64 {
        self.horizon
    }

    fn limit(&self) -> f64 {
        self.limit
    }

    #[inline(always)]
    fn see(&mut self, polygon: u32, _: u32, root: &Root, view: &View) {
        self.targets.note(polygon, root, view);
    }
}

/// Writes the lengths that are within the fan's limit into `out`, which starts as infinities and is
/// no longer than `points`.
pub fn path_lengths(
    chosen: Chosen,
    simd: Level,
    (fan, place): (&PathFan, Place),
    points: &[NavPoint],
    (scratch, flood): (&mut SearchScratch, &mut FloodScratch),
    out: &mut [f32],
) {
    let (access, points) = (chosen.access, &points[..out.len()]);
    let costs = if fan.measure == Measure::Cost {
        access.cost_range()
    } else {
        (1.0, 1.0)
    };
    let mut collect = |access: Access, targets: &mut Targets| {
        let connected = access.connected(place.polygon, fan.travel, flood);
        let reach = fan.limit / costs.0 * 1.0001 + margin(&access) as f32;
        let is_wanted = |point: &Place| {
            let distance = point.position.xz().distance_squared(place.position.xz());
            distance <= reach * reach && connected.contains(point.polygon)
        };
        targets.reset(access.mesh.polygons.len());
        for (point, item) in points.iter().zip(0..) {
            if !targets.add_beside_others(
                item,
                point.position,
                point.polygon.to_bits() ^ chosen.tag,
            ) && let Some(point) = chosen.locate(point).filter(is_wanted)
                && let Some(vicinity) = access.mesh.vicinity(point.polygon)
            {
                targets.add(item, point, vicinity);
            }
        }
        targets.pack(place.position);
    };
    // As with single paths, where costs differ the better of two searches counts.
    let is_uniform = costs == (1.0, 1.0);
    let ground_cost = (!is_uniform).then(|| access.polygon_cost(place.polygon));
    let even = ground_cost.map_or(access, |cost| access.only_costing(cost));
    collect(even, &mut scratch.targets);
    sweep(even, simd, (fan, place), ground_cost, scratch, out);
    if !is_uniform {
        collect(access, &mut scratch.targets);
        follow_corridors(access, (fan, place), scratch, out);
    }
}

fn sweep(
    access: Access,
    simd: Level,
    (fan, place): (&PathFan, Place),
    ground_cost: Option<f32>,
    scratch: &mut SearchScratch,
    out: &mut [f32],
) {
    if scratch.targets.is_empty() {
        return;
    }
    let (scale, tolerance) = (ground_cost.unwrap_or(1.0), 2.0 * access.mesh.tolerance);
    let pad = |length: f32| f64::from(length) * 1.00001 + margin(&access);
    let limit = pad(fan.limit / scale);
    let farthest = dispatch!(simd, simd => scratch.targets.farthest(simd, place.position));
    let mut radius = farthest * 1.25 + 1.0;
    let spread = Spread {
        targets: &mut scratch.targets,
        horizon: pad(radius).min(limit),
        limit,
    };
    let mut sweep = Sweep::new(
        access,
        place,
        fan.travel,
        ground_cost,
        spread,
        &mut scratch.sweep,
    );
    loop {
        sweep.run();
        let targets = &mut *sweep.aim.targets;
        let worst = dispatch!(simd, simd => targets.measure(simd, tolerance));
        if worst <= radius || sweep.aim.horizon >= limit || sweep.is_exhausted() {
            break;
        }
        radius = worst.min(radius * 1.5);
        sweep.aim.horizon = pad(radius).min(limit);
    }
    scratch.targets.for_each_result(|item, length| {
        let length = length * scale;
        // Choosing between integers takes no branch.
        let bits = select_unpredictable(
            length <= fan.limit,
            length.to_bits(),
            f32::INFINITY.to_bits(),
        );
        out[item] = f32::from_bits(bits);
    });
}

fn follow_corridors(
    access: Access,
    (fan, place): (&PathFan, Place),
    scratch: &mut SearchScratch,
    out: &mut [f32],
) {
    let mut corridors = Corridors::new(access, place, fan.travel, &mut scratch.corridor);
    let mut waiting = scratch.targets.polygon_count();
    while waiting > 0
        && let Some((node, polygon)) = corridors.next_polygon()
    {
        waiting -= usize::from(scratch.targets.on(polygon).next().is_some());
        for (item, point) in scratch.targets.on(polygon) {
            let position = lift(point.as_dvec2(), 0.0);
            let cost =
                corridors.pull(node, Place { position, polygon }, &mut scratch.trail, None) as f32;
            if cost <= fan.limit {
                out[item] = out[item].min(cost);
            }
        }
    }
}
