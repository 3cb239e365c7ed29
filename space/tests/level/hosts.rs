//! A host that writes only the required methods gets the rest.

use crate::support::*;
use foeman_core::Vec3;
use foeman_space::*;

struct Minimal(Level);

impl Navigation for Minimal {
    fn project(&self, point: Vec3, limits: &Projection, filter: &NavFilter) -> Option<NavPoint> {
        Some(NavPoint::at(
            self.0.project(point, limits, filter)?.position,
        ))
    }

    fn find_path(
        &self,
        request: &PathRequest,
        filter: &NavFilter,
        scratch: &mut Scratch,
        path: &mut Path,
    ) {
        *scratch.host::<u32>() += 1;
        self.0.find_path(request, filter, scratch, path);
    }
}

impl Collision for Minimal {
    fn blocked(&self, ray: &Ray, filter: &RayFilter) -> bool {
        self.0.blocked(ray, filter)
    }
}

#[test]
fn the_default_methods_agree_with_the_built_in_level() {
    let level = Level::from_tiles(["...#.", ".#.#.", "...#."]).unwrap();
    let (host, mut scratch) = (Minimal(level.clone()), Scratch::new());
    let grid = Grid {
        first: at(0.4, 0.0, 0.3),
        spacing: 1.0,
        columns: 6,
        rows: 3,
    };
    let (start, limits) = (
        NavPoint::at(at(0.2, 0.0, 0.5)),
        Projection::new(0.1, 1.0, 1.0),
    );
    let spread = PathFan::new(start, Travel::ToPlace).with_limit(2.5);
    let mut answers = |navigation: &dyn Navigation, collision: &dyn Collision| {
        let (mut projected, mut within) = (vec![None; grid.len()], Vec::new());
        navigation.project_grid(&grid, &limits, ANYONE, &mut scratch, &mut projected);
        navigation.reachable_grid(&grid, &spread, ANYONE, &mut scratch, &mut within);
        let points: Vec<NavPoint> = projected.into_iter().flatten().collect();
        let (mut reachable, mut straight) = (vec![false; points.len()], vec![false; points.len()]);
        navigation.reachable_batch(
            start,
            Travel::FromPlace,
            &points,
            ANYONE,
            &mut scratch,
            &mut reachable,
        );
        navigation.straight_walks(start, &points, ANYONE, &mut scratch, &mut straight);
        let lengths = lengths(navigation, spread, &points, ANYONE);
        let positions: Vec<Vec3> = points
            .iter()
            .chain(&within)
            .map(|point| point.position + Vec3::Y)
            .collect();
        let hidden = fan(collision, start.position + Vec3::Y, &positions);
        (
            positions,
            reachable,
            straight,
            hidden,
            format!("{lengths:.3?}"),
        )
    };
    assert_eq!(answers(&host, &host), answers(&level, &level));
    assert!(*scratch.host::<u32>() > 0);

    let stop = host.slide(
        NavPoint::at(at(2.5, 0.0, 0.5)),
        at(3.2, 0.0, 0.5),
        ANYONE,
        &mut scratch,
    );
    assert_near(stop.position.x, 3.0, 0.02);
    let mut drawn = Vec::new();
    host.random_points(start.position, 1.0, 50, 1, ANYONE, &mut scratch, &mut drawn);
    assert_eq!(
        drawn
            .iter()
            .filter(|point| point.position.distance(start.position) <= 1.001)
            .count(),
        50
    );
}

#[test]
fn a_level_offers_only_what_it_has_the_parts_for() {
    let offers = |navigation: &dyn Navigation, collision: &dyn Collision| {
        let by_navigation =
            [Capability::Paths, Capability::Walls].map(|what| navigation.offers(what));
        (
            by_navigation,
            [Capability::Rays, Capability::Overlaps].map(|what| collision.offers(what)),
        )
    };
    let only_navmesh = level_of(floors(&[[0.0, 0.0, 1.0, 1.0, 0.0]]));
    let only_geometry = Level::new(Some(boxes(&[(Vec3::ZERO, Vec3::ONE)])), vec![]).unwrap();
    assert_eq!(
        offers(&only_navmesh, &only_navmesh),
        ([true; 2], [false; 2])
    );
    assert_eq!(
        offers(&only_geometry, &only_geometry),
        ([false; 2], [true; 2])
    );
    let host = Minimal(only_navmesh);
    assert_eq!(offers(&host, &host), ([true, false], [true, false]));
}
