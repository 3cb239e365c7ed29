//! The walkable surface: convex polygons, and what is derived from them once.

mod access;
mod build;
mod chosen;
mod def;
mod floors;
mod heights;
mod links;
mod outline;
mod project;
mod random;
mod stitch;
mod walk;
mod walls;
mod wedge;
mod zones;

pub use access::Access;
pub use chosen::Chosen;
pub use def::{NavMeshDef, PolygonDef};
pub use links::Link;
pub use project::{ProjectScratch, Reach};
pub use random::RandomScratch;
pub use wedge::Wedge;

use crate::bounds::Bounds;
use crate::bvh::Bvh;
use crate::flat::{flat, lift, nearest_on_segment};
use crate::queue::Queue;
use crate::stamped::Stamped;
use crate::{AgentDef, LevelError};
use glam::{DVec2, Vec2, Vec3};
use heights::Facet;
use std::fmt;
use std::ops::Range;
use zones::Zones;

/// Stands for no edge, polygon or other index.
pub const NONE: u32 = u32::MAX;

/// Where agents of one size can walk. It never changes, so any number of worlds can share it.
pub struct NavMesh {
    def: NavMeshDef,
    pub(crate) polygons: Vec<Polygon>,
    /// Each polygon's edges lie together, anticlockwise in the (x, z) plane.
    pub(crate) edges: Vec<Edge>,
    /// One for each edge.
    sides: Vec<Side>,
    facets: Vec<Facet>,
    /// Each polygon's edges that are walls, or may become walls when an area is shut.
    rims: Vec<u32>,
    wedges: Vec<Wedge>,
    pub(crate) links: Vec<Link>,
    /// Pairs of a polygon and a link that starts on it, sorted.
    link_starts: Vec<(u32, u32)>,
    link_costs: links::LinkCosts,
    zones: Zones,
    tree: Bvh,
    /// How far rounding can put a point off the polygon that it belongs to.
    pub(crate) tolerance: f32,
}

/// Exactly convex, with room inside.
pub(crate) struct Polygon {
    pub first_edge: u32,
    pub end_edge: u32,
    facets: Range<u32>,
    rims: Range<u32>,
    pub bounds: Bounds,
    pub zone: u32,
    /// 0 is plain ground, and `n` is the definition's area `n - 1`.
    pub area: u8,
    pub has_links: bool,
}

/// One polygon's side of an edge: what searches read.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub start: DVec2,
    pub polygon: u32,
    /// The same edge as its other polygon has it, or [`NONE`] along a wall.
    pub twin: u32,
    pub neighbour: u32,
    /// What [`Access::wedge`] needs to know of the start.
    corner: u32,
}

/// The same edge as projection reads it.
#[derive(Clone, Copy)]
struct Side {
    start: Vec3,
    /// Points into the polygon.
    normal: Vec2,
    length: f32,
}

/// A point and the polygon that it lies on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Place {
    pub position: Vec3,
    pub polygon: u32,
}

/// Working memory for spreading over polygons or zones.
#[derive(Default)]
pub(crate) struct FloodScratch {
    seen: Stamped<()>,
    stack: Vec<u32>,
    queue: Queue,
}

impl Polygon {
    #[inline]
    pub fn edges(&self) -> Range<u32> {
        self.first_edge..self.end_edge
    }

    #[inline]
    pub fn next(&self, edge: u32) -> u32 {
        if edge + 1 == self.end_edge {
            self.first_edge
        } else {
            edge + 1
        }
    }

    #[inline]
    pub fn previous(&self, edge: u32) -> u32 {
        if edge == self.first_edge {
            self.end_edge - 1
        } else {
            edge - 1
        }
    }
}

impl NavMesh {
    /// Checks and joins up the polygons of `def`.
    pub fn new(def: NavMeshDef) -> Result<Self, LevelError> {
        build::build(def)
    }

    /// What it was made from.
    pub fn def(&self) -> &NavMeshDef {
        &self.def
    }

    /// The body that it is for.
    pub fn agent(&self) -> &AgentDef {
        &self.def.agent
    }

    /// How many polygons it has.
    pub fn polygon_count(&self) -> usize {
        self.polygons.len()
    }

    /// Each polygon's corners, for drawing.
    pub fn outlines(&self) -> impl Iterator<Item = impl Iterator<Item = Vec3>> {
        let polygons = self.polygons.iter();
        polygons.map(|polygon| polygon.edges().map(|edge| self.vertex(edge)))
    }

    #[inline]
    pub(crate) fn polygon(&self, polygon: u32) -> &Polygon {
        &self.polygons[polygon as usize]
    }

    #[inline]
    pub(crate) fn edge(&self, edge: u32) -> &Edge {
        &self.edges[edge as usize]
    }

    /// Where a point must be for its claim to lie on a polygon to be believed.
    #[inline]
    pub(crate) fn vicinity(&self, polygon: u32) -> Option<Bounds> {
        let margin = Vec3::new(self.tolerance, 1.0, self.tolerance);
        Some(self.polygons.get(polygon as usize)?.bounds.padded(margin))
    }

    /// The start of an edge, with its height.
    #[inline]
    pub(crate) fn vertex(&self, edge: u32) -> Vec3 {
        self.sides[edge as usize].start
    }

    #[inline]
    pub(crate) fn next(&self, edge: u32) -> u32 {
        self.polygon(self.edge(edge).polygon).next(edge)
    }

    #[inline]
    pub(crate) fn previous(&self, edge: u32) -> u32 {
        self.polygon(self.edge(edge).polygon).previous(edge)
    }

    #[inline]
    pub(crate) fn ends(&self, edge: u32) -> (DVec2, DVec2) {
        (self.edge(edge).start, self.edge(self.next(edge)).start)
    }

    /// How far `point` is on the inner side of an edge's line.
    #[inline]
    fn depth(&self, edge: u32, point: DVec2) -> f64 {
        let normal = self.sides[edge as usize].normal.as_dvec2();
        normal.dot(point - self.edge(edge).start)
    }

    /// The nearest point of a polygon, seen from above.
    pub(crate) fn clamp(&self, polygon: u32, point: DVec2) -> DVec2 {
        let mut nearest = (f64::INFINITY, point);
        for edge in self.polygon(polygon).edges() {
            let (start, end) = self.ends(edge);
            if (end - start).perp_dot(point - start) < 0.0 {
                let on_edge = nearest_on_segment(start, end, point);
                if on_edge.distance_squared(point) < nearest.0 {
                    nearest = (on_edge.distance_squared(point), on_edge);
                }
            }
        }
        nearest.1
    }

    /// A point strictly inside the place's polygon and as good as at the place. Starting from it,
    /// a search meets no special case of a point on an edge or a corner.
    pub(crate) fn interior(&self, place: Place) -> DVec2 {
        let edges = self.polygon(place.polygon).edges();
        let is_inside = |point: DVec2| {
            let mut ends = edges.clone().map(|edge| self.ends(edge));
            ends.all(|(start, end)| (end - start).perp_dot(point - start) > 0.0)
        };
        let point = flat(place.position);
        if is_inside(point) {
            return point;
        }
        let point = self.clamp(place.polygon, point);
        let corners = edges.clone().map(|edge| self.edge(edge).start);
        let centre = corners.sum::<DVec2>() / edges.len() as f64;
        // On this lattice the differences to corners stay exact.
        let snap = |point: DVec2| (point * f64::from(1 << 30)).round() / f64::from(1 << 30);
        let tries = [1e-7, 1e-5, 1e-3, 0.1].map(|share| snap(point.lerp(centre, share)));
        tries
            .into_iter()
            .find(|&point| is_inside(point))
            .unwrap_or(centre)
    }

    /// The ground of a polygon at a point seen from above.
    pub(crate) fn place(&self, polygon: u32, point: DVec2) -> Place {
        let position = lift(point, self.height(polygon, point.as_vec2()));
        Place { position, polygon }
    }
}

impl fmt::Debug for NavMesh {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("NavMesh")
            .field("agent", self.agent())
            .field("polygons", &self.polygons.len())
            .finish_non_exhaustive()
    }
}
