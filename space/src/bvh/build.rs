//! Top-down building by the surface-area heuristic.

use super::{Bvh, LEAF, Node, WIDTH};
use crate::bounds::Bounds;

/// Below this depth groups are halved, which bounds the depth on any input.
const HEURISTIC_DEPTH: usize = 9;
/// Halving divides by eight at each level, so nine more levels hold 2²⁷ items.
pub const MAX_DEPTH: usize = HEURISTIC_DEPTH + 9;
const BINS: usize = 16;

impl Bvh {
    /// A tree in which leaf `n` is `boxes[n]`.
    pub fn of_boxes(boxes: &[Bounds]) -> Self {
        Self::with_leaves(boxes, 1, &mut |items| items[0])
    }

    /// A tree with up to `leaf_size` boxes in a leaf. `make_leaf` is given each leaf's boxes, and
    /// numbers it.
    pub fn with_leaves(
        boxes: &[Bounds],
        leaf_size: usize,
        make_leaf: &mut dyn FnMut(&[u32]) -> u32,
    ) -> Self {
        let mut items: Vec<u32> = (0..boxes.len() as u32).collect();
        let mut builder = Builder {
            boxes,
            leaf_size,
            make_leaf,
            nodes: Vec::new(),
        };
        builder.node(&mut items, 0);
        Self {
            nodes: builder.nodes,
        }
    }
}

struct Builder<'a> {
    boxes: &'a [Bounds],
    leaf_size: usize,
    make_leaf: &'a mut dyn FnMut(&[u32]) -> u32,
    nodes: Vec<Node>,
}

impl Builder<'_> {
    fn node(&mut self, items: &mut [u32], depth: usize) -> u32 {
        let index = self.nodes.len();
        self.nodes.push(Node::of([]));
        for (lane, (bounds, group)) in self.groups(items, depth).into_iter().enumerate() {
            let child = match group.len() {
                0 => continue,
                len if len <= self.leaf_size => LEAF | (self.make_leaf)(group),
                _ => self.node(group, depth + 1),
            };
            let node = &mut self.nodes[index];
            node.children[lane] = child;
            node.set_box(lane, bounds);
        }
        index as u32
    }

    fn groups<'i>(&self, items: &'i mut [u32], depth: usize) -> Vec<(Bounds, &'i mut [u32])> {
        let by_area = depth < HEURISTIC_DEPTH;
        let weight = |(bounds, group): &(Bounds, &mut [u32])| {
            if by_area {
                bounds.half_area()
            } else {
                group.len() as f32
            }
        };
        let mut groups = vec![(self.bounds(items), items)];
        while groups.len() < WIDTH {
            let too_big = (0..groups.len()).filter(|&at| groups[at].1.len() > self.leaf_size);
            let heaviest =
                too_big.max_by(|&a, &b| weight(&groups[a]).total_cmp(&weight(&groups[b])));
            let Some(heaviest) = heaviest else { break };
            let (_, group) = groups.swap_remove(heaviest);
            let cut = by_area.then(|| self.cheapest_cut(group)).flatten();
            let cut = cut.unwrap_or_else(|| self.middle_cut(group));
            let (low, high) = group.split_at_mut(cut);
            groups.extend([(self.bounds(low), low), (self.bounds(high), high)]);
        }
        groups
    }

    fn bounds(&self, items: &[u32]) -> Bounds {
        let boxes = items.iter().map(|&item| self.boxes[item as usize]);
        boxes.fold(Bounds::EMPTY, Bounds::union)
    }

    fn centres(&self, items: &[u32]) -> Bounds {
        Bounds::of(items.iter().map(|&item| self.boxes[item as usize].centre()))
    }

    /// Reorders `items` about the best cut, and gives its place.
    fn cheapest_cut(&self, items: &mut [u32]) -> Option<usize> {
        let centres = self.centres(items);
        let scale = BINS as f32 / centres.size();
        let bin = |item: u32, axis: usize| {
            let offset = self.boxes[item as usize].centre()[axis] - centres.min[axis];
            ((offset * scale[axis]) as usize).min(BINS - 1)
        };
        let join = |a: (Bounds, usize), b: &(Bounds, usize)| (a.0.union(b.0), a.1 + b.1);
        // A leaf is tested whole, so a group costs by the leaves that it fills.
        let cost = |(bounds, count): (Bounds, usize)| {
            bounds.half_area() * count.div_ceil(self.leaf_size) as f32
        };
        let mut best = (f32::INFINITY, None);
        for axis in 0..3 {
            let mut bins = [(Bounds::EMPTY, 0); BINS];
            for &item in items.iter() {
                let bin = &mut bins[bin(item, axis)];
                *bin = join(*bin, &(self.boxes[item as usize], 1));
            }
            let mut above = bins;
            for at in (0..BINS - 1).rev() {
                above[at] = join(above[at + 1], &bins[at]);
            }
            let mut below = bins[0];
            for at in 1..BINS {
                let total = cost(below) + cost(above[at]);
                if below.1 > 0 && above[at].1 > 0 && total < best.0 {
                    best = (total, Some((axis, at)));
                }
                below = join(below, &bins[at]);
            }
        }
        let (axis, first_above) = best.1?;
        let mut cut = 0;
        for at in 0..items.len() {
            if bin(items[at], axis) < first_above {
                items.swap(at, cut);
                cut += 1;
            }
        }
        Some(cut)
    }

    fn middle_cut(&self, items: &mut [u32]) -> usize {
        let axis = self.centres(items).size().max_position();
        let centre = |item: &u32| self.boxes[*item as usize].centre()[axis];
        items.sort_by(|a, b| centre(a).total_cmp(&centre(b)));
        items.len() / 2
    }
}
