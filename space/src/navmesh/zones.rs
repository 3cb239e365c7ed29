//! Connected pieces of one area. Whether a path exists is read from the small graph of these.

use super::{Access, FloodScratch, NONE, NavMesh, Place};
use crate::Travel;
use crate::flat::{doubled_area, flat};
use glam::Vec3;
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Zones {
    zones: Vec<Zone>,
    /// The polygons of the largest piece of ground, each with the running sum of their areas.
    pub mainland: Vec<(f64, u32)>,
}

#[derive(Default)]
struct Zone {
    area: u8,
    polygons: Vec<u32>,
    neighbours: Vec<u32>,
    links: Vec<u32>,
}

impl NavMesh {
    pub(super) fn find_zones(&mut self) {
        let mut zones = Vec::new();
        for polygons in self.pieces(|a, b| self.polygon(a).area == self.polygon(b).area) {
            for &polygon in &polygons {
                self.polygons[polygon as usize].zone = zones.len() as u32;
            }
            zones.push(Zone {
                area: self.polygon(polygons[0]).area,
                polygons,
                ..Zone::default()
            });
        }
        let zone = |polygon: u32| self.polygon(polygon).zone;
        for edge in self.edges.iter().filter(|edge| edge.neighbour != NONE) {
            let neighbours = &mut zones[zone(edge.polygon) as usize].neighbours;
            let other = zone(edge.neighbour);
            if other != zone(edge.polygon) && !neighbours.contains(&other) {
                neighbours.push(other);
            }
        }
        // Of links that join the same zones and open and close together, one stands for all.
        let mut listed = BTreeSet::new();
        for (link, index) in self.links.iter().zip(0..) {
            let (from, to) = (zone(link.start.polygon), zone(link.end.polygon));
            let def = &self.def.links[link.def as usize];
            let ways = [Travel::FromPlace, Travel::ToPlace].map(|travel| link.serves(travel));
            if from != to && listed.insert((from, to, ways, &def.kind, &def.name)) {
                zones[from as usize].links.push(index);
            }
        }
        let running_areas = |polygons: Vec<u32>| {
            let mut sum = 0.0;
            let add = |polygon| {
                sum += doubled_area(
                    self.polygon(polygon)
                        .edges()
                        .map(|edge| self.edge(edge).start),
                );
                (sum, polygon)
            };
            polygons.into_iter().map(add).collect::<Vec<_>>()
        };
        let total = |piece: &[(f64, u32)]| piece.last().map_or(0.0, |last| last.0);
        let pieces = self.pieces(|_, _| true).into_iter().map(running_areas);
        let mainland = pieces
            .max_by(|a, b| total(a).total_cmp(&total(b)))
            .unwrap_or_default();
        self.zones = Zones { zones, mainland };
    }

    /// The polygons, grouped by what can be reached over edges between those that `join`.
    fn pieces(&self, join: impl Fn(u32, u32) -> bool) -> Vec<Vec<u32>> {
        let mut seen = vec![false; self.polygons.len()];
        let mut take = |polygon: u32| !std::mem::replace(&mut seen[polygon as usize], true);
        let mut pieces = Vec::new();
        for first in 0..self.polygons.len() as u32 {
            let mut piece = Vec::from_iter(take(first).then_some(first));
            let mut done = 0;
            while let Some(&polygon) = piece.get(done) {
                done += 1;
                let beside = self
                    .polygon(polygon)
                    .edges()
                    .map(|edge| self.edge(edge).neighbour);
                piece.extend(
                    beside.filter(|&other| other != NONE && join(polygon, other) && take(other)),
                );
            }
            pieces.extend((done > 0).then_some(piece));
        }
        pieces
    }
}

/// The zones that paths join to one polygon.
pub struct Connected<'a> {
    mesh: &'a NavMesh,
    flood: &'a FloodScratch,
}

impl Access<'_> {
    pub fn connected<'s>(
        &'s self,
        polygon: u32,
        travel: Travel,
        flood: &'s mut FloodScratch,
    ) -> Connected<'s> {
        let (mesh, zones) = (self.mesh, &self.mesh.zones.zones);
        let FloodScratch { seen, stack, .. } = flood;
        seen.reset(zones.len());
        stack.clear();
        stack.push(mesh.polygon(polygon).zone);
        seen.mark(stack[0]);
        let mut done = 0;
        while let Some(zone) = stack.get(done).map(|&zone| &zones[zone as usize]) {
            done += 1;
            let is_open = |other: &u32| self.area_cost(zones[*other as usize].area).is_finite();
            let links = zone.links.iter().map(|&link| &mesh.links[link as usize]);
            let usable =
                links.filter(|link| link.serves(travel) && self.link_cost(link).is_finite());
            let landings = usable.map(|link| mesh.polygon(link.end.polygon).zone);
            let onward = zone
                .neighbours
                .iter()
                .copied()
                .filter(is_open)
                .chain(landings);
            stack.extend(onward.filter(|&other| seen.mark(other)));
        }
        Connected { mesh, flood }
    }

    pub fn reachable(&self, from: u32, to: u32, flood: &mut FloodScratch) -> bool {
        self.mesh.polygon(from).zone == self.mesh.polygon(to).zone
            || self.connected(from, Travel::FromPlace, flood).contains(to)
    }
}

impl Connected<'_> {
    #[inline]
    pub fn contains(&self, polygon: u32) -> bool {
        self.flood
            .seen
            .get(self.mesh.polygon(polygon).zone)
            .is_some()
    }

    /// The connected ground that is nearest to `point`.
    pub fn nearest(&self, point: Vec3) -> Option<Place> {
        let mesh = self.mesh;
        let zones = self
            .flood
            .stack
            .iter()
            .map(|&zone| &mesh.zones.zones[zone as usize]);
        let mut best = (f32::INFINITY, None);
        for &polygon in zones.flat_map(|zone| &zone.polygons) {
            if mesh.polygon(polygon).bounds.distance_squared(point) < best.0 {
                let place = mesh.place(polygon, mesh.clamp(polygon, flat(point)));
                if place.position.distance_squared(point) < best.0 {
                    best = (place.position.distance_squared(point), Some(place));
                }
            }
        }
        best.1
    }
}
