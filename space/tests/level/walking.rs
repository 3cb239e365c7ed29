use crate::support::*;
use foeman_core::{Rng, Vec3};
use foeman_space::*;

fn room() -> Level {
    Level::from_tiles([".....", "..#..", "....."]).unwrap()
}

#[test]
fn a_straight_walk_stops_at_a_wall_and_gives_its_normal() {
    let level = room();
    let hit = level.raycast(
        ground(&level, at(0.5, 0.0, 1.5)),
        at(4.5, 9.0, 1.5),
        ANYONE,
        &mut Scratch::new(),
    );
    assert_eq!(
        (hit.end.position, hit.wall_normal),
        (at(2.0, 0.0, 1.5), Some(Vec3::NEG_X))
    );
}

#[test]
fn a_walk_along_a_wall_or_past_a_corner_is_clear_both_ways() {
    let level = room();
    for (a, b) in [
        (at(0.0, 0.0, 1.0), at(5.0, 0.0, 1.0)),
        (Vec3::ZERO, at(5.0, 0.0, 0.0)),
        (at(0.5, 0.0, 2.5), at(2.5, 0.0, 0.5)),
    ] {
        for (from, to) in [(a, b), (b, a)] {
            let hit = level.raycast(ground(&level, from), to, ANYONE, &mut Scratch::new());
            assert_eq!((hit.end.position, hit.wall_normal), (to, None));
        }
    }
}

#[test]
fn a_straight_walk_does_not_reach_the_floor_above() {
    let level = level_of(floors(&[
        [0.0, 0.0, 9.0, 9.0, 0.0],
        [0.0, 0.0, 9.0, 9.0, 3.0],
    ]));
    let (points, mut clear) = (
        [0.0, 3.0].map(|y| ground(&level, at(8.0, y, 8.0))),
        [false, true],
    );
    level.straight_walks(
        ground(&level, at(1.0, 0.0, 1.0)),
        &points,
        ANYONE,
        &mut Scratch::new(),
        &mut clear,
    );
    assert_eq!(clear, [true, false]);
}

#[test]
fn a_body_slides_along_a_wall_and_never_through_it() {
    let (level, mut scratch) = (room(), Scratch::new());
    let mut slide = |from, to| {
        level
            .slide(ground(&level, from), to, ANYONE, &mut scratch)
            .position
    };
    assert!(slide(at(1.0, 0.0, 0.5), at(3.0, 0.0, -1.5)).abs_diff_eq(at(3.0, 0.0, 0.0), 1e-4));
    assert_eq!(
        slide(at(0.5, 0.0, 1.5), at(4.5, 0.0, 1.5)),
        at(2.0, 0.0, 1.5)
    );
}

#[test]
fn a_body_that_follows_exact_paths_always_arrives() {
    let level =
        Level::from_tiles([".#....#.", ".#.##...", "...#..#.", "##.#.##.", "...#...."]).unwrap();
    let (mut rng, mut scratch) = (Rng::new(1), Scratch::new());
    let mut body = level.random_place(0, ANYONE).unwrap();
    for seed in 1..200 {
        let path = search(
            &level,
            PathRequest::new(body, level.random_place(seed, ANYONE).unwrap()),
            ANYONE,
        );
        let stride = rng.range(0.02, 0.6);
        for &corner in path.points() {
            for _ in 0..=(body.position.distance(corner) / stride) as u32 + 1 {
                body = level.slide(
                    body,
                    body.position.move_towards(corner, stride),
                    ANYONE,
                    &mut scratch,
                );
            }
            assert!(
                body.position.abs_diff_eq(corner, 1e-3),
                "stuck at {body:?} short of {corner}"
            );
        }
    }
}

#[test]
fn walls_face_into_the_open_and_distances_keep_to_their_floor() {
    let (level, mut walls) = (room(), Vec::new());
    level.walls(
        at(1.5, 0.0, 1.5),
        0.6,
        ANYONE,
        &mut Scratch::new(),
        &mut walls,
    );
    let found: Vec<_> = walls
        .iter()
        .map(|wall| (wall.start.midpoint(wall.end), wall.normal))
        .collect();
    assert_eq!(found, [(at(2.0, 0.0, 1.5), Vec3::NEG_X)]);

    let level = level_of(floors(&[
        [0.0, 0.0, 5.0, 10.0, 0.0],
        [5.0, 0.0, 5.0, 10.0, 0.0],
        [4.0, 4.0, 2.0, 2.0, 2.5],
    ]));
    let points = [at(5.0, 0.0, 5.0), at(7.0, 0.0, 5.0), at(5.0, 2.5, 5.0)]
        .map(|point| ground(&level, point));
    for (limit, expected) in [
        (f32::INFINITY, [5.0, 3.0, 1.0]),
        (3.0, [f32::INFINITY, 3.0, 1.0]),
    ] {
        let mut distances = [0.0; 3];
        level.wall_distances(&points, limit, ANYONE, &mut Scratch::new(), &mut distances);
        assert_eq!(distances, expected);
    }
}
