//! Ground-plane geometry that gives the same bits on every machine.

use glam::Vec3;

/// The farthest from the origin that a position may lie on any axis, in metres.
pub const MAX_COORDINATE: f32 = 1e7;

/// Whether every coordinate is a number within [`MAX_COORDINATE`].
#[inline]
pub fn is_sane(point: Vec3) -> bool {
    point.abs().cmple(Vec3::splat(MAX_COORDINATE)).all()
}

/// The vector without its height.
#[inline]
pub fn flat(vector: Vec3) -> Vec3 {
    Vec3::new(vector.x, 0.0, vector.z)
}

/// The distance seen from above.
#[inline]
pub fn flat_distance(from: Vec3, to: Vec3) -> f32 {
    flat(to - from).length()
}

/// The level unit vector from one point towards another, unless one is above the other.
#[inline]
pub fn flat_direction(from: Vec3, to: Vec3) -> Option<Vec3> {
    flat(to - from).try_normalize()
}

/// Degrees from `facing` to `direction` seen from above, from -180 to 180. Right is positive.
#[inline]
pub fn signed_angle(facing: Vec3, direction: Vec3) -> f32 {
    let ahead = facing.x * direction.x + facing.z * direction.z;
    let right = facing.x * direction.z - facing.z * direction.x;
    libm::atan2f(right, ahead).to_degrees()
}

/// The vector turned to its right about the up axis: 90 degrees take +X to +Z.
#[inline]
pub fn turned(vector: Vec3, degrees: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    Vec3::new(
        vector.x * cos - vector.z * sin,
        vector.y,
        vector.x * sin + vector.z * cos,
    )
}
