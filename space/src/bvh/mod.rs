//! A bounding-volume tree with eight children to a node, one for each vector lane.

mod build;
mod moving;

pub use moving::MovingTree;

use crate::bounds::Bounds;
use fearless_simd::{f32x8, prelude::*};

pub const WIDTH: usize = 8;
/// Set in a child that is the number of a leaf and not of a node.
pub const LEAF: u32 = 1 << 31;

/// The children's boxes, axis by axis. An unused lane holds an empty box.
#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub struct Node {
    pub min: [[f32; WIDTH]; 3],
    pub max: [[f32; WIDTH]; 3],
    pub children: [u32; WIDTH],
}

impl Node {
    /// A node of up to eight boxes, whose children are all 0.
    pub fn of(boxes: impl IntoIterator<Item = Bounds>) -> Self {
        let mut node = Self {
            min: [[f32::INFINITY; WIDTH]; 3],
            max: [[f32::NEG_INFINITY; WIDTH]; 3],
            children: [0; WIDTH],
        };
        for (lane, bounds) in (0..WIDTH).zip(boxes) {
            node.set_box(lane, bounds);
        }
        node
    }

    fn set_box(&mut self, lane: usize, bounds: Bounds) {
        for axis in 0..3 {
            self.min[axis][lane] = bounds.min[axis];
            self.max[axis][lane] = bounds.max[axis];
        }
    }

    /// A bit for each child whose box touches `bounds`.
    #[inline(always)]
    pub fn touching<S: Simd>(&self, simd: S, bounds: &Bounds) -> u32 {
        let min = |axis: usize| &self.min[axis];
        let max = |axis: usize| &self.max[axis];
        let touches = f32x8::load_array_ref(simd, min(0)).simd_le(bounds.max.x)
            & f32x8::load_array_ref(simd, min(1)).simd_le(bounds.max.y)
            & f32x8::load_array_ref(simd, min(2)).simd_le(bounds.max.z)
            & f32x8::load_array_ref(simd, max(0)).simd_ge(bounds.min.x)
            & f32x8::load_array_ref(simd, max(1)).simd_ge(bounds.min.y)
            & f32x8::load_array_ref(simd, max(2)).simd_ge(bounds.min.z);
        // An endless query box touches even the empty boxes of unused lanes.
        let used = f32x8::load_array_ref(simd, min(0)).simd_lt(f32::INFINITY);
        (touches & used).to_bitmask() as u32
    }
}

/// Node 0 is the root, and is always there.
#[derive(Clone, Debug)]
pub struct Bvh {
    pub nodes: Vec<Node>,
}

impl Bvh {
    /// The leaves whose boxes touch `bounds`, in an order that depends only on the tree.
    #[inline(always)]
    pub fn touching<S: Simd>(&self, simd: S, bounds: Bounds) -> Touching<'_, S> {
        Touching {
            simd,
            bvh: self,
            bounds,
            stack: Stack::with(0),
        }
    }

    /// [`Self::touching`] for callers that are not vector kernels themselves.
    pub fn for_each_touching(&self, bounds: Bounds, mut visit: impl FnMut(u32)) {
        self.any_touching(bounds, |leaf| {
            visit(leaf);
            false
        });
    }

    /// Whether `test` holds for any leaf whose box touches `bounds`.
    pub fn any_touching(&self, bounds: Bounds, mut test: impl FnMut(u32) -> bool) -> bool {
        self.search(bounds, &mut test)
    }

    fn search(&self, bounds: Bounds, test: &mut dyn FnMut(u32) -> bool) -> bool {
        fearless_simd::dispatch!(fearless_simd::Level::new(), simd => {
            for leaf in self.touching(simd, bounds) {
                if test(leaf) {
                    return true;
                }
            }
            false
        })
    }
}

pub struct Touching<'a, S> {
    simd: S,
    bvh: &'a Bvh,
    bounds: Bounds,
    stack: Stack,
}

impl<S: Simd> Iterator for Touching<'_, S> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        loop {
            let child = self.stack.pop()?;
            if child & LEAF != 0 {
                return Some(child & !LEAF);
            }
            let node = &self.bvh.nodes[child as usize];
            for lane in Lanes(node.touching(self.simd, &self.bounds)) {
                self.stack.push(node.children[lane]);
            }
        }
    }
}

/// The children still to visit. Each level leaves at most seven behind.
pub struct Stack {
    children: [u32; (WIDTH - 1) * build::MAX_DEPTH + 1],
    len: usize,
}

impl Stack {
    #[inline(always)]
    pub fn with(child: u32) -> Self {
        Self {
            children: [child; _],
            len: 1,
        }
    }

    #[inline(always)]
    pub fn push(&mut self, child: u32) {
        self.children[self.len] = child;
        self.len += 1;
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<u32> {
        self.len = self.len.checked_sub(1)?;
        Some(self.children[self.len])
    }
}

/// The numbers of the bits that are set, lowest first.
pub struct Lanes(pub u32);

impl Iterator for Lanes {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lane = self.0.trailing_zeros() as usize;
        let any = self.0 != 0;
        self.0 &= self.0.wrapping_sub(1);
        any.then_some(lane)
    }
}
