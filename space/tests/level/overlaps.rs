use crate::support::*;
use foeman_core::Vec3;
use foeman_space::*;
use std::f32::consts::FRAC_PI_4;

const BALL: Shape = Shape::Sphere { radius: 0.5 };
const PILL: Shape = Shape::Capsule {
    radius: 0.5,
    height: 3.0,
};
const DIAMOND: Shape = Shape::Box {
    half_size: Vec3::splat(0.5),
    yaw: FRAC_PI_4,
};

/// Checks that `shape` stops touching when it is moved `gap` from `start` along `way`.
#[track_caller]
fn assert_parts_at(level: &Level, shape: Shape, start: Vec3, way: Vec3, gap: f32) {
    let (centres, mut out) = (
        [gap - 0.01, gap + 0.01].map(|gap| start + way.normalize() * gap),
        [false, true],
    );
    level.overlaps_batch(
        &shape,
        &centres,
        &RayFilter::ALL,
        &mut Scratch::new(),
        &mut out,
    );
    assert_eq!(out, [true, false], "{shape:?} along {way}");
}

#[test]
fn each_shape_touches_the_faces_edges_and_corners_of_a_block() {
    let as_triangles = Level::new(
        Some(boxes(&[(Vec3::splat(-5.0), Vec3::splat(5.0))])),
        vec![],
    )
    .unwrap();
    let mut as_obstacle = Level::new(Some(Geometry::default()), vec![]).unwrap();
    as_obstacle
        .add_obstacle(Obstacle::new(
            Shape::Box {
                half_size: Vec3::splat(5.0),
                yaw: 0.0,
            },
            Vec3::ZERO,
        ))
        .unwrap();
    for level in [&as_triangles, &as_obstacle] {
        for (shape, above, beside, off_edge) in [
            (BALL, 0.5, 0.5, 0.5),
            (PILL, 1.5, 0.5, 0.5),
            (DIAMOND, 0.5, 0.5f32.sqrt(), 0.5),
        ] {
            assert_parts_at(level, shape, at(1.0, 5.0, 3.0), Vec3::Y, above);
            assert_parts_at(level, shape, at(5.0, 1.0, 3.0), Vec3::X, beside);
            assert_parts_at(level, shape, at(5.0, 1.0, 5.0), at(1.0, 0.0, 1.0), off_edge);
        }
        assert_parts_at(level, BALL, Vec3::splat(5.0), Vec3::ONE, 0.5);
        assert!(level.overlaps(&PILL, at(1.0, 5.0, 3.0), &RayFilter::ALL));
        assert!(!level.overlaps(&PILL, at(1.0, 5.0, 3.0), &RayFilter::new(Layers::NONE, &[])));
    }
}

#[test]
fn round_obstacles_touch_by_their_radius() {
    let mut level = Level::new(Some(Geometry::default()), vec![]).unwrap();
    level.add_obstacle(Obstacle::new(PILL, Vec3::ZERO)).unwrap();
    assert_parts_at(&level, BALL, Vec3::Y, Vec3::ONE, 1.0);
    assert_parts_at(&level, PILL, Vec3::ZERO, Vec3::Y, 3.0);
    assert_parts_at(&level, DIAMOND, Vec3::ZERO, at(1.0, 0.0, 1.0), 1.0);
}

#[test]
fn a_box_turns_as_a_rotation_about_y_does() {
    let mut level = Level::new(Some(Geometry::default()), vec![]).unwrap();
    level
        .add_obstacle(Obstacle::new(
            Shape::Box {
                half_size: at(3.0, 1.0, 0.1),
                yaw: 0.5,
            },
            Vec3::ZERO,
        ))
        .unwrap();
    let tip = foeman_core::glam::Quat::from_rotation_y(0.5) * at(2.9, 0.0, 0.0);
    let is_under = |point: Vec3| blocked(&level, point + Vec3::Y * 5.0, point - Vec3::Y * 5.0);
    assert_eq!((is_under(tip), is_under(tip.with_z(-tip.z))), (true, false));
}
