//! Stairs, ramps and towers.

use crate::route::{assert_agent_fits, legs};
use crate::shapes::{Block, Flight, Shapes, rectangle};
use crate::trial::{Trial, for_seeds, for_seeds_and};
use glam::{Vec3, vec2, vec3};
use std::f32::consts::TAU;

/// Every place on the route can be reached from the first.
fn assert_walkable(t: &Trial, shapes: &Shapes, route: &[Vec3]) {
    assert_agent_fits(shapes, &t.agent, &legs(route));
    let site = t.bake(shapes);
    for &place in &route[1..] {
        assert!(site.joins(route[0], place), "{place} is cut off");
    }
}

/// A floor that ends at the origin and a platform that starts at `head`, with a place on each.
fn two_floors(width: f32, head: Vec3) -> (Shapes, [Vec3; 2]) {
    let (mut shapes, side) = (Shapes::default(), width + 1.0);
    shapes.cuboid(vec3(-side / 2.0, -0.2, -side), vec3(side / 2.0, 0.0, 0.0));
    shapes.cuboid(
        head + vec3(-side / 2.0, -0.2, 0.0),
        head + vec3(side / 2.0, 0.0, side),
    );
    let inset = Vec3::Z * side / 2.0;
    (shapes, [-inset, head + inset])
}

fn ramp(t: &mut Trial, degrees: f32, height: f32) -> (Shapes, [Vec3; 2]) {
    let width = 2.0 * t.agent.radius + t.draw("spare width", 0.6, 2.0);
    let head = vec3(0.0, height, height / degrees.to_radians().tan());
    let (mut shapes, ends) = two_floors(width, head);
    let base = rectangle(vec2(-width / 2.0, 0.0), vec2(width / 2.0, head.z), -0.2);
    let top = base.map(|at| at.with_y(height * at.z / head.z));
    match t.choose("solid", &[false, true]) {
        true => shapes.solid(top, base),
        false => shapes.quad(top),
    }
    (shapes, ends)
}

#[test]
fn stairs_with_any_rise_under_the_climb_are_walked() {
    for_seeds(150, |t| {
        let flight = Flight {
            foot: Vec3::ZERO,
            width: 2.0 * t.agent.radius + t.draw("spare width", 0.6, 2.0),
            steps: t.choose("steps", &[1, 2, 5, 14]),
            rise: t.draw("rise", 0.1, t.agent.climb - 0.01),
            run: t.draw("run", 0.25, 0.5),
            thickness: t.choose("treads", &[0.05, f32::INFINITY]),
        };
        let head = vec3(0.0, flight.rise, flight.run) * flight.steps as f32;
        let (mut shapes, ends) = two_floors(flight.width, head);
        shapes.blocks(flight.treads());
        assert_walkable(t, &shapes, &ends);
    });
}

#[test]
fn ramps_under_the_slope_are_walked_whatever_the_climb() {
    for_seeds(150, |t| {
        t.agent.climb = t.choose("climb", &[0.0, 0.02, 0.05, 0.1, 0.25, t.agent.climb]);
        let degrees = t.draw("degrees", 10.0, t.agent.slope - 0.5);
        let height = t.draw("height", 1.0, 4.0);
        let (shapes, ends) = ramp(t, degrees, height);
        assert_walkable(t, &shapes, &ends);
    });
}

#[test]
fn ramps_over_the_slope_and_higher_than_the_climb_block() {
    for_seeds(100, |t| {
        let height = t.draw("height", t.agent.climb + 0.05, 3.0);
        let (shapes, [foot, head]) = ramp(t, t.agent.slope + 3.0, height);
        assert!(!t.bake(&shapes).joins(foot, head));
    });
}

#[test]
fn every_turn_of_a_spiral_is_reached() {
    // In this one a tread and the floor share a corner, seen from above.
    for_seeds_and(40, &[223], |t| {
        let inner = t.draw("inner radius", 0.5, 1.5);
        let outer = inner + 2.0 * t.agent.radius + t.draw("spare width", 0.8, 1.5);
        // The way in passes under the last quarter of the first turn.
        let pitch = (t.agent.height + 0.5) / 0.75 + t.draw("spare pitch", 0.0, 0.5);
        let per_turn = (pitch / t.draw("greatest rise", 0.15, 0.2)).ceil();
        let (rise, hand) = (pitch / per_turn, t.choose("hand", &[-1.0, 1.0]));
        let steps = t.choose("turns", &[2, 3, 5, 8]) * per_turn as usize;
        let at = |radius: f32, step: f32, y| {
            let (sin, cos) = (TAU * step / per_turn).sin_cos();
            vec3(radius * cos, y, radius * sin * hand)
        };
        let (mut shapes, middle) = (
            Shapes::floor(outer + 3.0, outer + 3.0),
            inner.midpoint(outer),
        );
        let mut route = vec![
            vec3(middle, 0.0, -outer * hand),
            vec3(middle, 0.0, -0.1 * hand),
        ];
        for step in (0..steps).map(|step| step as f32) {
            let (a, b) = (step + (1.0 - hand) / 2.0, step + (1.0 + hand) / 2.0);
            let ring = |y| {
                [
                    at(inner, a, y),
                    at(inner, b, y),
                    at(outer, b, y),
                    at(outer, a, y),
                ]
            };
            shapes.solid(ring((step + 1.0) * rise), ring(step * rise));
            route.push(at(middle, step + 0.5, (step + 1.0) * rise));
        }
        if t.choose("pillar", &[false, true]) {
            let size = vec3(inner * 1.4, steps as f32 * rise, inner * 1.4);
            shapes.blocks([Block::standing(Vec3::ZERO, size, 0.0)]);
        }
        // The last treads are too near the drop to stand on.
        route.truncate(route.len() - per_turn as usize / 4);
        assert_walkable(t, &shapes, &route);
    });
}

#[test]
fn every_landing_of_a_stairwell_is_reached() {
    for_seeds(40, |t| {
        let lane = 2.0 * t.agent.radius + t.draw("spare width", 0.6, 1.2);
        let lift = t.draw("storey", 2.8, 3.5) / 2.0;
        let steps = (lift / t.draw("greatest rise", 0.16, 0.2)).ceil();
        let (run, thickness) = (t.draw("run", 0.25, 0.32), t.choose("treads", &[0.05, 0.2]));
        let (flights, half) = (2 * t.choose("storeys", &[2, 3, 5, 12]), steps * run / 2.0);
        let (mut shapes, mut route) = (Shapes::default(), Vec::new());
        for landing in 0..=flights {
            let (y, side) = (landing as f32 * lift, [-1.0, 1.0][landing % 2]);
            let far = vec3(lane, y, side * (half + lane));
            shapes.cuboid(vec3(-lane, y - 0.2, side * half), far);
            let (x, z) = (side * lane / 2.0, side * (half + lane / 2.0));
            route.extend([vec3(-x, y, z), vec3(x, y, z)]);
            let flight = Flight {
                foot: vec3(x, y, side * half),
                width: lane,
                steps: steps as usize,
                rise: lift / steps,
                run: -side * run,
                thickness,
            };
            shapes.blocks(flight.treads().filter(|_| landing < flights));
        }
        if t.choose("walled", &[false, true]) {
            let corner = vec2(lane, half + lane);
            let [a, b, c, d] = rectangle(-corner, corner, 0.0);
            for (from, to) in [(b, a), (c, b), (d, c), (a, d)] {
                shapes.sheet_wall(from, to, flights as f32 * lift + 3.0);
            }
        }
        assert_walkable(t, &shapes, &route);
    });
}

#[test]
fn a_tower_top_a_little_wider_than_the_agent_has_ground() {
    for_seeds(100, |t| {
        let (side, height) = (2.0 * t.agent.radius + 0.3, t.draw("height", 1.0, 10.0));
        let mut shapes = Shapes::floor(6.0, 6.0);
        shapes.blocks([Block::standing(Vec3::ZERO, vec3(side, height, side), 0.0)]);
        // The agent's centre has a square of 0.3 m to stand in.
        let top = t.bake(&shapes).ground_within(Vec3::Y * height, 0.22, 0.4);
        assert!(top.is_some(), "the top has no ground");
    });
}
