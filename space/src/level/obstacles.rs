//! The obstacles that stand in a level, indexed by place.

use super::{Obstacle, ObstacleId};
use crate::bounds::Bounds;
use crate::bvh::MovingTree;
use crate::collide::Solid;
use crate::navmesh::Cutter;
use crate::{Layers, LevelError, Ray, RayFilter};
use foeman_core::ActorId;
use std::collections::BTreeMap;

#[derive(Clone, Default)]
pub struct Obstacles {
    /// By the numbers that the trees know them by.
    placed: Vec<Option<Placed>>,
    numbers: BTreeMap<ObstacleId, u32>,
    free: Vec<u32>,
    all: MovingTree,
    carving: MovingTree,
}

#[derive(Clone)]
pub struct Placed {
    id: ObstacleId,
    solid: Solid,
    bounds: Bounds,
    layers: Layers,
    owner: Option<ActorId>,
    carves: bool,
}

impl Placed {
    pub fn new(id: ObstacleId, obstacle: &Obstacle) -> Result<Self, LevelError> {
        let (
            (solid, bounds),
            &Obstacle {
                layers,
                owner,
                carves,
                ..
            },
        ) = (obstacle.solid()?, obstacle);
        Ok(Self {
            id,
            solid,
            bounds,
            layers,
            owner,
            carves,
        })
    }

    pub fn carved_box(&self) -> Option<Bounds> {
        self.carves.then_some(self.bounds)
    }

    fn counts(&self, filter: &RayFilter, also_ignore: [Option<ActorId>; 2]) -> bool {
        let is_ignored =
            |actor| filter.ignore.contains(&actor) || also_ignore.contains(&Some(actor));
        self.layers.intersects(filter.layers) && !self.owner.is_some_and(is_ignored)
    }
}

impl Obstacles {
    pub fn is_empty(&self) -> bool {
        self.numbers.is_empty()
    }

    /// Adds, replaces or removes one, and gives back what was there.
    pub fn set(&mut self, id: ObstacleId, new: Option<Placed>) -> Option<Placed> {
        let number = *self.numbers.entry(id).or_insert_with(|| {
            self.free.pop().unwrap_or_else(|| {
                self.placed.push(None);
                self.placed.len() as u32 - 1
            })
        });
        let boxes = [
            new.as_ref().map(|new| new.bounds),
            new.as_ref().and_then(Placed::carved_box),
        ];
        for (tree, bounds) in [&mut self.all, &mut self.carving].into_iter().zip(boxes) {
            match bounds {
                Some(bounds) => tree.put(number, bounds),
                None => tree.remove(number),
            }
        }
        if new.is_none() {
            self.free.extend(self.numbers.remove(&id));
        }
        std::mem::replace(&mut self.placed[number as usize], new)
    }

    fn numbered(&self, numbers: impl Iterator<Item = u32>) -> impl Iterator<Item = &Placed> {
        numbers.filter_map(|number| self.placed[number as usize].as_ref())
    }

    pub fn block(&self, ray: &Ray, filter: &RayFilter) -> bool {
        self.numbered(self.all.along(ray.from, ray.to))
            .any(|placed| {
                placed.counts(filter, ray.ignore)
                    && placed.solid.blocks(&placed.bounds, ray.from, ray.to)
            })
    }

    pub fn touch(&self, solid: &Solid, filter: &RayFilter) -> bool {
        self.numbered(self.all.touching(solid.bounds()))
            .any(|placed| placed.counts(filter, [None; 2]) && solid.touches(&placed.solid))
    }

    /// Those that carve and whose boxes touch `region`, oldest first, unless there are more than `most`.
    pub fn cutters(&self, region: Bounds, most: usize) -> Option<Vec<Cutter>> {
        let near = self
            .numbered(self.carving.touching(region))
            .filter(|placed| placed.bounds.touches(&region));
        let mut near: Vec<&Placed> = near.take(most.saturating_add(1)).collect();
        near.sort_unstable_by_key(|placed| placed.id);
        (near.len() <= most).then(|| near.iter().map(|placed| placed.solid.cutter()).collect())
    }

    pub fn carved_boxes(&self) -> impl Iterator<Item = Bounds> {
        self.placed.iter().flatten().filter_map(Placed::carved_box)
    }
}
