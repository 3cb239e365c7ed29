//! Keeping the zones up as tiles change. A zone is all the ground of one area that hangs together.
//!
//! Floods start from every piece that a change touches, and take turns. They stop as soon as no two
//! that are still going can belong together, so a split or a merge costs only its smaller side.

use super::tile::{LOCAL_BITS, local};
use super::zones::NO_ZONE;
use super::{NONE, NavMesh};
use crate::stamped::Stamped;
use pathfinding::directed::bfs::bfs_reach;
use smallvec::SmallVec;
use std::collections::VecDeque;

/// A flood over pieces, each named by its tile's slot and its number there.
#[derive(Default)]
struct Flood {
    /// The flood that it has become part of, or itself.
    leader: usize,
    pieces: SmallVec<[u32; 8]>,
    frontier: VecDeque<u32>,
    /// The zones that its pieces had.
    zones: SmallVec<[u64; 2]>,
}

struct Floods {
    floods: Vec<Flood>,
    owners: Stamped<u32>,
}

impl Floods {
    fn leader(&self, mut flood: usize) -> usize {
        while self.floods[flood].leader != flood {
            flood = self.floods[flood].leader;
        }
        flood
    }

    fn start(&mut self, piece: u32) -> usize {
        let leader = self.floods.len();
        self.floods.push(Flood {
            leader,
            ..Flood::default()
        });
        self.owners.set(piece, leader as u32);
        self.floods[leader].pieces.push(piece);
        leader
    }

    fn wait_at(&mut self, flood: usize, piece: u32, zone: u64) {
        let flood = &mut self.floods[flood];
        flood.frontier.push_back(piece);
        if !flood.zones.contains(&zone) {
            flood.zones.push(zone);
        }
    }

    /// Spreads from one piece to its neighbours.
    fn spread(&mut self, mesh: &NavMesh, mut flood: usize, from: u32) {
        for piece in mesh.pieces_beside(from) {
            flood = self.leader(flood);
            if let Some(owner) = self.owners.get(piece) {
                self.merge(flood, self.leader(owner as usize));
            } else {
                self.owners.set(piece, flood as u32);
                self.floods[flood].pieces.push(piece);
                self.wait_at(flood, piece, mesh.piece_zone(piece));
            }
        }
    }

    fn merge(&mut self, one: usize, other: usize) {
        if one == other {
            return;
        }
        let is_larger = self.floods[one].pieces.len() >= self.floods[other].pieces.len();
        let (leader, smaller) = if is_larger {
            (one, other)
        } else {
            (other, one)
        };
        let smaller = std::mem::replace(
            &mut self.floods[smaller],
            Flood {
                leader,
                ..Flood::default()
            },
        );
        let flood = &mut self.floods[leader];
        flood.pieces.extend(smaller.pieces);
        flood.frontier.extend(smaller.frontier);
        flood.zones.extend(smaller.zones);
        flood.zones.sort_unstable();
        flood.zones.dedup();
    }

    fn spread_until_settled(&mut self, mesh: &NavMesh) {
        let mut going: Vec<usize> = (0..self.floods.len()).collect();
        let mut claims = Vec::new();
        loop {
            going.retain(|&flood| !self.floods[flood].frontier.is_empty());
            claims.clear();
            for &flood in &going {
                claims.extend(self.floods[flood].zones.iter().map(|&zone| (zone, flood)));
            }
            claims.sort_unstable();
            let mut is_settled = true;
            for rivals in claims
                .chunk_by(|a, b| a.0 == b.0)
                .filter(|rivals| rivals.len() > 1)
            {
                is_settled = false;
                for &(_, flood) in rivals {
                    if let Some(piece) = self.floods[flood].frontier.pop_front() {
                        self.spread(mesh, flood, piece);
                    }
                }
            }
            if is_settled {
                return;
            }
        }
    }
}

impl NavMesh {
    fn piece_of(&self, polygon: u32) -> u32 {
        polygon >> LOCAL_BITS << LOCAL_BITS | u32::from(self.polygon(polygon).piece)
    }

    fn piece_zone(&self, piece: u32) -> u64 {
        self.tile(piece).zones[local(piece)]
    }

    fn set_zone(&mut self, piece: u32, zone: u64) {
        if self.piece_zone(piece) != zone {
            self.tile_mut(piece).zones[local(piece)] = zone;
        }
    }

    /// The pieces of the same area in other tiles that it has an edge with. One may come twice.
    fn pieces_beside(&self, piece: u32) -> impl Iterator<Item = u32> {
        let tile = self.tile(piece);
        let edges = tile.open.iter().map(|open| tile.edge(open.id));
        edges.filter_map(move |edge| {
            let polygon = tile.polygon(edge.polygon);
            (edge.neighbour != NONE
                && usize::from(polygon.piece) == local(piece)
                && self.polygon(edge.neighbour).area == polygon.area)
                .then(|| self.piece_of(edge.neighbour))
        })
    }

    /// Gives zones to the tiles in `changed`, and mends those of the rest. The `loose` edges were
    /// joined to tiles that have gone.
    pub(super) fn label_zones(&mut self, changed: &[u32], loose: &[u32]) {
        let mut floods = Floods {
            floods: Vec::new(),
            owners: Stamped::default(),
        };
        floods.owners.reset();
        let pieces_in = |&slot: &u32| {
            (0..self.tiles[slot as usize].zones.len() as u32)
                .map(move |piece| slot << LOCAL_BITS | piece)
        };
        let new: Vec<u32> = changed.iter().flat_map(pieces_in).collect();
        new.iter().for_each(|&piece| _ = floods.start(piece));
        for (flood, &piece) in new.iter().enumerate() {
            floods.spread(self, flood, piece);
        }
        for &edge in loose {
            let piece = self.piece_of(self.edge(edge).polygon);
            if floods.owners.get(piece).is_none() {
                let flood = floods.start(piece);
                floods.wait_at(flood, piece, self.piece_zone(piece));
            }
        }
        floods.spread_until_settled(self);
        for flood in floods
            .floods
            .iter()
            .filter(|flood| !flood.pieces.is_empty())
        {
            let zone = match flood.zones[..] {
                _ if flood.frontier.is_empty() => {
                    self.last_zone += 1;
                    self.last_zone
                }
                [zone] => zone,
                _ => self.merge_zones(flood),
            };
            flood
                .pieces
                .iter()
                .for_each(|&piece| self.set_zone(piece, zone));
        }
    }

    /// Gives the pieces of all of a flood's zones to the largest of them.
    fn merge_zones(&mut self, flood: &Flood) -> u64 {
        let members = |zone: u64| {
            let mesh = &*self;
            let onward = move |piece: &Option<u32>| {
                let beside: Vec<u32> = match *piece {
                    None => flood.pieces.to_vec(),
                    Some(piece) => mesh.pieces_beside(piece).collect(),
                };
                beside
                    .into_iter()
                    .filter(move |&piece| mesh.piece_zone(piece) == zone)
                    .map(Some)
            };
            (zone, bfs_reach(None, onward).flatten(), Vec::new())
        };
        let mut going: Vec<_> = flood.zones.iter().copied().map(members).collect();
        let (mut smaller, mut turn) = (Vec::new(), 0);
        while going.len() > 1 {
            turn = (turn + 1) % going.len();
            let (_, pieces, found) = &mut going[turn];
            match pieces.next() {
                Some(piece) => found.push(piece),
                None => smaller.extend(going.swap_remove(turn).2),
            }
        }
        let largest = going.pop().map_or(NO_ZONE, |(zone, ..)| zone);
        drop(going);
        smaller
            .into_iter()
            .for_each(|piece| self.set_zone(piece, largest));
        largest
    }
}
