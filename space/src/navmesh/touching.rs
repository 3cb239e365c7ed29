//! Finding the tiles and polygons in a box.

use super::NavMesh;
use crate::bounds::Bounds;
use crate::bvh::{self, Lanes, Node, WIDTH};
use fearless_simd::{Level, dispatch, prelude::*};
use smallvec::SmallVec;

pub type SlotList = SmallVec<[u32; 32]>;

pub struct Touching<'a, S> {
    simd: S,
    mesh: &'a NavMesh,
    bounds: Bounds,
    base: bvh::Touching<'a, S>,
    later: SlotList,
    nodes: std::slice::Iter<'a, Node>,
    polygons: &'a [u32; WIDTH],
    lanes: Lanes,
}

impl NavMesh {
    /// The polygons whose boxes touch `bounds`, in an order that depends only on the mesh.
    #[inline(always)]
    pub(super) fn touching<S: Simd>(&self, simd: S, bounds: Bounds) -> Touching<'_, S> {
        let mut later = SlotList::new();
        if !self.placed.is_empty() {
            self.add_later_slots(bounds, &mut later);
        }
        Touching {
            simd,
            mesh: self,
            bounds,
            base: self.base.tree.touching(simd, bounds),
            later,
            nodes: [].iter(),
            polygons: &[0; WIDTH],
            lanes: Lanes(0),
        }
    }

    /// [`Self::touching`] for callers that are not vector kernels themselves.
    pub(crate) fn for_each_touching(&self, bounds: Bounds, mut visit: impl FnMut(u32)) {
        self.visit_touching(bounds, &mut visit);
    }

    fn visit_touching(&self, bounds: Bounds, visit: &mut dyn FnMut(u32)) {
        dispatch!(Level::new(), simd => {
            for polygon in self.touching(simd, bounds) {
                visit(polygon);
            }
        });
    }

    #[inline(never)]
    fn add_later_slots(&self, bounds: Bounds, slots: &mut SlotList) {
        slots.extend(self.placed.touching(bounds));
        slots.sort_unstable();
    }

    /// The slots of the tiles that answer for ground in `bounds`, in rising order.
    pub(super) fn slots_touching(&self, bounds: Bounds) -> SlotList {
        let mut slots = SlotList::new();
        self.base
            .tree
            .for_each_touching(bounds, |slot| slots.push(slot));
        self.add_later_slots(bounds, &mut slots);
        let plan = |slot: u32| self.tiles[slot as usize].plan.as_ref();
        slots.retain(|slot| plan(*slot).is_some_and(|plan| plan.bounds.touches(&bounds)));
        slots
    }
}

impl<S: Simd> Iterator for Touching<'_, S> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        loop {
            if let Some(lane) = self.lanes.next() {
                return Some(self.polygons[lane % WIDTH]);
            }
            if let Some(node) = self.nodes.next() {
                self.lanes = Lanes(node.touching(self.simd, &self.bounds));
                self.polygons = &node.children;
                continue;
            }
            let slot = match self.base.next() {
                Some(slot) => slot,
                None => self.later.pop()?,
            };
            self.nodes = self.mesh.tiles[slot as usize].boxes.iter();
        }
    }
}
