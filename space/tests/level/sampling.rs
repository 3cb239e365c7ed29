use crate::support::*;
use foeman_core::Vec3;
use foeman_space::*;

fn draw(level: &Level, centre: Vec3, radius: f32, count: usize) -> Vec<Vec3> {
    let mut points = Vec::new();
    level.random_points(
        centre,
        radius,
        count,
        7,
        ANYONE,
        &mut Scratch::new(),
        &mut points,
    );
    points.iter().map(|point| point.position).collect()
}

fn share(points: &[Vec3], test: impl Fn(Vec3) -> bool) -> f32 {
    points.iter().filter(|&&point| test(point)).count() as f32 / points.len() as f32
}

#[test]
fn ten_thousand_points_within_a_metre_on_one_huge_polygon_all_succeed() {
    let (level, centre) = (
        level_of(floors(&[[0.0, 0.0, 100.0, 100.0, 0.0]])),
        at(30.0, 0.0, 70.0),
    );
    let points = draw(&level, centre, 1.0, 10_000);
    assert_eq!(points.len(), 10_000);
    assert_eq!(share(&points, |point| point.distance(centre) <= 1.0), 1.0);
    assert_near(
        share(&points, |point| point.distance(centre) <= 0.5),
        0.25,
        0.02,
    );
    assert_near(
        share(&points, |point| point.x > centre.x && point.z > centre.z),
        0.25,
        0.02,
    );
    assert_eq!(draw(&level, centre, 1.0, 10), points[..10]);
    assert_eq!(draw(&level, centre, 0.0, 2), [centre; 2]);
}

#[test]
fn points_fall_on_polygons_by_their_area() {
    let level = level_of(floors(&[
        [0.0, 0.0, 1.0, 4.0, 0.0],
        [1.0, 0.0, 9.0, 4.0, 0.0],
        [0.0, 0.0, 5.0, 4.0, 50.0],
    ]));
    let places: Vec<_> = (0..10_000)
        .map(|seed| level.random_place(seed, ANYONE).unwrap().position)
        .collect();
    for points in [draw(&level, Vec3::ZERO, 20.0, 10_000), places] {
        assert_near(share(&points, |point| point.x < 1.0), 0.1, 0.015);
        assert_near(
            share(&points, |point| point.x > 5.5 && point.z < 1.0),
            0.1125,
            0.015,
        );
        assert_eq!(
            share(&points, |point| point.y == 0.0),
            1.0,
            "the upper floor is too far, and the smaller piece"
        );
    }
    assert_eq!(draw(&level, at(40.0, 0.0, 0.0), 5.0, 10), []);
}
