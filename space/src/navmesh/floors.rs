use super::{Access, Place};
use crate::Grid;
use crate::bounds::Bounds;
use crate::flat::flat;
use glam::Vec3;

/// Ground this close in height is one floor, met twice along an edge between two polygons.
const SAME_FLOOR: f32 = 0.25;

impl Access<'_> {
    /// The ground of `polygons` at those points of `grid` that lie within `window`, each with its
    /// number in the grid. The spacing must be positive.
    pub fn floors(
        &self,
        grid: &Grid,
        window: Bounds,
        polygons: &[u32],
        out: &mut Vec<(u64, Place)>,
    ) {
        let mesh = self.mesh;
        out.clear();
        for &index in polygons {
            let polygon = mesh.polygon(index);
            let first = ((polygon.bounds.min.max(window.min) - grid.first) / grid.spacing).floor();
            let end = ((polygon.bounds.max.min(window.max) - grid.first) / grid.spacing).ceil()
                + Vec3::ONE;
            for row in first.z as u32..grid.rows.min(end.z as u32) {
                for column in first.x as u32..grid.columns.min(end.x as u32) {
                    let point = flat(grid.point(column, row));
                    if polygon.edges().all(|edge| mesh.depth(edge, point) >= -1e-5) {
                        let number = u64::from(row) * u64::from(grid.columns) + u64::from(column);
                        out.push((number, mesh.place(index, point)));
                    }
                }
            }
        }
        out.sort_unstable_by(|(a, low), (b, high)| {
            let by_height = low.position.y.total_cmp(&high.position.y);
            a.cmp(b)
                .then(by_height)
                .then(low.polygon.cmp(&high.polygon))
        });
        out.dedup_by(|(b, high), (a, low)| a == b && high.position.y - low.position.y < SAME_FLOOR);
    }
}
