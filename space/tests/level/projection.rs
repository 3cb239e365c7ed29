use crate::support::*;
use foeman_core::Rng;
use foeman_space::*;

#[test]
fn a_jumping_actor_lands_on_the_floor_below() {
    let level = level_of(floors(&[
        [0.0, 0.0, 10.0, 10.0, 0.0],
        [0.0, 0.0, 10.0, 10.0, 2.5],
    ]));
    let (lower, upper) = (
        ground(&level, at(5.0, 1.5, 5.0)),
        ground(&level, at(5.0, 2.4, 5.0)),
    );
    assert_eq!(
        (lower.position, upper.position),
        (at(5.0, 0.0, 5.0), at(5.0, 2.5, 5.0))
    );
    assert!(!level.reachable(lower, upper, ANYONE, &mut Scratch::new()));
}

#[test]
fn each_limit_holds_by_itself() {
    let level = level_of(floors(&[[0.0, 0.0, 10.0, 10.0, 0.0]]));
    let project = |x, y, z| {
        level
            .project(at(x, y, z), &Projection::DEFAULT, ANYONE)
            .map(|point| point.position)
    };
    assert_eq!(project(-0.5, 3.0, 5.0), Some(at(0.0, 0.0, 5.0)));
    assert_eq!(project(-0.3, -1.0, -0.3), Some(at(0.0, 0.0, 0.0)));
    let beyond = [
        project(-0.51, 0.0, 5.0),
        project(-0.4, 0.0, -0.4),
        project(5.0, 3.01, 5.0),
        project(5.0, -1.01, 5.0),
    ];
    assert_eq!(beyond, [None; 4]);
    let endless = Projection::new(f32::INFINITY, f32::INFINITY, f32::INFINITY);
    assert_eq!(
        level
            .project(at(900.0, 900.0, 5.0), &endless, ANYONE)
            .unwrap()
            .position,
        at(10.0, 0.0, 5.0)
    );
    assert_eq!(
        level.project(
            at(5.0, 0.0, 5.0),
            &Projection::new(f32::NAN, 1.0, 1.0),
            ANYONE
        ),
        None
    );
}

#[test]
fn a_point_over_a_slope_drops_straight_down() {
    let vertices = [0.0, 1.0, 2.0]
        .into_iter()
        .flat_map(|x| [at(x, 2.0 * x, 0.0), at(x, 2.0 * x, 4.0)]);
    let level = level_of(NavMeshDef::new(vertices, [[0, 2, 3, 1], [2, 4, 5, 3]]));
    assert_eq!(
        ground(&level, at(0.75, 4.0, 2.0)).position,
        at(0.75, 1.5, 2.0)
    );
}

#[test]
fn grids_batches_and_single_points_give_the_same_bits_at_every_vector_width() {
    let (mut rng, mut found) = (Rng::new(1), 0);
    for _ in 0..40 {
        let corners: Vec<_> = (0..60)
            .map(|_| scatter(&mut rng, at(-15.0, -2.0, -15.0), at(15.0, 2.0, 15.0)))
            .collect();
        let level = level_of(NavMeshDef::new(
            corners,
            (0..20).map(|index| 3 * index..3 * index + 3),
        ));
        let grid = Grid {
            first: scatter(&mut rng, at(-20.0, -2.0, -20.0), at(-5.0, 2.0, -5.0)),
            spacing: rng.range(0.2, 1.5),
            columns: 1 + rng.below(40) as u32,
            rows: 1 + rng.below(40) as u32,
        };
        let limits = Projection::new(
            rng.range(0.0, 2.0),
            rng.range(0.0, 2.0),
            rng.range(0.0, 3.0),
        );
        found += assert_projections_agree(&level, &grid, &limits).len();
    }
    assert!(found > 2000);
}

#[test]
fn projection_finds_the_nearest_of_scattered_floors() {
    let mut rng = Rng::new(2);
    let mut rectangle = |_| {
        [
            rng.range(0.0, 30.0),
            rng.range(0.0, 30.0),
            rng.range(0.5, 5.0),
            rng.range(0.5, 5.0),
            rng.range(0.0, 6.0),
        ]
    };
    let rectangles: Vec<_> = (0..80).map(&mut rectangle).collect();
    let (level, limits) = (
        level_of(floors(&rectangles)),
        Projection::new(1.0, 2.0, 2.0),
    );
    for _ in 0..2000 {
        let point = scatter(&mut rng, at(0.0, 0.0, 0.0), at(35.0, 6.0, 35.0));
        let gaps =
            |to: foeman_core::Vec3| ((to - point).with_y(0.0).length(), (to - point).y.abs());
        let nearest = rectangles.iter().map(|&[x, z, width, depth, y]| {
            gaps(point.clamp(at(x, y, z), at(x + width, y, z + depth)))
        });
        let expected = nearest
            .filter(|gap| gap.0 <= 1.0 && gap.1 <= 2.0)
            .map(|gap| gap.0 + gap.1)
            .fold(f32::INFINITY, f32::min);
        let found = level
            .project(point, &limits, ANYONE)
            .map(|found| gaps(found.position));
        assert_near(
            found.map_or(f32::INFINITY, |gap| gap.0 + gap.1),
            expected,
            1e-3,
        );
    }
}
