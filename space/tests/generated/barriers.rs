//! What an agent just fits through, and what it just does not.

use crate::route::assert_agent_fits;
use crate::shapes::Shapes;
use crate::trial::{Trial, for_seeds};
use glam::{Vec3, vec3};

const WEST: Vec3 = vec3(-3.5, 0.0, 0.0);
const EAST: Vec3 = vec3(3.5, 0.0, 0.0);
/// Half the width of the floor. A barrier is as wide, so there is no way round.
const SIDE: f32 = 4.0;

fn floor() -> Shapes {
    Shapes::floor(7.0, SIDE)
}

fn doorway(t: &mut Trial, width: f32, height: f32) -> Shapes {
    let (mut shapes, thickness) = (floor(), t.draw("thickness", 0.02, 1.0));
    shapes.cuboid(vec3(0.0, 0.0, -SIDE), vec3(thickness, 4.0, -width / 2.0));
    shapes.cuboid(vec3(0.0, 0.0, SIDE), vec3(thickness, 4.0, width / 2.0));
    shapes.cuboid(
        vec3(0.0, height, -width / 2.0),
        vec3(thickness, 4.0, width / 2.0),
    );
    shapes
}

#[test]
fn a_door_a_little_wider_and_higher_than_the_agent_is_passed() {
    for_seeds(100, |t| {
        let shapes = doorway(t, 2.0 * t.agent.radius + 0.4, t.agent.height + 0.1);
        assert_agent_fits(&shapes, &t.agent, &[[WEST, EAST]]);
        assert!(t.bake(&shapes).joins(WEST, EAST));
    });
}

#[test]
fn a_gap_narrower_than_the_agent_blocks() {
    for_seeds(100, |t| {
        let shapes = doorway(t, 2.0 * t.agent.radius - 0.1, 3.5);
        assert!(!t.bake(&shapes).joins(WEST, EAST));
    });
}

#[test]
fn a_lintel_lower_than_the_agent_blocks() {
    for_seeds(100, |t| {
        let shapes = doorway(t, 6.0, t.agent.height - 0.05);
        assert!(!t.bake(&shapes).joins(WEST, EAST));
    });
}

#[test]
fn a_wall_with_no_thickness_blocks_whichever_way_it_faces() {
    for_seeds(100, |t| {
        let (mut shapes, end) = (floor(), Vec3::Z * t.choose("end", &[-SIDE, SIDE]));
        shapes.sheet_wall(-end, end, t.draw("height", t.agent.climb + 0.05, 3.0));
        assert!(!t.bake(&shapes).joins(WEST, EAST));
    });
}

#[test]
fn a_step_higher_than_the_climb_blocks() {
    for_seeds(100, |t| {
        let (mut shapes, height) = (floor(), t.agent.climb + 0.05);
        shapes.cuboid(vec3(0.0, 0.0, -SIDE), vec3(7.0, height, SIDE));
        assert!(!t.bake(&shapes).joins(WEST, EAST.with_y(height)));
    });
}

#[test]
fn two_stacked_crates_that_together_exceed_the_climb_block() {
    for_seeds(100, |t| {
        let most = t.agent.climb - 0.01;
        let lower = t.draw("lower crate", 0.1, most);
        let height = lower + t.draw("upper crate", t.agent.climb + 0.05 - lower, most);
        let mut shapes = floor();
        shapes.cuboid(vec3(0.0, 0.0, -SIDE), vec3(7.0, lower, SIDE));
        shapes.cuboid(vec3(0.0, lower, -SIDE), vec3(7.0, height, SIDE));
        assert!(!t.bake(&shapes).joins(WEST, EAST.with_y(height)));
    });
}
