use crate::support::*;
use foeman_core::glam::DMat3;
use foeman_core::{Rng, Vec3};
use foeman_space::*;

#[test]
fn rays_between_whole_number_corners_agree_both_ways_and_at_every_vector_width() {
    let level = Level::from_tiles([".#...#", "#..#..", "..#...", ".....#", "#..#.."]).unwrap();
    let corners: Vec<Vec3> = (0..7 * 6 * 3)
        .map(|n| at((n % 7) as f32, [0.0, 1.0, 3.0][n / 42], (n / 7 % 6) as f32))
        .collect();
    for &origin in &corners {
        let singly: Vec<bool> = corners
            .iter()
            .map(|&end| blocked(&level, origin, end))
            .collect();
        for (width, level) in level.at_each_vector_width() {
            assert_eq!(
                fan(&level, origin, &corners),
                singly,
                "{width}, from {origin}"
            );
            assert!(
                corners
                    .iter()
                    .map(|&end| blocked(&level, end, origin))
                    .eq(singly.iter().copied()),
                "{width}, to {origin}"
            );
        }
    }
    assert!(
        blocked(&level, at(0.5, 1.0, 0.5), at(1.5, 1.0, 1.5)),
        "nothing slips between walls that meet at a corner"
    );
    assert!(
        !blocked(&level, at(1.5, 1.0, 3.5), at(4.5, 0.0, 3.5)),
        "an end on the floor is in view"
    );
}

/// Solves for where the ray meets the triangle's plane.
fn plainly_blocks(triangle: [Vec3; 3], from: Vec3, to: Vec3) -> bool {
    let ([a, b, c], from, to) = (
        triangle.map(|corner| corner.as_dvec3()),
        from.as_dvec3(),
        to.as_dvec3(),
    );
    let [u, v, share] =
        (DMat3::from_cols(b - a, c - a, from - to).inverse() * (from - a)).to_array();
    u >= 0.0 && v >= 0.0 && u + v <= 1.0 && share > 0.0 && share < 1.0
}

#[test]
fn rays_and_fans_match_a_test_of_every_triangle() {
    let (mut rng, mut seen) = (Rng::new(1), [0; 2]);
    for offset in [Vec3::ZERO, at(5000.0, 100.0, -9000.0)] {
        let mut near = |centre: Vec3, reach: f32| scatter(&mut rng, centre - reach, centre + reach);
        let mut corners = Vec::new();
        for index in 0..600 {
            let centre = near(offset, 20.0);
            corners.extend([(); 3].map(|()| near(centre, [0.3, 2.0, 6.0][index % 3])));
        }
        let geometry = Geometry::new(
            corners,
            (0..600).map(|index| [0, 1, 2].map(|corner| 3 * index + corner)),
        )
        .unwrap();
        let level = Level::new(Some(geometry.clone()), vec![]).unwrap();
        for count in [1, 3, 16, 17, 100, 300] {
            let (origin, ends) = (
                near(offset, 20.0),
                (0..count).map(|_| near(offset, 20.0)).collect::<Vec<_>>(),
            );
            let plain = |&end: &Vec3| {
                geometry
                    .triangles()
                    .any(|(triangle, _)| plainly_blocks(triangle, origin, end))
            };
            let expected: Vec<bool> = ends.iter().map(plain).collect();
            expected
                .iter()
                .for_each(|&blocked| seen[usize::from(blocked)] += 1);
            let (rays, mut batch) = (
                ends.iter()
                    .map(|&end| Ray::new(end, origin))
                    .collect::<Vec<_>>(),
                vec![false; count],
            );
            for (width, level) in level.at_each_vector_width() {
                level.blocked_batch(&rays, &RayFilter::ALL, &mut Scratch::new(), &mut batch);
                assert_eq!(
                    (&fan(&level, origin, &ends), &batch),
                    (&expected, &expected),
                    "{width}"
                );
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 100));
}

#[test]
fn layers_choose_what_blocks() {
    let glass = Layers::single(5).unwrap();
    let mut geometry = boxes(&[(at(1.0, -1.0, -1.0), at(1.1, 1.0, 1.0))]).on_layers(glass);
    geometry
        .append(&boxes(&[(at(3.0, -1.0, -1.0), at(3.1, 1.0, 1.0))]))
        .unwrap();
    let level = Level::new(Some(geometry), vec![]).unwrap();
    let ends = [0.5, 2.0, 4.0].map(|x| at(x, 0.0, 0.0));
    for (layers, expected) in [
        (glass, [false, true, true]),
        (Layers::LEVEL, [false, false, true]),
        (Layers::NONE, [false; 3]),
    ] {
        let (filter, mut out) = (RayFilter::new(layers, &[]), [true; 3]);
        level.blocked_fan(Vec3::ZERO, &ends, &filter, &mut Scratch::new(), &mut out);
        assert_eq!(
            (
                out,
                ends.map(|end| level.blocked(&Ray::new(Vec3::ZERO, end), &filter))
            ),
            (expected, expected)
        );
    }
    assert_near(
        level
            .first_hit(&Ray::new(Vec3::ZERO, ends[2]), &RayFilter::ALL)
            .unwrap(),
        0.25,
        1e-4,
    );
}

#[test]
fn a_ray_with_no_sensible_end_is_blocked_and_spoils_no_other() {
    let level = Level::from_tiles([".."]).unwrap();
    let ends = [
        Vec3::ONE,
        Vec3::NAN,
        Vec3::INFINITY,
        Vec3::splat(1e30),
        Vec3::splat(1e8),
        Vec3::Y,
    ];
    let expected = [false, true, true, true, false, false];
    assert_eq!(fan(&level, Vec3::Y, &ends), expected);
    assert_eq!(ends.map(|end| blocked(&level, end, Vec3::Y)), expected);
    assert_eq!(fan(&level, Vec3::NAN, &ends), [true; 6]);
}

#[test]
fn a_heap_of_identical_or_ever_smaller_triangles_is_searched_to_the_bottom() {
    let wall = |x: f32| [at(x, -1.0, -1.0), at(x, 2.0, -1.0), at(x, -1.0, 2.0)];
    let places = (0..4000).map(|index| {
        if index % 2 == 0 {
            1.0
        } else {
            9e5 * 0.98f32.powi(index / 2)
        }
    });
    let geometry = Geometry::new(
        places.flat_map(wall),
        (0..4000).map(|index| [3 * index, 3 * index + 1, 3 * index + 2]),
    );
    let level = Level::new(Some(geometry.unwrap()), vec![]).unwrap();
    let (start, ends) = (
        at(-1.0, 1.0, 1.0),
        [at(1e6, 1.0, 1.0), at(1e6, 1.5, 1.0), at(2.0, -1.0, 0.0)],
    );
    assert_eq!(fan(&level, start, &ends), [false, false, true]);
    assert!(!blocked(&level, start, ends[0]));
}
