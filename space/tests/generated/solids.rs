//! Closed solids hold no ground, and open sheets are not mistaken for them.

use crate::shapes::{Block, Shapes, rectangle, scatter};
use crate::trial::{Trial, for_seeds};
use foeman_space::Projection;
use glam::{Quat, Vec2, Vec3, vec3};
use std::f32::consts::TAU;

/// Large enough for the agent to stand in, even when sunk by a metre.
fn roomy_block(t: &mut Trial, foot: Vec3) -> Block {
    let [x, z] = ["spare x", "spare z"].map(|name| 2.0 * t.agent.radius + t.draw(name, 2.0, 5.0));
    let y = t.agent.height + t.draw("spare height", 1.5, 3.0);
    Block::standing(foot, vec3(x, y, z), t.draw("turn", 0.0, TAU))
}

fn assert_no_ground_inside(t: &mut Trial, blocks: &[Block]) {
    let mut shapes = Shapes::floor(12.0, 12.0);
    if t.choose("thick floor", &[false, true]) {
        shapes = Shapes::default();
        shapes.cuboid(vec3(-12.0, -0.5, -12.0), vec3(12.0, 0.0, 12.0));
    }
    shapes.blocks(blocks.iter().copied());
    // The order of a file's triangles must not matter.
    t.rng.shuffle(&mut shapes.triangles);
    let site = t.bake(&shapes);
    let mut ground = site.random_ground(18.0, 500);
    for block in blocks {
        let mut inside = || scatter(&mut t.rng, Vec2::ONE).with_y(t.rng.range(-1.0, 1.0));
        let places = (0..200).map(|_| block.point(inside()));
        ground.extend(places.filter_map(|place| site.project(place, &Projection::DEFAULT)));
    }
    for place in ground {
        // Ground may cut the corner of a step, so the knees are tested and not the feet.
        let holds = |block: &Block| block.depth(place + Vec3::Y * 0.5) > 0.3;
        assert!(!blocks.iter().any(holds), "ground at {place} is in a solid");
    }
    // A baker could pass so far by dropping too much.
    let roofs = blocks.iter().map(|block| block.point(Vec3::Y));
    site.ground(roofs.max_by(|a, b| a.y.total_cmp(&b.y)).unwrap());
    site.ground(vec3(9.5, 0.0, 9.5));
}

#[test]
fn a_box_on_the_floor_holds_no_ground() {
    for_seeds(30, |t| {
        let block = roomy_block(t, Vec3::ZERO);
        assert_no_ground_inside(t, &[block]);
    });
}

#[test]
fn a_tilted_box_holds_no_ground() {
    for_seeds(30, |t| {
        let mut block = roomy_block(t, Vec3::ZERO);
        block.turn *= Quat::from_rotation_x(t.draw("tilt", 2.0, 25.0).to_radians());
        assert_no_ground_inside(t, &[block]);
    });
}

#[test]
fn a_box_sunk_in_the_floor_holds_no_ground() {
    for_seeds(30, |t| {
        let foot = Vec3::NEG_Y * t.draw("sunk by", 0.01, 1.0);
        let block = roomy_block(t, foot);
        assert_no_ground_inside(t, &[block]);
    });
}

#[test]
fn overlapping_boxes_hold_no_ground() {
    for_seeds(30, |t| {
        let blocks = [0.0, -0.5, 1.0].map(|y| {
            let foot = scatter(&mut t.rng, Vec2::splat(2.0)).with_y(y);
            roomy_block(t, foot)
        });
        assert_no_ground_inside(t, &blocks);
    });
}

#[test]
fn stacked_boxes_hold_no_ground() {
    for_seeds(30, |t| {
        let mut foot = Vec3::ZERO;
        let blocks = [(); 3].map(|()| {
            let block = roomy_block(t, foot);
            foot = block.point(Vec3::Y) + scatter(&mut t.rng, Vec2::ONE);
            block
        });
        assert_no_ground_inside(t, &blocks);
    });
}

#[test]
fn storeys_of_single_sided_sheets_all_keep_their_ground() {
    for_seeds(40, |t| {
        let clear = t.agent.height + t.draw("spare height", 0.2, 2.0);
        let has_walls = t.choose("walls", &[false, true]);
        let has_ceilings = t.choose("ceilings", &[false, true]);
        let storeys = 0..t.choose("storeys", &[2, 3, 6]);
        let heights = storeys.map(|storey| storey as f32 * (clear + 0.2));
        let mut shapes = Shapes::default();
        for y in heights.clone() {
            let [a, b, c, d] = rectangle(Vec2::splat(-5.0), Vec2::splat(5.0), y);
            shapes.quad([a, b, c, d]);
            if has_ceilings {
                shapes.quad([d, c, b, a].map(|at| at + Vec3::Y * clear));
            }
            if has_walls {
                for (from, to) in [(b, a), (c, b), (d, c), (a, d)] {
                    shapes.sheet_wall(from, to, clear);
                }
            }
        }
        let site = t.bake(&shapes);
        for y in heights {
            let [from, to] = [(); 2].map(|()| scatter(&mut t.rng, Vec2::splat(2.5)).with_y(y));
            assert!(site.joins(from, to), "the storey at {y} m is cut");
        }
    });
}
