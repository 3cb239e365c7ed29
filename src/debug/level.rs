use super::{Layer, Sketch};
use crate::{Vec3, World};
use std::collections::BTreeSet;

impl Sketch {
    /// Adds the edges and links of the level's first navmesh that come within `radius` of `centre`,
    /// both in the host's frame. It visits every polygon, so keep the result while the camera is near.
    pub fn add_navmesh(&mut self, world: &World, centre: impl Into<Vec3>, radius: f32) {
        let Some(def) = world
            .level()
            .and_then(|level| level.navmeshes().first())
            .map(|mesh| mesh.def())
        else {
            return;
        };
        let frame = world.frame();
        let (centre, radius) = (
            frame.point_from_host(centre.into()),
            frame.length_from_host(radius),
        );
        let is_near = |[from, to]: &[Vec3; 2]| {
            let along = (centre - *from).dot(*to - *from)
                / from.distance_squared(*to).max(f32::MIN_POSITIVE);
            from.lerp(*to, along.clamp(0.0, 1.0)).distance(centre) <= radius
        };
        let ends = |edge: &[u32; 2]| {
            Some([
                *def.vertices.get(edge[0] as usize)?,
                *def.vertices.get(edge[1] as usize)?,
            ])
        };
        let edges = def.polygons.iter().flat_map(|polygon| {
            polygon
                .corners
                .iter()
                .zip(polygon.corners.iter().cycle().skip(1))
        });
        let edges: BTreeSet<[u32; 2]> = edges
            .map(|(a, b)| [*a.min(b), *a.max(b)])
            .filter(|edge| ends(edge).as_ref().is_some_and(is_near))
            .collect();
        let links = def
            .links
            .iter()
            .map(|link| [link.from, link.to])
            .filter(is_near);
        let mut pen = self.pen(frame, Layer::Navmesh);
        edges
            .iter()
            .filter_map(ends)
            .chain(links)
            .for_each(|[from, to]| pen.line(from, to));
    }
}
