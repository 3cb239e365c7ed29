//! From regions of cells to polygons. rerecast leaves two things to its caller here: it does not
//! join a region's holes to its outline, and it gives up on the whole level if simplifying has
//! tangled one outline.

use super::failed;
use crate::LevelError;
use glam::{I64Vec2, U16Vec3, Vec3Swizzles};
use rerecast::{BuildContoursFlags, CompactHeightfield, Contour, ContourSet, PolygonNavmesh};
use std::collections::BTreeMap;

/// How many cells a wall may stray from the cells that it stands for. The first is the usual
/// setting, and the rest are for regions that it tangles.
const WALL_ERRORS: [f32; 5] = [1.3, 1.0, 0.75, 0.5, 0.0];
const MOST_CORNERS: u16 = 6;

type Ring = Vec<(U16Vec3, u32)>;

/// With areas, neighbouring regions must simplify their shared border alike, so all of them change
/// their setting together.
pub fn polygons(
    field: &CompactHeightfield,
    longest_wall: u16,
    has_areas: bool,
) -> Result<PolygonNavmesh, LevelError> {
    let trace = |error| field.build_contours(error, longest_wall, BuildContoursFlags::default());
    let mut blank = trace(WALL_ERRORS[0]);
    let mut traced = std::mem::take(&mut blank.contours);
    let fill = |contours| {
        ContourSet {
            contours,
            ..blank.clone()
        }
        .into_polygon_mesh(MOST_CORNERS)
    };
    let mut sound = BTreeMap::<u16, Vec<Contour>>::new();
    for finer in WALL_ERRORS[1..].iter().map(Some).chain([None]) {
        let mut regions = BTreeMap::<u16, Vec<Contour>>::new();
        for contour in traced
            .into_iter()
            .filter(|contour| !sound.contains_key(&contour.region.bits()))
        {
            regions
                .entry(contour.region.bits())
                .or_default()
                .push(contour);
        }
        let mut is_whole = true;
        for (region, contours) in regions {
            match join_holes(contours).filter(|joined| fill(joined.clone()).is_ok()) {
                Some(joined) => _ = sound.insert(region, joined),
                None => is_whole = false,
            }
        }
        if is_whole {
            return fill(sound.into_values().flatten().collect()).map_err(failed);
        }
        if has_areas {
            sound.clear();
        }
        traced = finer.map_or(Vec::new(), |&error| trace(error).contours);
    }
    Err(failed("the outline of a floor crosses itself"))
}

fn point(ring: &Ring, at: usize) -> I64Vec2 {
    ring[at % ring.len()].0.xz().as_i64vec2()
}

fn edges(ring: &Ring) -> impl Iterator<Item = (I64Vec2, I64Vec2)> {
    (0..ring.len()).map(|at| (point(ring, at), point(ring, at + 1)))
}

/// Ground lies to the right of every ring, so an outline's area is negative and a hole's positive.
fn area(contour: &Contour) -> i64 {
    edges(&contour.vertices)
        .map(|(start, end)| start.perp_dot(end))
        .sum()
}

/// One region's outlines, each cut open to take in its holes.
fn join_holes(contours: Vec<Contour>) -> Option<Vec<Contour>> {
    let solid = contours.into_iter().filter(|contour| area(contour) != 0);
    let (mut holes, mut outlines): (Vec<_>, Vec<_>) = solid.partition(|contour| area(contour) > 0);
    // The leftmost hole always has a view of the outline. This order pops it first.
    holes
        .sort_by_key(|hole| std::cmp::Reverse(hole.vertices.iter().map(|vertex| vertex.0.x).min()));
    while let Some(Contour { vertices: hole, .. }) = holes.pop() {
        let rings = outlines
            .iter()
            .chain(&holes)
            .map(|contour| &contour.vertices);
        let walls: Vec<_> = rings.chain([&hole]).flat_map(edges).collect();
        let mut bridges = outlines
            .iter()
            .map(|outline| bridge(&outline.vertices, &hole, &walls))
            .enumerate();
        let (index, (from, to)) = bridges.find_map(|(index, bridge)| Some((index, bridge?)))?;
        let ring = &mut outlines[index].vertices;
        *ring = [&ring[..=from], &hole[to..], &hole[..=to], &ring[from..]].concat();
    }
    Some(outlines)
}

/// The nearest corners of an outline and a hole that have open ground between them.
fn bridge(outline: &Ring, hole: &Ring, walls: &[(I64Vec2, I64Vec2)]) -> Option<(usize, usize)> {
    let mut pairs: Vec<_> = (0..outline.len())
        .flat_map(|from| (0..hole.len()).map(move |to| (from, to)))
        .collect();
    pairs.sort_by_key(|&(from, to)| point(outline, from).distance_squared(point(hole, to)));
    pairs.into_iter().find(|&(from, to)| {
        let (start, end) = (point(outline, from), point(hole, to));
        opens_towards(outline, from, end)
            && opens_towards(hole, to, start)
            && !walls.iter().any(|&wall| cuts(wall, start, end))
    })
}

fn opens_towards(ring: &Ring, at: usize, target: I64Vec2) -> bool {
    let offset = |other: I64Vec2| other - point(ring, at);
    let (back, on, way) = (
        offset(point(ring, at + ring.len() - 1)),
        offset(point(ring, at + 1)),
        offset(target),
    );
    let (past_back, short_of_on) = (back.perp_dot(way) > 0, way.perp_dot(on) > 0);
    if back.perp_dot(on) > 0 {
        past_back && short_of_on
    } else {
        past_back || short_of_on
    }
}

/// Whether a wall crosses or touches a bridge anywhere but at the bridge's ends.
fn cuts((first, last): (I64Vec2, I64Vec2), start: I64Vec2, end: I64Vec2) -> bool {
    let side =
        |from: I64Vec2, to: I64Vec2, point: I64Vec2| (to - from).perp_dot(point - from).signum();
    let lies_on = side(start, end, first) == 0 && (first - start).dot(first - end) < 0;
    lies_on
        || (side(start, end, first) * side(start, end, last) < 0
            && side(first, last, start) * side(first, last, end) < 0)
}
