//! How closely baked ground follows the triangles.

use crate::shapes::{Block, Flight, Shapes, plots, rectangle, scatter};
use crate::trial::{Site, Trial, for_seeds};
use foeman_space::{Collision, Projection, Ray, RayFilter};
use glam::{Vec2, Vec3, vec2, vec3};
use std::f32::consts::TAU;

/// Random ground, and the ground that each of `places` projects to.
fn samples(site: &Site, radius: f32, places: impl Iterator<Item = Vec3>) -> Vec<Vec3> {
    let project = |place| {
        let found = site.project(place, &Projection::DEFAULT);
        found.unwrap_or_else(|| panic!("there is no ground at {place}"))
    };
    places
        .map(project)
        .chain(site.random_ground(radius, 1000))
        .collect()
}

/// Checks the floor and the tops of `blocks`, except within 0.3 m of their outlines.
fn assert_flat_ground_is_close(t: &mut Trial, blocks: &[Block]) {
    let mut shapes = Shapes::floor(12.0, 12.0);
    shapes.blocks(blocks.iter().copied());
    let site = t.bake(&shapes);
    let places = (0..1000).map(|_| scatter(&mut t.rng, Vec2::splat(9.5)));
    let clearance = t.agent.radius + 0.3;
    let is_open = |&at: &Vec3| {
        blocks
            .iter()
            .all(|block| block.flat_distance(at) > clearance)
    };
    for at in samples(&site, 18.0, places.filter(is_open)) {
        if blocks
            .iter()
            .all(|block| block.flat_distance(at).abs() >= 0.3)
        {
            let below = blocks.iter().find(|block| block.flat_distance(at) < 0.0);
            let y = below.map_or(0.0, |block| block.point(Vec3::Y).y);
            assert!(
                (at.y - y).abs() <= 0.05,
                "ground at {at} should be at {y} m"
            );
        }
    }
}

#[test]
fn ground_lies_within_5_cm_of_a_flat_floor() {
    for_seeds(30, |t| {
        // Something lower keeps the floor from being where the cells start.
        let foot = vec3(30.0, -t.draw("lowest point", 0.0, 2.0), 0.0);
        assert_flat_ground_is_close(t, &[Block::standing(foot, Vec3::splat(0.1), 0.0)]);
    });
}

#[test]
fn ground_lies_within_5_cm_of_a_floor_beside_kerbs_low_crates_and_stairs() {
    for_seeds(60, |t| {
        let mut blocks = Vec::new();
        for foot in plots(7.0) {
            let rng = &mut t.rng;
            let (width, depth) = (rng.range(0.3, 4.5), rng.range(0.3, 4.5));
            if rng.chance(0.7) {
                let height = [rng.range(0.06, 0.2), rng.range(0.2, 1.0)][rng.below(2)];
                let size = vec3(width, height, depth);
                blocks.push(Block::standing(foot, size, rng.range(0.0, TAU)));
            } else {
                let flight = Flight {
                    foot,
                    width: width.max(1.0),
                    steps: 7,
                    rise: rng.range(0.15, 0.2),
                    run: rng.range(0.25, 0.32),
                    thickness: f32::INFINITY,
                };
                blocks.extend(flight.treads());
            }
        }
        assert_flat_ground_is_close(t, &blocks);
    });
}

#[test]
fn ground_lies_within_25_cm_of_rolling_terrain() {
    for_seeds(12, |t| {
        let (half, spacing) = (
            t.choose("half side", &[20, 40, 80]),
            t.choose("spacing", &[1, 2]),
        );
        // Two waves along two axes add up to no more than the agent's slope.
        let steepest = t
            .draw("degrees", 15.0, t.agent.slope - 2.0)
            .to_radians()
            .tan();
        let waves = [t.draw("bumps", 8.0, 20.0), t.draw("hills", 30.0, 100.0)]
            .map(|length| (TAU / length, t.rng.range(0.0, TAU)));
        let lifted = |at: Vec3| {
            let wave = |(k, phase): (f32, f32)| (k * at.x + phase).sin() * (k * at.z).cos() / k;
            at.with_y((wave(waves[0]) + wave(waves[1])) * steepest / 8f32.sqrt())
        };
        let (mut shapes, lines) = (Shapes::default(), (-half..half).step_by(spacing));
        for x in lines.clone() {
            for corner in lines.clone().map(|z| vec2(x as f32, z as f32)) {
                shapes.quad(rectangle(corner, corner + spacing as f32, 0.0).map(lifted));
            }
        }
        let (site, half) = (t.bake(&shapes), half as f32);
        let places = (0..1000).map(|_| lifted(scatter(&mut t.rng, Vec2::splat(half - 3.0))));
        for at in samples(&site, half - 1.0, places) {
            let [above, below] = [0.25, -0.25].map(|y| site.frame.world(at + Vec3::Y * y));
            let is_close = site.level.blocked(&Ray::new(above, below), &RayFilter::ALL);
            assert!(is_close, "ground at {at} should be near {}", lifted(at));
        }
    });
}
