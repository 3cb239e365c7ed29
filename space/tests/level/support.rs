use foeman_core::{Rng, Vec3};
use foeman_space::*;
use std::fmt::Debug;

pub const ANYONE: &NavFilter = &NavFilter::DEFAULT;

pub fn at(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

pub fn scatter(rng: &mut Rng, min: Vec3, max: Vec3) -> Vec3 {
    min + (max - min) * at(rng.unit(), rng.unit(), rng.unit())
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, tolerance: f32) {
    let is_near = found == expected || (found - expected).abs() <= tolerance;
    assert!(is_near, "{found} is not within {tolerance} of {expected}");
}

#[track_caller]
pub fn assert_refused<T: Debug>(result: Result<T, LevelError>, expected: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(expected), "`{message}` lacks `{expected}`");
}

/// Level rectangles, each as x, z, width, depth and height.
pub fn floors(rectangles: &[[f32; 5]]) -> NavMeshDef {
    let corners = |&[x, z, width, depth, y]: &[f32; 5]| {
        [
            at(x, y, z),
            at(x + width, y, z),
            at(x + width, y, z + depth),
            at(x, y, z + depth),
        ]
    };
    let polygons = (0..rectangles.len() as u32).map(|index| 4 * index..4 * index + 4);
    NavMeshDef::new(rectangles.iter().flat_map(corners), polygons)
}

pub fn level_of(def: NavMeshDef) -> Level {
    Level::new(None, vec![NavMesh::new(def).unwrap()]).unwrap()
}

pub fn boxes(corners: &[(Vec3, Vec3)]) -> Geometry {
    let mut geometry = Geometry::default();
    for &(min, max) in corners {
        geometry
            .append(&Geometry::cuboid(min, max).unwrap())
            .unwrap();
    }
    geometry
}

/// Tiles in which `w` is water, at `cost`.
pub fn wet_tiles(rows: &[&str], cost: f32) -> LevelDef {
    let mut tiles = TilesDef::new(rows.iter().copied());
    tiles.legend.insert('w', "water".into());
    let mut def = LevelDef::default();
    def.tiles = Some(tiles);
    def.areas.push(AreaDef::new("water", cost));
    def
}

pub fn ground(level: &dyn Navigation, point: Vec3) -> NavPoint {
    level.project(point, &Projection::DEFAULT, ANYONE).unwrap()
}

pub fn search(level: &dyn Navigation, request: PathRequest, filter: &NavFilter) -> Path {
    let mut path = Path::default();
    level.find_path(&request, filter, &mut Scratch::new(), &mut path);
    path
}

pub fn between(from: Vec3, to: Vec3) -> PathRequest {
    PathRequest::new(NavPoint::at(from), NavPoint::at(to))
}

pub fn lengths(
    level: &dyn Navigation,
    fan: PathFan,
    points: &[NavPoint],
    filter: &NavFilter,
) -> Vec<f32> {
    let mut out = vec![-1.0; points.len()];
    level.path_lengths(&fan, points, filter, &mut Scratch::new(), &mut out);
    out
}

pub fn blocked(level: &dyn Collision, from: Vec3, to: Vec3) -> bool {
    level.blocked(&Ray::new(from, to), &RayFilter::ALL)
}

pub fn fan(level: &dyn Collision, origin: Vec3, ends: &[Vec3]) -> Vec<bool> {
    let mut out = vec![false; ends.len()];
    level.blocked_fan(origin, ends, &RayFilter::ALL, &mut Scratch::new(), &mut out);
    out
}

/// Text that differs whenever a bit does, the sign of zero included.
pub fn bits(value: impl Debug) -> String {
    format!("{value:?}")
}

/// Checks a grid, a batch and single points against each other at each vector width.
pub fn assert_projections_agree(level: &Level, grid: &Grid, limits: &Projection) -> Vec<NavPoint> {
    let points: Vec<Vec3> = grid.points().collect();
    let singly: Vec<_> = points
        .iter()
        .map(|&point| level.project(point, limits, ANYONE))
        .collect();
    let (mut scratch, mut out) = (Scratch::new(), vec![None; points.len()]);
    for (width, level) in level.at_each_vector_width() {
        level.project_grid(grid, limits, ANYONE, &mut scratch, &mut out);
        assert_eq!(bits(&out), bits(&singly), "grid, {width}");
        out.fill(None);
        level.project_batch(&points, limits, ANYONE, &mut scratch, &mut out);
        assert_eq!(bits(&out), bits(&singly), "batch, {width}");
    }
    singly.into_iter().flatten().collect()
}

/// Checks that a point's length is the same in any batch, under any limit and at any width.
pub fn assert_lengths_are_stable(
    level: &Level,
    fan: PathFan,
    points: &[NavPoint],
    filter: &NavFilter,
) {
    let whole = lengths(level, fan, points, filter);
    for (width, level) in level.at_each_vector_width() {
        assert_eq!(lengths(&level, fan, points, filter), whole, "{width}");
    }
    for index in (0..points.len()).step_by(1 + points.len() / 12) {
        let limited = fan.with_limit(whole[index]);
        let cut = |&length: &f32| {
            if length <= limited.limit {
                length
            } else {
                f32::INFINITY
            }
        };
        assert_eq!(
            lengths(level, limited, points, filter),
            whole.iter().map(cut).collect::<Vec<_>>()
        );
        assert_eq!(
            lengths(level, fan, &points[index..=index], filter),
            [whole[index]]
        );
    }
}
