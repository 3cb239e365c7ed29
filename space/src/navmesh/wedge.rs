//! The corners at which a shortest path can bend.

use super::tile::{Bend, LOCAL_BITS, Tile, local};
use super::{Access, NONE, NavMesh};
use glam::DVec2;

/// Set in an edge's `corner` where areas meet, so that shutting one may make or change a corner.
const MIXED: u32 = 1 << 31;
const FULL_TURN: u32 = 1 << 30;
/// The rest of `corner` is the wedge's first edge, or else this, which is no edge's id.
const NO_WEDGE: u32 = FULL_TURN - 1;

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
    pub fn wedge(&self, tile: &Tile, edge: u32) -> Option<Wedge> {
        let super::Edge { start, corner, .. } = *tile.edge(edge);
        if self.is_restricted && corner & MIXED != 0 {
            return self.measure_wedge(edge);
        }
        (corner & NO_WEDGE != NO_WEDGE).then(|| {
            let Bend { last, walls } = tile.bends[local(edge)];
            Wedge {
                first: corner & NO_WEDGE,
                last,
                first_wall: walls[0].as_dvec2() - start,
                last_wall: walls[1].as_dvec2() - start,
                is_full_turn: corner & FULL_TURN != 0,
            }
        })
    }

    /// The first edge of [`Self::wedge`], which takes one load less.
    #[inline(always)]
    pub fn wedge_start(&self, tile: &Tile, edge: u32) -> Option<u32> {
        let corner = tile.edge(edge).corner;
        if self.is_restricted && corner & MIXED != 0 {
            return self.measure_wedge(edge).map(|wedge| wedge.first);
        }
        (corner & NO_WEDGE != NO_WEDGE).then_some(corner & NO_WEDGE)
    }

    /// Starts loading what [`Self::wedge`] reads.
    #[inline(always)]
    pub fn prefetch_wedge(&self, edge: u32) {
        foeman_core::memory::prefetch(&self.mesh.tile(edge).bends[local(edge)]);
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
        self.wedge_of(self.round(edge))
    }

    fn wedge_of(&self, round: impl Iterator<Item = u32>) -> Option<Wedge> {
        let (mesh, mut round) = (self.mesh, round.peekable());
        let first = *round
            .peek()
            .filter(|&&first| !self.crosses(mesh.edge(first)))?;
        let (vertex, along) = mesh.ends(first);
        let mut wedge = Wedge {
            first,
            last: first,
            first_wall: along - vertex,
            last_wall: along - vertex,
            is_full_turn: false,
        };
        let mut is_past_half = false;
        for edge in round {
            let side = mesh.edge(mesh.previous(edge)).start - vertex;
            let bend = wedge.first_wall.perp_dot(side);
            wedge.is_full_turn |= is_past_half && bend >= 0.0;
            is_past_half |= bend <= 0.0;
            (wedge.last, wedge.last_wall) = (edge, side);
        }
        (wedge.is_full_turn || wedge.first_wall.perp_dot(wedge.last_wall) < 0.0).then_some(wedge)
    }
}

impl NavMesh {
    /// Measures the corners of the tiles in `changed`, and those at both ends of the `loose` edges.
    pub(super) fn measure_wedges(&mut self, changed: &[u32], loose: &[u32]) {
        let ends: Vec<u32> = loose
            .iter()
            .flat_map(|&edge| [edge, self.next(edge)])
            .collect();
        ends.iter()
            .for_each(|&edge| self.tile_mut(edge).edges[local(edge)].corner = NONE);
        let mut round = Vec::new();
        for &slot in changed {
            for index in 0..self.tiles[slot as usize].edges.len() as u32 {
                self.measure_corner(slot << LOCAL_BITS | index, &mut round);
            }
        }
        ends.into_iter()
            .for_each(|edge| self.measure_corner(edge, &mut round));
    }

    fn measure_corner(&mut self, edge: u32, round: &mut Vec<u32>) {
        let super::Edge { start, corner, .. } = *self.edge(edge);
        if corner != NONE {
            return;
        }
        let access = Access::open(self);
        round.clear();
        round.extend(access.round(edge));
        let area = |edge: u32| self.polygon(self.edge(edge).polygon).area;
        let is_mixed =
            !self.with_areas.is_empty() && round.iter().any(|&other| area(other) != area(edge));
        let wedge = access.wedge_of(round.iter().copied());
        let name = |wedge: Wedge| wedge.first | if wedge.is_full_turn { FULL_TURN } else { 0 };
        let corner = wedge.map_or(NO_WEDGE, name) | if is_mixed { MIXED } else { 0 };
        let wedge = wedge.unwrap_or_default();
        let bend = Bend {
            last: wedge.last,
            walls: [wedge.first_wall, wedge.last_wall].map(|wall| (start + wall).as_vec2()),
        };
        for within in round.chunk_by(|a, b| a >> LOCAL_BITS == b >> LOCAL_BITS) {
            let tile = self.tile_mut(within[0]);
            for &edge in within {
                (tile.edges[local(edge)].corner, tile.bends[local(edge)]) = (corner, bend);
            }
        }
    }
}
