//! Following a level's changes, for a recording whose header holds the level as it first stood.

use super::format::{Floor, Link, Part, Patch, Plan};
use crate::Level;
use foeman_core::Name;
use foeman_space::{Chunk, NavMesh};
use std::collections::BTreeMap;
use std::ptr;

pub(super) struct Ground {
    /// The level whose geometry the header has, and the one whose geometry was last written.
    first: Level,
    last: Level,
    /// For each of the header's tiles, its hash and the end of its floors.
    first_tiles: Vec<(u32, u32)>,
    first_links: Vec<Link>,
    revision: Option<u64>,
    stamps: Vec<u32>,
    chunks: BTreeMap<Name, Chunk>,
    /// All that differs from the header.
    patches: BTreeMap<Part, Plan>,
}

fn has_same_geometry(one: &Level, other: &Level) -> bool {
    one.geometry().map(ptr::from_ref) == other.geometry().map(ptr::from_ref)
}

impl Ground {
    pub fn new(level: &Level) -> Self {
        let (mesh, mut end) = (level.navmeshes().first(), 0);
        let tiles = mesh
            .into_iter()
            .flat_map(NavMesh::tiles)
            .map(|(stamp, floors)| {
                end += floors.len() as u32;
                (stamp, end)
            });
        let first_tiles: Vec<_> = tiles.collect();
        Self {
            first: level.clone(),
            last: level.clone(),
            stamps: first_tiles.iter().map(|tile| tile.0).collect(),
            first_tiles,
            first_links: mesh.map(Link::all_of).unwrap_or_default(),
            revision: mesh.map(NavMesh::revision),
            chunks: BTreeMap::new(),
            patches: BTreeMap::new(),
        }
    }

    /// What has changed since the last call, and for a key frame all else that differs from the header.
    pub fn changes(&mut self, level: &Level, is_key: bool) -> Vec<Patch> {
        let (mut changes, mesh) = (Vec::new(), level.navmeshes().first());
        if self.revision != mesh.map(NavMesh::revision) {
            self.revision = mesh.map(NavMesh::revision);
            self.compare_tiles(mesh, &mut changes);
            let links = mesh.map(Link::all_of).unwrap_or_default();
            if links
                != *self
                    .patches
                    .get(&Part::Links)
                    .map_or(&self.first_links, |plan| &plan.links)
            {
                changes.push((
                    Part::Links,
                    (links != self.first_links).then(|| Plan {
                        links,
                        ..Plan::default()
                    }),
                ));
            }
        }
        if !has_same_geometry(level, &self.last) {
            let plan = || level.geometry().map(Plan::of_geometry).unwrap_or_default();
            changes.push((
                Part::Geometry,
                (!has_same_geometry(level, &self.first)).then(plan),
            ));
            self.last = level.clone();
        }
        self.compare_chunks(level, &mut changes);
        for (part, plan) in &changes {
            match plan {
                Some(plan) => self.patches.insert(part.clone(), plan.clone()),
                None => self.patches.remove(part),
            };
        }
        if is_key {
            changes.retain(|(_, plan)| plan.is_none());
            changes.extend(
                self.patches
                    .iter()
                    .map(|(part, plan)| (part.clone(), Some(plan.clone()))),
            );
        }
        changes
    }

    fn compare_tiles(&mut self, mesh: Option<&NavMesh>, changes: &mut Vec<Patch>) {
        let mut tiles = mesh.into_iter().flat_map(NavMesh::tiles);
        for slot in 0.. {
            let Some((stamp, floors)) = tiles
                .next()
                .map(|(stamp, floors)| (stamp, Some(floors)))
                .or((slot < self.stamps.len()).then_some((0, None)))
            else {
                return;
            };
            self.stamps.resize(self.stamps.len().max(slot + 1), 0);
            if std::mem::replace(&mut self.stamps[slot], stamp) != stamp {
                let (first_stamp, end) = self.first_tiles.get(slot).copied().unwrap_or_default();
                let before = slot
                    .checked_sub(1)
                    .and_then(|before| self.first_tiles.get(before));
                let part = Part::Tile {
                    slot: slot as u32,
                    first: before.map_or(0, |tile| tile.1).min(end),
                    end,
                };
                let plan = || Plan {
                    floors: floors.into_iter().flatten().map(Floor::of).collect(),
                    ..Plan::default()
                };
                changes.push((part, (stamp != first_stamp).then(plan)));
            }
        }
    }

    fn compare_chunks(&mut self, level: &Level, changes: &mut Vec<Patch>) {
        let now = || {
            level
                .loaded_chunks()
                .filter(|(_, chunk)| chunk.geometry().is_some())
        };
        if now().eq(&self.chunks) {
            return;
        }
        let now = now()
            .map(|(name, chunk)| (name.clone(), chunk.clone()))
            .collect();
        let before = std::mem::replace(&mut self.chunks, now);
        let gone = before
            .keys()
            .filter(|name| !self.chunks.contains_key(*name));
        changes.extend(gone.map(|name| (Part::Chunk(name.clone()), None)));
        let new = self
            .chunks
            .iter()
            .filter(|(name, chunk)| before.get(*name) != Some(chunk));
        changes.extend(new.map(|(name, chunk)| {
            (
                Part::Chunk(name.clone()),
                chunk.geometry().map(Plan::of_geometry),
            )
        }));
    }
}
