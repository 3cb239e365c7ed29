//! The default methods of [`Navigation`], built from projection and single paths.

use super::{
    Grid, NavFilter, NavHit, NavPoint, Navigation, Path, PathFan, PathRequest, Projection,
};
use crate::Scratch;
use crate::flat::nearest_share;
use foeman_core::Rng;
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::mem;

pub fn with_path<N: Navigation + ?Sized, T>(
    navigation: &N,
    request: &PathRequest,
    filter: &NavFilter,
    scratch: &mut Scratch,
    read: impl FnOnce(&Path) -> T,
) -> T {
    let mut path = mem::take(&mut scratch.fallback.path);
    path.clear();
    navigation.find_path(request, filter, scratch, &mut path);
    let answer = read(&path);
    scratch.fallback.path = path;
    answer
}

pub fn path_length<N: Navigation + ?Sized>(
    navigation: &N,
    fan: &PathFan,
    point: NavPoint,
    filter: &NavFilter,
    scratch: &mut Scratch,
) -> f32 {
    with_path(navigation, &fan.request(point), filter, scratch, |path| {
        let length = path.measure(fan.measure);
        let counts = path.is_complete() && length <= fan.limit;
        if counts { length } else { f32::INFINITY }
    })
}

pub fn reachable_grid<N: Navigation + ?Sized>(
    navigation: &N,
    grid: &Grid,
    fan: &PathFan,
    filter: &NavFilter,
    scratch: &mut Scratch,
    out: &mut Vec<NavPoint>,
) {
    let height = fan.limit.clamp(3.0, 1000.0);
    let limits = Projection::new(0.01, height, height);
    for point in grid.points() {
        if let Some(ground) = navigation.project(point, &limits, filter) {
            let mut length = [f32::INFINITY];
            navigation.path_lengths(fan, &[ground], filter, scratch, &mut length);
            out.extend(length[0].is_finite().then_some(ground));
        }
    }
}

/// A ray along the navmesh, for an implementation that only finds paths.
pub fn raycast<N: Navigation + ?Sized>(
    navigation: &N,
    from: NavPoint,
    to: Vec3,
    filter: &NavFilter,
    scratch: &mut Scratch,
) -> NavHit {
    let step = (to - from.position).with_y(0.0);
    let mut walk = |share: f32| {
        let distance = step.length() * share;
        let limits = Projection::new(0.01, distance + 1.0, distance + 1.0);
        let end = navigation.project(from.position + step * share, &limits, filter)?;
        let is_straight = |path: &Path| {
            path.is_complete() && path.links().is_empty() && path.flat_length() <= distance + 0.02
        };
        let request = PathRequest::new(from, end);
        with_path(navigation, &request, filter, scratch, is_straight).then_some(end)
    };
    if let Some(end) = walk(1.0) {
        let wall_normal = None;
        return NavHit { end, wall_normal };
    }
    let (mut end, mut clear, mut blocked) = (from, 0.0, 1.0);
    for _ in 0..8 {
        let middle = 0.5 * (clear + blocked);
        match walk(middle) {
            Some(reached) => (end, clear) = (reached, middle),
            None => blocked = middle,
        }
    }
    let wall_normal = Some(-step.normalize_or_zero());
    NavHit { end, wall_normal }
}

pub fn random_point<N: Navigation + ?Sized>(
    navigation: &N,
    centre: Vec3,
    radius: f32,
    seed: u64,
    item: u64,
    filter: &NavFilter,
) -> Option<NavPoint> {
    let height = radius.max(3.0);
    let limits = Projection::new(0.001, height, height);
    let mut rng = Rng::for_item(seed, item);
    (0..64).find_map(|_| {
        let offset = in_disc(&mut rng) * radius;
        navigation.project(centre + Vec3::new(offset.x, 0.0, offset.y), &limits, filter)
    })
}

pub fn wall_distance<N: Navigation + ?Sized>(
    navigation: &N,
    point: Vec3,
    limit: f32,
    filter: &NavFilter,
    scratch: &mut Scratch,
) -> f32 {
    let mut walls = mem::take(&mut scratch.fallback.walls);
    walls.clear();
    // A wall counts as on this floor up to a 45° slope plus a step, which bounds its 3D distance.
    navigation.walls(point, 1.5 * limit + 1.0, filter, scratch, &mut walls);
    let distances = walls.iter().filter_map(|wall| {
        let share = nearest_share(wall.start.xz(), wall.end.xz(), point.xz());
        let offset = wall.start.lerp(wall.end, share) - point;
        let distance = offset.xz().length();
        (distance <= limit && offset.y.abs() <= distance + 1.0).then_some(distance)
    });
    let nearest = distances.fold(f32::INFINITY, f32::min);
    scratch.fallback.walls = walls;
    nearest
}

/// Uniform over the disc of radius 1.
fn in_disc(rng: &mut Rng) -> Vec2 {
    loop {
        let point = Vec2::new(rng.unit(), rng.unit()) * 2.0 - 1.0;
        if point.length_squared() < 1.0 {
            return point;
        }
    }
}
