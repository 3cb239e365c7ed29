//! A* from edge to edge. It knows area costs and is quick, but picks one point on each edge, so the
//! corridor that it finds is not always the best.

use super::funnel;
use super::single::PathWriter;
use crate::flat::{flat, mirrored_to_right, nearest_on_segment};
use crate::navmesh::{Access, NONE, Place};
use crate::queue::Queue;
use crate::stamped::Stamped;
use crate::{Search, Travel};
use glam::DVec2;

/// How much a quick search overrates the way that is left.
const HASTE: f64 = 1.2;

#[derive(Default)]
pub struct CorridorScratch {
    /// By node: each edge as a way into its polygon, then each link, then the start.
    steps: Stamped<Step>,
    entered: Stamped<()>,
    queue: Queue,
}

#[derive(Clone, Copy, Default)]
struct Step {
    at: DVec2,
    cost: f64,
    polygon: u32,
    parent: u32,
    is_settled: bool,
}

pub struct Corridors<'a> {
    access: Access<'a>,
    start: Place,
    travel: Travel,
    /// Where to head for, and the least that a metre towards it is taken to cost.
    goal: Option<(DVec2, f64)>,
    memory: &'a mut CorridorScratch,
}

impl<'a> Corridors<'a> {
    pub fn new(
        access: Access<'a>,
        start: Place,
        travel: Travel,
        memory: &'a mut CorridorScratch,
    ) -> Self {
        let first = access.mesh.edges.len() + access.mesh.links.len();
        memory.steps.reset(first + 1);
        memory.entered.reset(access.mesh.polygons.len());
        memory.queue.clear();
        let mut corridors = Self {
            access,
            start,
            travel,
            goal: None,
            memory,
        };
        corridors.offer(first as u32, start.polygon, flat(start.position), 0.0, NONE);
        corridors
    }

    /// The node by which the best corridor enters the goal's polygon.
    pub fn search_to(&mut self, goal: Place, search: Search) -> Option<u32> {
        let haste = if search == Search::Quick { HASTE } else { 1.0 };
        let at = flat(goal.position);
        self.goal = Some((at, f64::from(self.access.cost_range().0) * haste));
        let last_cost = f64::from(self.access.polygon_cost(goal.polygon));
        let mut best = (f64::INFINITY, None);
        while let Some((node, step)) = self.settle_within(best.0) {
            if step.polygon == goal.polygon {
                let cost = step.cost + step.at.distance(at) * last_cost;
                best = if cost < best.0 {
                    (cost, Some(node))
                } else {
                    best
                };
            }
        }
        best.1
    }

    /// The nearest polygon not yet given, and the node that enters it.
    pub fn next_polygon(&mut self) -> Option<(u32, u32)> {
        loop {
            let (node, step) = self.settle_within(f64::INFINITY)?;
            if self.memory.entered.mark(step.polygon) {
                return Some((node, step.polygon));
            }
        }
    }

    fn settle_within(&mut self, limit: f64) -> Option<(u32, Step)> {
        let (access, mesh) = (self.access, self.access.mesh);
        let (node, step) = loop {
            let (_, node) = self.memory.queue.pop_within(limit)?;
            if let Some(step) = self.memory.steps.get(node).filter(|step| !step.is_settled) {
                break (node, step);
            }
        };
        self.memory.steps.set(
            node,
            Step {
                is_settled: true,
                ..step
            },
        );
        let ground_cost = f64::from(access.polygon_cost(step.polygon));
        let cost_to = |at: DVec2| step.cost + step.at.distance(at) * ground_cost;
        for index in mesh.polygon(step.polygon).edges() {
            let edge = mesh.edge(index);
            if index != node && access.crosses(edge) {
                let at = self.crossing(step.at, mesh.ends(index));
                self.offer(edge.twin, edge.neighbour, at, cost_to(at), node);
            }
        }
        for (index, link) in mesh.links_from(step.polygon) {
            let cost = cost_to(link.inner_start) + link.length * f64::from(access.link_cost(link));
            if link.serves(self.travel) && cost.is_finite() {
                self.offer(
                    mesh.edges.len() as u32 + index,
                    link.end.polygon,
                    link.inner_end,
                    cost,
                    node,
                );
            }
        }
        Some((node, step))
    }

    /// Where best to cross an edge that leads out of the polygon of `from`.
    fn crossing(&self, from: DVec2, (start, end): (DVec2, DVec2)) -> DVec2 {
        let along = end - start;
        let aimed = self.goal.map_or(from, |(goal, _)| {
            let goal = mirrored_to_right(along, goal - start);
            let before = along.perp_dot(from - start).max(0.0);
            from.lerp(
                start + goal,
                before / (before - along.perp_dot(goal)).max(1e-12),
            )
        });
        nearest_on_segment(start, end, aimed)
    }

    fn offer(&mut self, node: u32, polygon: u32, at: DVec2, cost: f64, parent: u32) {
        let estimate = |at: DVec2| {
            self.goal
                .map_or(0.0, |(goal, rate)| at.distance(goal) * rate)
        };
        let beats =
            |old: Step| !old.is_settled && cost + estimate(at) < old.cost + estimate(old.at);
        if self.memory.steps.get(node).is_none_or(beats) {
            self.memory.queue.push(cost + estimate(at), node);
            self.memory.steps.set(
                node,
                Step {
                    at,
                    cost,
                    polygon,
                    parent,
                    is_settled: false,
                },
            );
        }
    }

    /// The cost of the taut path through the corridor that ends with `last`. A writer gets all of it
    /// but the goal.
    pub fn pull(
        &self,
        last: u32,
        goal: Place,
        trail: &mut Vec<u32>,
        mut writer: Option<&mut PathWriter>,
    ) -> f64 {
        let (access, mesh) = (&self.access, self.access.mesh);
        let parent = |&node: &u32| {
            self.memory
                .steps
                .get(node)
                .map(|step| step.parent)
                .filter(|&node| node != NONE)
        };
        trail.clear();
        trail.extend(std::iter::successors(Some(last), parent));
        trail.pop();
        trail.reverse();
        if let Some(writer) = &mut writer {
            writer.walk(self.start.position);
        }
        let (mut from, mut cost, mut rest) = (self.start, 0.0, &trail[..]);
        while let Some(at) = rest
            .iter()
            .position(|&node| node as usize >= mesh.edges.len())
        {
            let index = rest[at] as usize - mesh.edges.len();
            let link = &mesh.links[index];
            cost += funnel::pull(access, from, &rest[..at], link.start, writer.as_deref_mut());
            cost += link.length * f64::from(access.link_cost(link));
            if let Some(writer) = &mut writer {
                writer.link(access, index);
            }
            (from, rest) = (link.end, &rest[at + 1..]);
        }
        cost + funnel::pull(access, from, rest, goal, writer)
    }
}
