//! Shapes from a game's physics.

use crate::support::*;
use foeman_core::{Rng, Vec3};
use foeman_space::parry3d::math::{Pose, Rotation};
use foeman_space::parry3d::query::Ray as ParryRay;
use foeman_space::parry3d::shape::SharedShape;
use foeman_space::*;

fn convex_shapes() -> Vec<SharedShape> {
    let corners = [Vec3::X, Vec3::Y, Vec3::Z, -Vec3::ONE];
    vec![
        SharedShape::ball(1.0),
        SharedShape::cuboid(1.5, 0.5, 0.7),
        SharedShape::cylinder(1.0, 0.6),
        SharedShape::capsule_y(0.8, 0.5),
        SharedShape::cone(1.0, 0.8),
        SharedShape::convex_hull(&corners).unwrap(),
    ]
}

#[test]
fn a_shape_blocks_the_rays_that_parry_says_it_does() {
    let mut rng = Rng::new(1);
    let turns = [
        Rotation::from_rotation_y(0.6),
        Rotation::from_rotation_z(0.9),
    ];
    for (shape, turn) in convex_shapes()
        .iter()
        .flat_map(|shape| turns.map(|turn| (shape, turn)))
    {
        let pose = Pose::from_parts(at(5.0, 2.0, -3.0), turn);
        let mut with_obstacle = Level::new(Some(Geometry::default()), Vec::new()).unwrap();
        with_obstacle
            .add_obstacle(Obstacle::from_parry(&**shape, &pose).unwrap())
            .unwrap();
        let with_geometry = Level::new(
            Some(Geometry::from_parry(&**shape, &pose).unwrap()),
            Vec::new(),
        );
        for level in [with_obstacle, with_geometry.unwrap()] {
            let (mut hits, mut differences) = (0, 0);
            for _ in 0..500 {
                let mut point = || scatter(&mut rng, -Vec3::ONE, Vec3::ONE);
                let (through, along) =
                    (pose.translation + point() * 1.5, point().normalize() * 6.0);
                let is_hit =
                    shape.intersects_ray(&pose, &ParryRay::new(through - along, along), 2.0);
                hits += u32::from(is_hit);
                differences +=
                    u32::from(is_hit != blocked(&level, through - along, through + along));
            }
            // Round shapes may become polyhedra.
            assert!(
                hits > 60 && differences <= 12,
                "{shape:?}: {hits}, {differences}"
            );
        }
    }
}

#[test]
fn a_compound_is_geometry_and_no_obstacle() {
    let slab = |x| {
        (
            Pose::translation(x, -0.5, 0.0),
            SharedShape::cuboid(5.0, 0.5, 5.0),
        )
    };
    let compound = SharedShape::compound(vec![slab(0.0), slab(10.0)]);
    assert_refused(
        Obstacle::from_parry(&*compound, &Pose::IDENTITY),
        "must be convex",
    );
    let geometry = Geometry::from_parry(&*compound, &Pose::IDENTITY).unwrap();
    let def = NavMeshDef::bake(&geometry, &AgentDef::default(), &[], &mut |_| {});
    let path = search(
        &level_of(def.unwrap()),
        between(Vec3::ZERO, Vec3::X * 12.0),
        ANYONE,
    );
    assert_near(path.length(), 12.0, 0.01);
}
