use crate::bounds::Bounds;
use glam::Vec3;
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhNode};

/// parry weighs boxes by their volume, so none may be flat.
const PADDING: Vec3 = Vec3::splat(0.25);

/// A tree of numbered boxes that come, move and go, each at a cost that does not depend on the
/// others. The order of its answers depends on its history, and they may include near misses.
#[derive(Clone, Default)]
pub struct MovingTree(Bvh);

fn aabb(bounds: Bounds) -> Aabb {
    Aabb::new(bounds.min, bounds.max)
}

impl MovingTree {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds a box or moves it.
    pub fn put(&mut self, number: u32, bounds: Bounds) {
        let old = self.0.leaf_node(number).map(|leaf| Bounds {
            min: leaf.mins(),
            max: leaf.maxs(),
        });
        let is_snug = |old: Bounds| {
            let outer = bounds.padded(2.0 * PADDING);
            old.union(bounds) == old && outer.union(old) == outer
        };
        if !old.is_some_and(is_snug) {
            self.remove(number);
            self.0.insert(aabb(bounds.padded(PADDING)), number);
        }
    }

    pub fn remove(&mut self, number: u32) {
        self.0.remove(number);
    }

    pub fn touching(&self, bounds: Bounds) -> impl Iterator<Item = u32> {
        let node = BvhNode::leaf(aabb(bounds), 0);
        self.0.leaves(move |other| other.intersects(&node))
    }

    /// The boxes that a segment may pass through.
    pub fn along(&self, from: Vec3, to: Vec3) -> impl Iterator<Item = u32> {
        self.0.leaves(move |node| {
            let (min, max) = (node.mins(), node.maxs());
            Bounds { min, max }.meets_segment(from, to)
        })
    }
}
