use crate::support::*;
use foeman_core::Vec3;
use foeman_space::*;

#[test]
fn complete_partial_and_unreachable_paths_are_told_apart() {
    let level = Level::from_tiles(["...#..", "...#.."]).unwrap();
    let (start, beyond) = (at(0.5, 0.0, 0.5), at(5.0, 0.0, 1.5));
    assert_eq!(
        search(&level, between(start, at(2.5, 0.0, 0.5)), ANYONE).status(),
        PathStatus::Complete
    );
    let refused = search(&level, between(start, beyond), ANYONE);
    assert_eq!(
        (refused.status(), refused.points().len()),
        (PathStatus::Unreachable, 0)
    );
    for goal in [beyond, at(500.0, 0.0, 1.5)] {
        let partial = search(&level, between(start, goal).with_partial(true), ANYONE);
        assert_eq!(partial.status(), PathStatus::Partial);
        assert_eq!(partial.points(), [start, at(3.0, 0.0, 1.5)]);
    }
}

#[test]
fn a_path_to_where_one_stands_has_a_start_and_an_end() {
    let level = Level::from_tiles([".."]).unwrap();
    let path = search(&level, between(Vec3::X, Vec3::X), ANYONE);
    assert!(path.is_complete());
    assert_eq!(path.points(), [Vec3::X; 2]);
}

#[test]
fn a_path_of_ten_thousand_corners_is_found_whole() {
    let walls = ["##.", ".##"];
    let rows = (0..10_001).map(|row| {
        if row % 2 == 0 {
            "..."
        } else {
            walls[row / 2 % 2]
        }
    });
    let level = Level::from_tiles(rows).unwrap();
    let request = between(at(0.5, 0.0, 0.5), at(1.5, 0.0, 10_000.5));
    for kind in [Search::Exact, Search::Quick] {
        let path = search(&level, request.with_search(kind), ANYONE);
        assert_eq!(
            (path.status(), path.points().len()),
            (PathStatus::Complete, 10_002)
        );
    }
}

#[test]
fn corners_of_stacked_floors_are_not_confused() {
    // A ground floor, a ramp, and an upper floor that runs back over the ground floor's corners.
    let mut def = floors(&[
        [0.0, 0.0, 10.0, 2.0, 0.0],
        [0.0, 0.0, 10.0, 2.0, 4.0],
        [0.0, 12.0, 10.0, 2.0, 2.0],
    ]);
    for (x, y) in [(8.0, 0.0), (0.0, 4.0)] {
        let first = def.vertices.len() as u32;
        def.vertices.extend([
            at(x, y, 2.0),
            at(x + 2.0, y, 2.0),
            at(x + 2.0, 2.0, 12.0),
            at(x, 2.0, 12.0),
        ]);
        def.polygons.push(PolygonDef::new(first..first + 4));
    }
    let level = level_of(def);
    let request = between(at(2.0, 0.0, 1.0), at(8.0, 4.0, 1.0));
    let path = search(&level, request, ANYONE);
    let corners = [
        at(8.0, 0.0, 2.0),
        at(8.0, 2.0, 12.0),
        at(2.0, 2.0, 12.0),
        at(2.0, 4.0, 2.0),
    ];
    assert_eq!(path.points()[1..5], corners);
    let expected = 26.0 + 2.0 * 37f32.sqrt();
    assert_near(path.flat_length(), expected, 1e-4);
    assert_near(path.length(), expected - 20.0 + 2.0 * 104f32.sqrt(), 1e-4);
    let fan = PathFan::new(request.from, Travel::FromPlace);
    assert_near(
        lengths(&level, fan, &[request.to], ANYONE)[0],
        expected,
        1e-4,
    );

    let grid = Grid {
        first: at(5.0, 0.0, 1.0),
        spacing: 12.0,
        columns: 1,
        rows: 2,
    };
    let heights = |limit| {
        let mut found = Vec::new();
        level.reachable_grid(
            &grid,
            &fan.with_limit(limit),
            ANYONE,
            &mut Scratch::new(),
            &mut found,
        );
        found
            .iter()
            .map(|point| point.position.y)
            .collect::<Vec<_>>()
    };
    assert_eq!(heights(10.0), [0.0]);
    assert_eq!(heights(25.0), [0.0, 2.0]);
    assert_eq!(heights(f32::INFINITY), [0.0, 4.0, 2.0]);
}

#[test]
fn grid_points_on_shared_edges_are_reached_once() {
    let level = level_of(floors(&[
        [0.0, 0.0, 2.0, 2.0, 0.0],
        [2.0, 0.0, 2.0, 2.0, 0.0],
    ]));
    let grid = Grid {
        first: at(-1.0, 0.0, -1.0),
        spacing: 1.0,
        columns: 7,
        rows: 5,
    };
    let (fan, mut found) = (
        PathFan::new(NavPoint::at(Vec3::ZERO), Travel::FromPlace),
        Vec::new(),
    );
    level.reachable_grid(&grid, &fan, ANYONE, &mut Scratch::new(), &mut found);
    assert_eq!(found.len(), 15);
}

#[test]
fn a_handle_from_another_level_is_looked_up_again() {
    let level = Level::from_tiles([".#.", "..."]).unwrap();
    let (start, goal) = (at(0.5, 0.0, 0.5), at(2.5, 0.0, 0.5));
    let expected = search(&level, between(start, goal), ANYONE);
    for stale in [
        ground(&level, goal).polygon,
        PolygonId::from_bits(999),
        PolygonId::from_bits(7 << 32),
    ] {
        let request = PathRequest::new(NavPoint::new(start, stale), NavPoint::at(goal));
        assert_eq!(search(&level, request, ANYONE), expected);
    }
}

#[test]
fn numbers_that_make_no_sense_find_nothing() {
    let level = Level::from_tiles([".#.", "..."]).unwrap();
    let (good, mut scratch) = (ground(&level, at(0.5, 0.0, 0.5)), Scratch::new());
    for bad in [f32::NAN, f32::INFINITY, -1e30] {
        for position in [at(bad, 0.0, 0.5), at(0.5, bad, 0.5)] {
            let point = NavPoint::new(position, good.polygon);
            assert_eq!(level.project(position, &Projection::DEFAULT, ANYONE), None);
            for request in [PathRequest::new(good, point), PathRequest::new(point, good)] {
                assert_eq!(
                    search(&level, request.with_partial(true), ANYONE).status(),
                    PathStatus::Unreachable
                );
            }
            let fan = PathFan::new(good, Travel::FromPlace);
            assert_eq!(
                lengths(&level, fan, &[point, good], ANYONE),
                [f32::INFINITY, 0.0]
            );
            assert_eq!(level.slide(good, position, ANYONE, &mut scratch), good);
            assert!(
                level
                    .raycast(good, position, ANYONE, &mut scratch)
                    .wall_normal
                    .is_some()
            );
            let grid = Grid {
                first: position,
                spacing: 1.0,
                columns: 3,
                rows: 3,
            };
            assert!(assert_projections_agree(&level, &grid, &Projection::DEFAULT).is_empty());
            let mut found = Vec::new();
            level.reachable_grid(&grid, &fan, ANYONE, &mut scratch, &mut found);
            level.random_points(position, 5.0, 10, 1, ANYONE, &mut scratch, &mut found);
            assert_eq!(found, []);
        }
    }
}
