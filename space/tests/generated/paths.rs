//! The shape of paths on baked ground.

use crate::shapes::{Block, Shapes, scatter};
use crate::trial::{ANYONE, for_seeds};
use foeman_space::Navigation;
use glam::{Vec2, Vec3, vec3};
use std::f32::consts::TAU;

#[test]
fn a_path_keeps_nearly_the_agents_radius_from_walls() {
    for_seeds(40, |t| {
        let (mut shapes, mut walls, rng) = (Shapes::floor(17.0, 17.0), Vec::new(), &mut t.rng);
        for thickness in [0.0, 0.1, 0.3, 1.5].repeat(4) {
            let (foot, length) = (scatter(rng, Vec2::splat(9.0)), rng.range(0.2, 7.0));
            let wall = Block::standing(foot, vec3(length, 3.0, thickness), rng.range(0.0, TAU));
            if thickness == 0.0 {
                let [from, to] = [-1.0, 1.0].map(|x| wall.point(vec3(x, -1.0, 0.0)));
                shapes.sheet_wall(from, to, 3.0);
            } else {
                shapes.blocks([wall]);
            }
            walls.push(wall);
        }
        let site = t.bake(&shapes);
        let assert_clear = |at: Vec3| {
            let gaps = walls.iter().map(|wall| wall.flat_distance(at));
            let gap = gaps.fold(f32::INFINITY, f32::min);
            assert!(gap >= t.agent.radius - 0.2, "{at} is {gap} m from a wall");
        };
        let place = |seed| site.level.random_place(seed, ANYONE).unwrap();
        for pair in 0..20 {
            let path = site.path(place(2 * pair), place(2 * pair + 1));
            for &[from, to] in site.corners(&path).array_windows() {
                let steps = (from.distance(to) / 0.04).ceil().max(1.0);
                (0..=steps as u32)
                    .for_each(|step| assert_clear(from.lerp(to, step as f32 / steps)));
            }
        }
    });
}

#[test]
fn a_path_over_a_wide_open_floor_is_a_straight_line() {
    for_seeds(8, |t| {
        let site = t.bake(&Shapes::floor(50.0, 50.0));
        for _ in 0..100 {
            let [from, to] = [(); 2].map(|()| site.ground(scatter(&mut t.rng, Vec2::splat(47.5))));
            let corners = site.corners(&site.path(from, to));
            assert_eq!(corners.len(), 2, "{corners:?}");
        }
    });
}
