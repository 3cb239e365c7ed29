//! Shapes from a game whose physics is rapier or avian.

use crate::error::refuse;
use crate::{Geometry, LevelError, Obstacle, Shape};
use glam::Vec3;
use parry3d::math::Pose;
use parry3d::shape::{self, SupportMap, TypedShape};

/// Round shapes get this many sides.
const SIDES: u32 = 16;

/// A shape's furthest points in evenly spread directions.
fn surface_points(shape: &dyn SupportMap) -> Vec<Vec3> {
    let turn = |step: u32| libm::sincosf(std::f32::consts::TAU * step as f32 / SIDES as f32);
    let ways = (0..=SIDES / 2).map(turn).flat_map(|(across, up)| {
        (0..SIDES)
            .map(turn)
            .map(move |(z, x)| Vec3::new(x * across, up, z * across))
    });
    ways.map(|way| shape.local_support_point(way)).collect()
}

impl Obstacle {
    /// A convex parry shape at a pose. Balls, and upright boxes, cylinders and capsules, keep their
    /// shapes, and any other becomes a hull. Give each part of a compound as an obstacle of its own.
    pub fn from_parry(shape: &dyn shape::Shape, pose: &Pose) -> Result<Self, LevelError> {
        let is_upright =
            |axis: Vec3| (pose.rotation * axis).with_y(0.0).length() <= 1e-4 * axis.length();
        let placed = |shape| Ok(Self::new(shape, pose.translation));
        let points = match (shape.as_typed_shape(), shape.as_support_map()) {
            (TypedShape::Ball(ball), _) => {
                return placed(Shape::Sphere {
                    radius: ball.radius,
                });
            }
            (TypedShape::Cuboid(cuboid), _) if is_upright(Vec3::Y) => {
                let axis = pose.rotation * Vec3::X;
                return placed(Shape::Box {
                    half_size: cuboid.half_extents,
                    yaw: libm::atan2f(-axis.z, axis.x),
                });
            }
            (TypedShape::Cylinder(cylinder), _) if is_upright(Vec3::Y) => {
                return placed(Shape::Cylinder {
                    radius: cylinder.radius,
                    height: 2.0 * cylinder.half_height,
                });
            }
            (TypedShape::Capsule(capsule), _)
                if is_upright(capsule.segment.b - capsule.segment.a) =>
            {
                let shape = Shape::Capsule {
                    radius: capsule.radius,
                    height: capsule.height() + 2.0 * capsule.radius,
                };
                return Ok(Self::new(shape, pose * capsule.center()));
            }
            (TypedShape::Cuboid(cuboid), _) => cuboid.to_trimesh().0,
            (TypedShape::ConvexPolyhedron(hull), _) => hull.points().to_vec(),
            (_, Some(convex)) => surface_points(convex),
            (_, None) => refuse!(
                "an obstacle must be convex, and a {:?} is not; make it a chunk's geometry",
                shape.shape_type()
            ),
        };
        Ok(Self::hull(
            points.into_iter().map(|point| pose.rotation * point),
            pose.translation,
        ))
    }
}

impl Geometry {
    /// The triangles of a parry mesh, height field, convex shape or compound at a pose.
    pub fn from_parry(shape: &dyn shape::Shape, pose: &Pose) -> Result<Self, LevelError> {
        let (vertices, triangles) = match (shape.as_typed_shape(), shape.as_support_map()) {
            (TypedShape::Compound(compound), _) => {
                let mut whole = Self::default();
                for (offset, part) in compound.shapes() {
                    whole.append(&Self::from_parry(&**part, &(pose * offset))?)?;
                }
                return Ok(whole);
            }
            (TypedShape::TriMesh(mesh), _) => (mesh.vertices().to_vec(), mesh.indices().to_vec()),
            (TypedShape::HeightField(field), _) => field.to_trimesh(),
            (TypedShape::Triangle(triangle), _) => (triangle.vertices().to_vec(), vec![[0, 1, 2]]),
            (TypedShape::Cuboid(cuboid), _) => cuboid.to_trimesh(),
            (TypedShape::ConvexPolyhedron(hull), _) => hull.to_trimesh(),
            (_, Some(convex)) => parry3d::transformation::try_convex_hull(&surface_points(convex))
                .map_err(LevelError::new)?,
            (_, None) => refuse!("a {:?} has no triangles to walk on", shape.shape_type()),
        };
        Self::new(vertices.into_iter().map(|vertex| pose * vertex), triangles)
    }
}
