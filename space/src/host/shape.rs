use foeman_store::stored_enum;
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A solid, placed by its centre. Sizes are in metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Shape {
    /// A ball.
    Sphere {
        /// Its radius.
        radius: f32,
    },
    /// An upright box.
    Box {
        /// Half its size along each of its own axes.
        half_size: Vec3,
        /// Its turn about +Y in radians, as `Quat::from_rotation_y` has it.
        yaw: f32,
    },
    /// An upright capsule.
    Capsule {
        /// Its radius.
        radius: f32,
        /// From tip to tip. Less than twice the radius makes a ball.
        height: f32,
    },
    /// An upright cylinder.
    Cylinder {
        /// Its radius.
        radius: f32,
        /// From end to end.
        height: f32,
    },
}

stored_enum!(Shape as Shape {
    Sphere { radius }, Box { half_size, yaw }, Capsule { radius, height }, Cylinder { radius, height },
});
