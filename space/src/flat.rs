//! Geometry seen from above, with X and Z as the plane's two axes.

use glam::Vec2;

/// How far along the segment, from 0 to 1, its nearest point to `point` lies.
#[inline]
pub fn nearest_share(start: Vec2, end: Vec2, point: Vec2) -> f32 {
    let along = end - start;
    let share = (point - start).dot(along) / along.length_squared();
    if share > 0.0 { share.min(1.0) } else { 0.0 }
}
