//! The exact search. A shortest path is straight between the corners that it bends round, so the
//! search settles corners nearest first, and from each one pushes cones of sight through the
//! polygons that the corner hid from the one before it. This is the interval expansion of Polyanya
//! (Cui, Harabor and Grastien, 2017), except that only corners and unpromising cones are queued.
//!
//! The sides of a cone always point at vertices, never at computed crossings, so every test of
//! sidedness is exact. A corner is settled only after every cone that could shorten it, so its
//! distance does not depend on where the search stops.

use super::{LINK, link_of};
use crate::Travel;
use crate::navmesh::{Access, Edge, NONE, Place, Tile, Wedge};
use crate::queue::Queue;
use crate::stamped::Stamped;
use foeman_core::memory::prefetch;
use glam::DVec2;

/// Set in a queued id that is a cone's and not a node's.
const CONE: u32 = 1 << 31;

/// A place where a path starts, bends or lands from a link.
#[derive(Clone, Copy)]
pub struct Root {
    pub at: DVec2,
    pub distance: f64,
    pub parent: u32,
    /// A wedge's first edge, or a link's number with [`LINK`] set, or [`NONE`] at the start.
    pub node: u32,
}

/// The directions from a root between two sides. With zero sides it holds every direction.
#[derive(Clone, Copy, Default)]
pub struct View {
    pub right: DVec2,
    pub left: DVec2,
}

impl View {
    #[inline]
    pub fn holds(&self, offset: DVec2) -> bool {
        self.right.perp_dot(offset) >= 0.0 && offset.perp_dot(self.left) >= 0.0
    }
}

/// A view that enters a polygon over `edge`.
#[derive(Clone, Copy)]
struct Cone {
    view: View,
    edge: u32,
    polygon: u32,
    root: u32,
}

#[derive(Clone, Copy, Default)]
struct Label {
    distance: f64,
    parent: u32,
    is_settled: bool,
}

/// What a sweep is looking for.
pub trait Aim {
    /// It heads for one goal. So it meets ground that is in no cache, and settles few of the corners that it sees.
    const HAS_GOAL: bool = false;

    /// No more than what is left to go from `at`.
    fn estimate(&self, at: DVec2) -> f64;
    /// `None` to follow a view through an edge at once, or else a bound on all paths that do. The
    /// edge's ends are offsets from the root.
    fn defer(&self, root: &Root, view: &View, right: DVec2, left: DVec2) -> Option<f64>;
    /// Nothing above this is wanted in this run.
    fn horizon(&self) -> f64;
    /// Nothing above this will ever be wanted.
    fn limit(&self) -> f64;
    /// Hears of the bound that the search has come to.
    fn advance(&mut self, _bound: f64) {}
    /// Whether to stop here. A later run goes on as if it had not.
    fn is_spent(&self) -> bool {
        false
    }
    /// Hears that a root sees into a polygon.
    fn see(&mut self, polygon: u32, number: u32, root: &Root, view: &View);
}

#[derive(Default)]
pub struct SweepScratch {
    pub roots: Vec<Root>,
    labels: Stamped<Label>,
    queue: Queue,
    stack: Vec<Cone>,
    deferred: Vec<Cone>,
}

pub struct Sweep<'a, A> {
    pub aim: A,
    access: Access<'a>,
    travel: Travel,
    /// If set, links count by their cost, in units of this.
    ground_cost: Option<f32>,
    margin: f64,
    memory: &'a mut SweepScratch,
}

/// More than rounding and the tolerance for points on edges can take off a length.
pub fn margin(access: &Access) -> f64 {
    0.01 + 8.0 * f64::from(access.mesh.tolerance)
}

impl<'a, A: Aim> Sweep<'a, A> {
    pub fn new(
        access: Access<'a>,
        start: Place,
        travel: Travel,
        ground_cost: Option<f32>,
        aim: A,
        memory: &'a mut SweepScratch,
    ) -> Self {
        memory.roots.clear();
        memory.labels.reset();
        memory.queue.clear();
        memory.stack.clear();
        memory.deferred.clear();
        memory.roots.push(Root {
            at: access.mesh.interior(start),
            distance: 0.0,
            parent: NONE,
            node: NONE,
        });
        let mut sweep = Self::resume(access, travel, ground_cost, aim, memory);
        sweep.look_round(start.polygon, 0, DVec2::ZERO, 0.0);
        sweep
    }

    /// Takes up the search that `memory` holds.
    pub fn resume(
        access: Access<'a>,
        travel: Travel,
        ground_cost: Option<f32>,
        aim: A,
        memory: &'a mut SweepScratch,
    ) -> Self {
        Self {
            aim,
            access,
            travel,
            ground_cost,
            margin: margin(&access),
            memory,
        }
    }

    pub fn is_exhausted(&self) -> bool {
        self.memory.queue.is_empty() && self.memory.stack.is_empty()
    }

    /// Searches up to the aim's horizon.
    pub fn run(&mut self) {
        while !self.aim.is_spent() {
            if let Some(cone) = self.memory.stack.pop() {
                self.look_through(cone);
                continue;
            }
            let Some((bound, id)) = self.memory.queue.pop_within(self.aim.horizon()) else {
                return;
            };
            self.aim.advance(bound);
            if id & CONE == 0 {
                self.settle(id);
            } else {
                self.memory
                    .stack
                    .push(self.memory.deferred[(id & !CONE) as usize]);
            }
        }
    }

    fn settle(&mut self, node: u32) {
        let mesh = self.access.mesh;
        let Some(label) = self
            .memory
            .labels
            .get(node)
            .filter(|label| !label.is_settled)
        else {
            return;
        };
        self.memory.labels.set(
            node,
            Label {
                is_settled: true,
                ..label
            },
        );
        let link = link_of(node).map(|link| mesh.link(link));
        let at = link.map_or_else(|| mesh.edge(node).start, |link| link.inner_end);
        let (
            root,
            Label {
                distance, parent, ..
            },
        ) = (self.memory.roots.len() as u32, label);
        self.memory.roots.push(Root {
            at,
            distance,
            parent,
            node,
        });
        if let Some(link) = link {
            return self.look_round(link.end.polygon, root, DVec2::ZERO, 0.0);
        }
        let heading = at - self.memory.roots[parent as usize].at;
        let Some(wedge) = self.access.wedge(mesh.tile(node), node) else {
            return;
        };
        let Some(side) = bend(&wedge, heading) else {
            return;
        };
        // From the wall that the path bends towards, round to the line that it arrived on.
        let mut next = Some(if side > 0.0 { wedge.last } else { wedge.first });
        while let Some(edge) = next {
            let far_side = if side > 0.0 {
                mesh.next(edge)
            } else {
                mesh.previous(edge)
            };
            let is_last =
                side != 0.0 && side * heading.perp_dot(mesh.edge(far_side).start - at) <= 0.0;
            self.look_round(
                mesh.edge(edge).polygon,
                root,
                heading,
                if is_last { side } else { 0.0 },
            );
            next = match (is_last, side > 0.0) {
                (true, _) => None,
                (false, true) => self.access.clockwise(edge),
                (false, false) => self.access.anticlockwise(edge),
            };
        }
    }

    /// Looks across a polygon from a root within or at a corner of it: to the left of `heading` if
    /// `side` is 1, to the right if it is -1, and everywhere if it is 0.
    fn look_round(&mut self, index: u32, number: u32, heading: DVec2, side: f64) {
        let (tile, root) = (
            self.access.mesh.tile(index),
            self.memory.roots[number as usize],
        );
        let polygon = tile.polygon(index);
        self.enter(tile, index, number, &root, &View::default());
        let mut edge = tile.edge(polygon.end_edge - 1);
        let mut right = edge.start - root.at;
        let mut right_side = side * heading.perp_dot(right);
        for next in polygon.edges() {
            let left = tile.edge(next).start - root.at;
            let left_side = side * heading.perp_dot(left);
            if left_side >= 0.0 && left != DVec2::ZERO {
                self.reach_corner(tile, next, number, &root, left);
            }
            if (side == 0.0 || right_side > 0.0 || left_side > 0.0) && right.perp_dot(left) > 0.0 {
                let view = View {
                    right: if right_side < 0.0 { heading } else { right },
                    left: if left_side < 0.0 { heading } else { left },
                };
                self.cross(edge, number, &root, view, right, left);
            }
            (edge, right, right_side) = (tile.edge(next), left, left_side);
        }
    }

    /// Follows a cone across a polygon, whose far corners come from right to left.
    #[inline(always)]
    fn look_through(&mut self, cone: Cone) {
        let (tile, root, view) = (
            self.access.mesh.tile(cone.polygon),
            self.memory.roots[cone.root as usize],
            cone.view,
        );
        let polygon = tile.polygon(cone.polygon);
        self.enter(tile, cone.polygon, cone.root, &root, &view);
        let mut edge = polygon.next(cone.edge);
        let mut right = tile.edge(edge).start - root.at;
        let mut right_is_inside = false;
        loop {
            let next = polygon.next(edge);
            let left = tile.edge(next).start - root.at;
            let (past_right, short_of_left) = (view.right.perp_dot(left), left.perp_dot(view.left));
            if past_right > 0.0 && right.perp_dot(left) > 0.0 {
                let narrowed = View {
                    right: if right_is_inside { right } else { view.right },
                    left: if short_of_left > 0.0 { left } else { view.left },
                };
                self.cross(tile.edge(edge), cone.root, &root, narrowed, right, left);
            }
            if next == cone.edge || (past_right > 0.0 && short_of_left < 0.0) {
                return;
            }
            if past_right >= 0.0 {
                self.reach_corner(tile, next, cone.root, &root, left);
            }
            (edge, right, right_is_inside) = (next, left, past_right > 0.0);
        }
    }

    #[inline(always)]
    fn enter(&mut self, tile: &Tile, polygon: u32, number: u32, root: &Root, view: &View) {
        self.aim.see(polygon, number, root, view);
        if tile.polygon(polygon).has_links {
            self.reach_links(polygon, number, root, view);
        }
    }

    #[inline(always)]
    fn cross(
        &mut self,
        edge: &Edge,
        number: u32,
        root: &Root,
        view: View,
        right: DVec2,
        left: DVec2,
    ) {
        if !self.access.crosses(edge) || view.right.perp_dot(view.left) <= 0.0 {
            return;
        }
        let cone = Cone {
            view,
            edge: edge.twin,
            polygon: edge.neighbour,
            root: number,
        };
        if A::HAS_GOAL {
            let tile = self.access.mesh.tile(edge.neighbour);
            prefetch(tile.polygon(edge.neighbour));
            prefetch(tile.edges_around(edge.twin));
        }
        match self.aim.defer(root, &view, right, left) {
            None => self.memory.stack.push(cone),
            Some(bound) if bound - self.margin <= self.aim.limit() => {
                let id = CONE | self.memory.deferred.len() as u32;
                self.memory.deferred.push(cone);
                self.memory
                    .queue
                    .push(bound * (1.0 - 1e-6) - self.margin, id);
            }
            Some(_) => {}
        }
    }

    #[inline(always)]
    fn reach_corner(&mut self, tile: &Tile, edge: u32, number: u32, root: &Root, offset: DVec2) {
        if let Some(node) = self.access.wedge_start(tile, edge) {
            let distance = root.distance + offset.length();
            let bound = distance + self.aim.estimate(root.at + offset);
            let may_bend = |access: Access| {
                A::HAS_GOAL
                    || access
                        .wedge(tile, edge)
                        .is_some_and(|it| bend(&it, offset).is_some())
            };
            // An arrival that cannot bend still counts, since it rules out every longer one.
            if bound - self.margin <= self.aim.limit()
                && self.improve(node, distance, number)
                && may_bend(self.access)
            {
                self.memory.queue.push(bound, node);
                if A::HAS_GOAL {
                    self.access.prefetch_wedge(node);
                }
            }
        }
    }

    #[inline(never)]
    fn reach_links(&mut self, polygon: u32, number: u32, root: &Root, view: &View) {
        let mesh = self.access.mesh;
        for (index, link) in mesh.links_from(polygon) {
            let (offset, cost) = (link.inner_start - root.at, self.access.link_cost(link));
            if link.serves(self.travel) && cost.is_finite() && view.holds(offset) {
                let weight = self
                    .ground_cost
                    .map_or(1.0, |ground| f64::from(cost / ground));
                let distance = root.distance + offset.length() + link.length * weight;
                let node = LINK | index;
                if self.improve(node, distance, number) {
                    let bound = distance + self.aim.estimate(link.inner_end);
                    self.memory.queue.push(bound, node);
                }
            }
        }
    }

    #[inline(always)]
    fn improve(&mut self, node: u32, distance: f64, parent: u32) -> bool {
        let beats = |old: Label| !old.is_settled && (distance, parent) < (old.distance, old.parent);
        let is_better =
            distance <= self.aim.limit() && self.memory.labels.get(node).is_none_or(beats);
        if is_better {
            self.memory.labels.set(
                node,
                Label {
                    distance,
                    parent,
                    is_settled: false,
                },
            );
        }
        is_better
    }
}

/// Which way a taut path bends at a wedge: 1 for left, -1 for right, 0 for either, `None` if it
/// cannot bend there.
#[inline(always)]
fn bend(wedge: &Wedge, heading: DVec2) -> Option<f64> {
    let (first, last) = (
        heading.perp_dot(wedge.first_wall),
        heading.perp_dot(wedge.last_wall),
    );
    if wedge.is_full_turn {
        Some(0.0)
    } else if last > 0.0 && first >= 0.0 {
        Some(1.0)
    } else {
        (first < 0.0 && last <= 0.0).then_some(-1.0)
    }
}
