//! Generated points follow a slope, and keep off the floors over and under it.

use crate::shapes::{Shapes, rectangle};
use crate::trial::{ANYONE, for_seeds};
use foeman_space::{NavPoint, Navigation, Projection, Scratch};
use glam::{Quat, Vec2, Vec3};
use std::f32::consts::TAU;

#[test]
fn a_level_ring_lands_on_the_slope_that_its_centre_is_on() {
    for_seeds(30, |t| {
        let degrees = t.draw("degrees", 8.0, t.agent.slope - 3.0);
        let radius = t.draw("radius", 6.0, 14.0);
        let rise = degrees.to_radians().tan();
        // The other storeys are further off than a point may drop, so the level ring cannot meet them by chance.
        let apart = radius * rise + 4.0;
        let mut shapes = Shapes::default();
        for &storey in t.choose("storeys", &[&[0.0][..], &[0.0, -1.0, 1.0]]) {
            let corners = rectangle(Vec2::splat(-18.0), Vec2::splat(18.0), 0.0);
            shapes.quad(corners.map(|at| at.with_y(at.x * rise + storey * apart)));
        }
        let site = t.bake(&shapes);
        let ring = (0..16).map(|at| Quat::from_rotation_y(at as f32 / 16.0 * TAU) * Vec3::X);
        let mut points = Vec::from_iter(ring.map(|at| NavPoint::at(t.frame.world(at * radius))));
        let (level, scratch) = (&site.level, &mut Scratch::new());
        level.follow_ground(t.frame.offset, &mut points, ANYONE, scratch);
        for point in points {
            let at = t.frame.local(point.position);
            let ground = site.project(at, &Projection::DEFAULT);
            let is_on_slope = ground.is_some_and(|ground| (ground.y - at.x * rise).abs() < 0.25);
            assert!(is_on_slope, "{at} gives {ground:?}");
        }
    });
}

#[test]
fn a_ring_round_a_balcony_does_not_drop_to_the_yard_that_its_ramp_leads_to() {
    for_seeds(10, |t| {
        let mut shapes = Shapes::floor(30.0, 30.0);
        shapes.quad(rectangle(Vec2::splat(-4.0), Vec2::splat(4.0), 5.0));
        let ramp = rectangle(Vec2::new(4.0, -2.5), Vec2::new(16.0, 2.5), 0.0);
        shapes.quad(ramp.map(|at| at.with_y((16.0 - at.x) / 12.0 * 5.0)));
        let site = t.bake(&shapes);
        let centre = Vec3::Y * 5.0;
        assert!(site.joins(centre, Vec3::NEG_X * 10.0));
        let places = [Vec3::NEG_X * 20.0, Vec3::Z * 9.0, Vec3::NEG_Z * 9.0];
        let mut points = places.map(|at| NavPoint::at(t.frame.world(centre + at)));
        let (level, scratch) = (&site.level, &mut Scratch::new());
        assert!(!level.follow_ground(t.frame.world(centre), &mut points, ANYONE, scratch));
    });
}
