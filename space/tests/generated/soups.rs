//! Triangles that make no sense as a level.

use crate::shapes::{Shapes, scatter};
use crate::trial::{ANYONE, Site, for_seeds};
use foeman_core::Rng;
use foeman_space::{NavMeshDef, Navigation};
use glam::{Vec2, Vec3};

fn triangle(rng: &mut Rng) -> [Vec3; 3] {
    let mut point = |half: f32| scatter(rng, Vec2::splat(half)).with_y(rng.range(0.0, half / 2.0));
    let (a, b, c) = (point(8.0), point(8.0), point(8.0));
    let (near, other, hair) = (point(2.0), point(2.0), point(1e-3));
    let kinds = [
        [a, b, c],
        [a, b.with_y(a.y), c.with_y(a.y)],
        [a, a + near, a + other],
        [a, b, a.midpoint(b) + hair],
        [a, b, b + hair],
        [a, a + hair, a + hair.with_x(0.0)],
        [a, b, b + Vec3::Y],
        [a, b, b],
        [a, a, a],
        // Round numbers fall exactly on the edges of cells.
        [a, a + near, a + other].map(|at| (at * 4.0).round() / 4.0),
    ];
    kinds[rng.below(kinds.len())]
}

#[test]
fn a_soup_with_slivers_bakes_or_is_refused_for_having_no_floor() {
    for_seeds(300, |t| {
        let mut shapes = match t.choose("floor", &[false, true]) {
            true => Shapes::floor(8.0, 8.0),
            false => Shapes::default(),
        };
        let count = t.choose("triangles", &[1, 5, 30, 100]);
        shapes
            .triangles
            .extend((0..count).map(|_| triangle(&mut t.rng)));
        let geometry = shapes.placed(&t.frame);
        match NavMeshDef::bake(&geometry, &t.agent, &[], &mut |_| {}) {
            Err(error) => assert!(error.cause().contains("no floor"), "{error}"),
            Ok(def) => {
                let site = Site::new(Some(geometry), def, t.frame);
                let [from, to] = [0, 1].map(|seed| site.level.random_place(seed, ANYONE).unwrap());
                assert!(site.path(from, to).is_complete(), "one piece is not joined");
            }
        }
    });
}
