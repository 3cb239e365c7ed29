//! The corners at which a shortest path can bend.

use super::{Access, NONE, NavMesh};
use crate::flat::angle_between;
use glam::DVec2;
use std::f64::consts::TAU;

/// Set in an edge's `corner` where areas meet, so that shutting one may make or change a corner.
const MIXED: u32 = 1 << 31;
/// Past the end of any list of wedges, and with [`MIXED`] still not [`NONE`].
const NO_WEDGE: u32 = MIXED - 2;

/// The open ground round a vertex, where it spans more than half a turn between two walls. Floors
/// that stack, and ground that only touches at a point, have wedges of their own.
#[derive(Clone, Copy, Default)]
pub struct Wedge {
    /// The edge that leaves the vertex along the first wall. It names the wedge.
    pub first: u32,
    /// The edge that leaves the vertex in the last polygon, going anticlockwise.
    pub last: u32,
    pub first_wall: DVec2,
    pub last_wall: DVec2,
    /// The walls meet or overlap seen from above, so they cannot tell which way a path bends.
    pub is_full_turn: bool,
}

impl Access<'_> {
    /// The wedge at the start of `edge`, if a path can bend there.
    #[inline(always)]
    pub fn wedge(&self, edge: u32) -> Option<Wedge> {
        let corner = self.mesh.edge(edge).corner;
        if self.is_restricted && corner & MIXED != 0 {
            return self.measure_wedge(edge);
        }
        self.mesh.wedges.get((corner & !MIXED) as usize).copied()
    }

    /// The next edge out of the same vertex, clockwise, unless a wall is in the way.
    #[inline]
    pub fn clockwise(&self, edge: u32) -> Option<u32> {
        let edge = self.mesh.edge(edge);
        self.crosses(edge)
            .then(|| self.mesh.polygon(edge.neighbour).next(edge.twin))
    }

    #[inline]
    pub fn anticlockwise(&self, edge: u32) -> Option<u32> {
        let arriving = self.mesh.edge(self.mesh.previous(edge));
        self.crosses(arriving).then_some(arriving.twin)
    }

    /// The open edges out of a vertex, anticlockwise from a wall if there is one.
    fn round(&self, edge: u32) -> impl Iterator<Item = u32> {
        let mut first = edge;
        while let Some(earlier) = self.clockwise(first).filter(|&earlier| earlier != edge) {
            first = earlier;
        }
        let later = move |&edge: &u32| self.anticlockwise(edge).filter(|&later| later != first);
        std::iter::successors(Some(first), later)
    }

    #[inline(never)]
    fn measure_wedge(&self, edge: u32) -> Option<Wedge> {
        let mesh = self.mesh;
        let first = self.round(edge).next()?;
        if self.crosses(mesh.edge(first)) {
            return None;
        }
        let (vertex, along) = mesh.ends(first);
        let mut wedge = Wedge {
            first,
            last: first,
            first_wall: along - vertex,
            last_wall: along - vertex,
            is_full_turn: false,
        };
        let mut angle = 0.0;
        for edge in self.round(first) {
            let side = mesh.edge(mesh.previous(edge)).start - vertex;
            angle += angle_between(wedge.last_wall, side).abs();
            (wedge.last, wedge.last_wall) = (edge, side);
        }
        wedge.is_full_turn = angle > TAU - 1e-6;
        (wedge.is_full_turn || wedge.first_wall.perp_dot(wedge.last_wall) < 0.0).then_some(wedge)
    }
}

impl NavMesh {
    pub(super) fn find_wedges(&mut self) {
        let mut round = Vec::new();
        for edge in 0..self.edges.len() as u32 {
            if self.edge(edge).corner != NONE {
                continue;
            }
            let access = Access::open(self);
            round.extend(access.round(edge));
            let area = |edge: u32| self.polygon(self.edge(edge).polygon).area;
            let is_mixed = round.iter().any(|&other| area(other) != area(edge));
            let wedge = access.measure_wedge(edge);
            let index = wedge.map_or(NO_WEDGE, |_| self.wedges.len() as u32);
            self.wedges.extend(wedge);
            for edge in round.drain(..) {
                self.edges[edge as usize].corner = if is_mixed { index | MIXED } else { index };
            }
        }
    }
}
