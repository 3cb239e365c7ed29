//! Places on real floor that are too near a wall or a ledge for the agent's centre.

use crate::shapes::{Block, Shapes};
use crate::trial::{Site, Trial, for_seeds};
use foeman_space::Projection;
use glam::{Quat, Vec3, vec3};
use std::f32::consts::FRAC_PI_2;

/// Half the side of the room or platform, which stands about the origin.
const HALF: f32 = 3.5;

/// Projects places along the sides and in the corners of a square, at height `y`. `side` is -1 for
/// those inside it, and 1 for those outside.
fn assert_places_stay(t: &mut Trial, site: &Site, half: f32, y: f32, side: f32) {
    let square = Block::standing(Vec3::ZERO, Vec3::splat(2.0 * half), 0.0);
    let radius = t.agent.radius;
    for index in 0..48 {
        let mut near_edge = || half + side * t.rng.range(-radius, radius + 0.2).max(0.05);
        let (x, corner) = (near_edge(), near_edge());
        let z = [corner, t.rng.range(0.05 - half, half - 0.05)][index / 4 % 2];
        let place = Quat::from_rotation_y(index as f32 * FRAC_PI_2) * vec3(x, y, z);
        let Some(found) = site.project(place, &Projection::DEFAULT) else {
            panic!("{place} has no ground");
        };
        let is_right = square.flat_distance(found) * side > 0.0
            && (found.y - y).abs() <= 0.25
            && found.distance(place) <= 1.5 * radius + 0.5;
        assert!(is_right, "{place} projects to {found}");
    }
}

fn assert_places_keep_their_side(t: &mut Trial, thickness: f32) {
    let (mut shapes, facing) = (Shapes::floor(9.0, 9.0), t.choose("facing", &[-1.0, 1.0]));
    for heading in [0.0, 1.0, 2.0, 3.0].map(|quarter| quarter * FRAC_PI_2) {
        let at = |x, z| Quat::from_rotation_y(heading) * vec3(x, 0.0, z);
        if thickness == 0.0 {
            shapes.sheet_wall(at(-HALF * facing, HALF), at(HALF * facing, HALF), 3.0);
        } else {
            let size = vec3(2.0 * (HALF + thickness), 3.0, thickness);
            shapes.blocks([Block::standing(
                at(0.0, HALF + thickness / 2.0),
                size,
                heading,
            )]);
        }
    }
    let site = t.bake(&shapes);
    assert_places_stay(t, &site, HALF, 0.0, -1.0);
    assert_places_stay(t, &site, HALF + thickness, 0.0, 1.0);
}

#[test]
fn a_place_beside_a_wall_or_in_a_corner_projects_to_its_own_side() {
    for_seeds(50, |t| {
        let thickness = t.draw("thickness", 0.05, 0.5);
        assert_places_keep_their_side(t, thickness);
    });
}

#[test]
fn a_place_beside_a_wall_with_no_thickness_projects_to_its_own_side() {
    for_seeds(50, |t| assert_places_keep_their_side(t, 0.0));
}

#[test]
fn a_place_at_the_edge_of_a_balcony_projects_to_the_balcony() {
    for_seeds(50, |t| {
        let (mut shapes, y) = (Shapes::floor(9.0, 9.0), t.draw("height", 2.5, 3.5));
        shapes.cuboid(vec3(-HALF, y - 0.2, -HALF), vec3(HALF, y, HALF));
        let site = t.bake(&shapes);
        assert_places_stay(t, &site, HALF, y, -1.0);
    });
}

#[test]
fn places_above_and_below_a_ledge_each_project_to_their_own_floor() {
    for_seeds(50, |t| {
        let (mut shapes, y) = (
            Shapes::floor(9.0, 9.0),
            t.draw("height", t.agent.climb + 0.1, 2.5),
        );
        shapes.cuboid(vec3(-HALF, 0.0, -HALF), vec3(HALF, y, HALF));
        let site = t.bake(&shapes);
        assert_places_stay(t, &site, HALF, y, -1.0);
        assert_places_stay(t, &site, HALF, 0.0, 1.0);
    });
}
