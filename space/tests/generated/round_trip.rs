//! Baked polygons, given back as a ready navmesh.

use crate::building::Building;
use crate::shapes::{Block, Shapes, scatter};
use crate::trial::{ANYONE, Site, for_seeds};
use foeman_space::{NavMeshDef, Navigation, Scratch};
use glam::{Vec2, Vec3, vec3};
use std::f32::consts::TAU;

fn assert_same_reach(baked: &Site, places: &[Vec3]) {
    let def = baked.level.navmeshes()[0].def();
    let corners = def.polygons.iter().map(|polygon| polygon.corners.clone());
    let ready = Site::new(
        None,
        NavMeshDef::new(def.vertices.clone(), corners),
        baked.frame,
    );
    // For each place, the first that it can reach.
    let [before, after] = [baked, &ready].map(|site| {
        // Without its detail, a polygon has only the heights of its corners.
        let ground = |&at: &Vec3| site.ground_within(at, 0.01, 1.5).expect("ground is lost");
        let (points, scratch) = (
            Vec::from_iter(places.iter().map(ground)),
            &mut Scratch::new(),
        );
        let mut reaches = |from, to| site.level.reachable(from, to, ANYONE, scratch);
        let first = |&from| points.iter().position(|&to| reaches(from, to));
        Vec::from_iter(points.iter().map(first))
    });
    for ((before, after), place) in before.iter().zip(after).zip(places) {
        assert_eq!(*before, after, "the reach of {place} differs");
    }
}

#[test]
fn the_polygons_of_a_building_load_again_with_the_same_reach() {
    for_seeds(30, |t| {
        let building = Building::random(t);
        let rooms = building.rooms.iter().map(|room| room.centre);
        let places = Vec::from_iter(rooms.chain([building.yard]));
        assert_same_reach(&t.bake(&building.shapes), &places);
    });
}

#[test]
fn the_polygons_of_a_cluttered_yard_load_again_with_the_same_reach() {
    for_seeds(30, |t| {
        let (mut shapes, rng) = (Shapes::floor(20.0, 20.0), &mut t.rng);
        for height in [0.3, 0.6, 1.0, 1.5, 3.0].repeat(10) {
            let size = vec3(rng.range(0.2, 6.0), height, rng.range(0.2, 3.0));
            let foot = scatter(rng, Vec2::splat(17.0));
            shapes.blocks([Block::standing(foot, size, rng.range(0.0, TAU))]);
        }
        let site = t.bake(&shapes);
        assert_same_reach(&site, &site.random_ground(29.0, 200));
    });
}

#[test]
fn baked_polygons_face_up() {
    for_seeds(3, |t| {
        let building = Building::random(t);
        let site = t.bake(&building.shapes);
        let def = site.level.navmeshes()[0].def();
        for polygon in &def.polygons {
            let at = |corner: u32| def.vertices[corner as usize];
            let first = at(polygon.corners[0]);
            let slice = |&[a, b]: &[u32; 2]| (at(a) - first).cross(at(b) - first).y;
            assert!(polygon.corners.array_windows().map(slice).sum::<f32>() > 0.0);
        }
    });
}
