//! What an agent just fits through, and what it just does not.

use crate::route::assert_agent_fits;
use crate::shapes::Shapes;
use crate::trial::{Trial, for_seeds};
use foeman_space::FindingKind;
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

/// Each with its place. Those on top of a wall are left out.
fn near_misses(t: &Trial, shapes: &Shapes) -> Vec<(FindingKind, Vec3)> {
    let findings = t.bake(shapes).level.survey().into_iter();
    let misses = findings.filter(|finding| !matches!(finding.kind, FindingKind::Island { .. }));
    misses
        .map(|miss| (miss.kind, t.frame.local(miss.at)))
        .filter(|(_, at)| at.y < 2.0)
        .collect()
}

#[test]
fn a_door_that_just_fails_is_reported_and_a_slit_is_not() {
    for_seeds(60, |t| {
        let (width, height) = (2.0 * t.agent.radius, t.agent.height);
        let choices = [(0.92 * width, 3.5), (width + 0.6, height - 0.1)];
        let (wide, high) = t.choose("door", &choices);
        let door = doorway(t, wide, high);
        let misses = near_misses(t, &door);
        let is_at_door = |(kind, at): &(_, Vec3)| *kind == FindingKind::Gap && at.z.abs() < wide;
        assert!(
            !misses.is_empty() && misses.iter().all(is_at_door),
            "{misses:?}"
        );
        let slit = doorway(t, 0.4 * width, 3.5);
        assert_eq!(near_misses(t, &slit), []);
    });
}

#[test]
fn a_step_that_just_fails_is_reported() {
    for_seeds(40, |t| {
        let (mut shapes, height) = (floor(), t.agent.climb + t.draw("excess", 0.02, 0.2));
        shapes.cuboid(vec3(0.0, 0.0, -SIDE), vec3(7.0, height, SIDE));
        let misses = near_misses(t, &shapes);
        let is_at_step = |(kind, at): &(_, Vec3)| {
            matches!(kind, FindingKind::Step { rise } if (rise - height).abs() < 0.02)
                && at.x.abs() < 0.3
        };
        assert!(
            !misses.is_empty() && misses.iter().all(is_at_step),
            "{misses:?}"
        );
    });
}
