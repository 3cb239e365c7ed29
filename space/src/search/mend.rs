//! Changing a part of a path, and keeping the rest.

use super::single::{PathWriter, find_within};
use super::{SearchScratch, Toll, corridor};
use crate::navmesh::{Access, FloodScratch, Place};
use crate::{Path, Search};
use glam::Vec3;
use std::mem;

/// How many legs, from the first of these points, it takes to cover `length`.
fn legs_to_cover<'a>(points: impl Iterator<Item = &'a Vec3> + Clone, length: f32) -> usize {
    let legs = points.clone().zip(points.skip(1));
    let before = |sum: &mut f32, (from, to): (&Vec3, &Vec3)| {
        Some(mem::replace(sum, *sum + from.distance(*to)))
    };
    legs.scan(0.0, before)
        .take_while(|&sum| sum < length)
        .count()
}

/// Fills `path` with `old`, led from and to places near its ends. The legs nearest to an end that has
/// moved are searched again, so the path is no longer than one by way of the old ends. Says whether the
/// scratch's work sufficed.
pub fn move_ends(
    access: Access,
    locate: impl Fn(Vec3) -> Option<Place>,
    (old, [from, to]): (&Path, [Place; 2]),
    (scratch, flood): (&mut SearchScratch, &mut FloodScratch),
    path: &mut Path,
) -> bool {
    path.clear();
    let points @ [start, .., end] = old.points() else {
        return false;
    };
    let first = legs_to_cover(points.iter(), 2.0 * start.distance(from.position));
    let dropped = legs_to_cover(points.iter().rev(), 2.0 * end.distance(to.position));
    let last = points.len() - 1 - dropped;
    let mut part = mem::take(&mut scratch.part);
    let mut add = |path: &mut Path, ends: [Option<Place>; 2]| {
        part.clear();
        let [Some(from), Some(to)] = ends else {
            return false;
        };
        let is_found = access.reachable(from.polygon, to.polygon, flood)
            && find_within(
                access,
                [from, to],
                Search::Exact,
                (scratch, flood),
                &mut part,
            );
        if is_found {
            path.extend_with(&part, 0, part.points().len() - 1);
        }
        is_found
    };
    let is_mended = if first > last || first + 1 == points.len() || last == 0 {
        add(path, [Some(from), Some(to)])
    } else {
        (first == 0 || add(path, [Some(from), locate(points[first])])) && {
            path.extend_with(old, first, last);
            dropped == 0 || add(path, [locate(points[last]), Some(to)])
        }
    };
    scratch.part = part;
    is_mended
}

/// Fills `path` with a way between two places on ground of one cost that is cheaper than `to_beat`
/// metres with its tolls, and says whether the scratch's work found one.
pub fn bypass(
    access: Access,
    [from, to]: [Place; 2],
    (tolls, to_beat): (&[Toll], f32),
    scratch: &mut SearchScratch,
    path: &mut Path,
) -> bool {
    path.clear();
    let is_found = corridor::search(access, [from, to], tolls, to_beat.into(), scratch);
    if is_found {
        let mut writer = PathWriter(path);
        writer.walk(from.position);
        scratch.route.write(&access, &mut writer);
        path.push(to.position);
    }
    is_found
}
