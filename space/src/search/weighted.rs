//! The search where costs differ. It goes between points that are spread along every edge, closely
//! where the cost changes. A step remembers where its path last bent, and goes straight on from
//! there wherever it can, so the points on even ground add hardly any length.

use super::refine::Route;
use super::sweep::View;
use super::{LINK, Work};
use crate::Travel;
use crate::flat::{flat, nearest_on_segment};
use crate::navmesh::{Access, NONE, Place};
use crate::queue::Queue;
use crate::stamped::Stamped;
use glam::DVec2;

/// The metres between points and the most gaps on an edge: within even ground, and at its border.
const SPACINGS: [(f64, u32); 2] = [(2.0, 6), (0.5, 32)];
/// The outermost points lie this share of the edge short of its ends.
const INSET: f64 = 1e-4;
/// Refining takes at most this share off a route's cost.
const REFINING_GAIN: f64 = 0.1;
/// The units of work that settling one step takes.
pub const STEP_WORK: i64 = 8;

#[derive(Default)]
pub struct WeightedScratch {
    steps: Vec<Step>,
    /// By node: where its steps are. They lie together.
    ranges: Stamped<(u32, u32)>,
    queue: Queue,
}

/// The cheapest known way into a polygon by one point.
#[derive(Clone, Copy)]
pub struct Step {
    pub polygon: u32,
    pub cost: f64,
    at: DVec2,
    /// The cost of a metre in the polygon.
    rate: f64,
    /// The edge as the polygon has it, a link, or [`NONE`] at the start.
    node: u32,
    parent: u32,
    /// Where its path last bent, the cost up to there, and what can be seen from there.
    anchor: DVec2,
    anchor_cost: f64,
    view: View,
    is_settled: bool,
}

impl Step {
    /// A step that no path has reached yet.
    fn unreached(access: &Access, node: u32, polygon: u32, at: DVec2) -> Self {
        Self {
            polygon,
            cost: f64::INFINITY,
            at,
            rate: access.polygon_cost(polygon).into(),
            node,
            parent: NONE,
            anchor: at,
            anchor_cost: f64::INFINITY,
            view: View::default(),
            is_settled: false,
        }
    }

    /// Where the way to a point of the polygon last bends, the cost up to there, and its view.
    #[inline]
    fn anchor_for(&self, point: DVec2) -> (DVec2, f64, View) {
        if self.view.holds(point - self.anchor) {
            (self.anchor, self.anchor_cost, self.view)
        } else {
            (self.at, self.cost, View::default())
        }
    }

    #[inline]
    pub fn cost_to(&self, point: DVec2) -> f64 {
        let (anchor, cost, _) = self.anchor_for(point);
        cost + self.rate * anchor.distance(point)
    }
}

pub struct Weighted<'a> {
    access: Access<'a>,
    travel: Travel,
    start: DVec2,
    /// Where to head for, and the least that a metre towards it can cost.
    goal: Option<(DVec2, f64)>,
    memory: &'a mut WeightedScratch,
}

/// Where a path may cross an edge. On a very long one, the points nearest to `ends` may be the only ones of use.
pub fn points_on_edge(
    (right, left): (DVec2, DVec2),
    is_border: bool,
    ends: impl IntoIterator<Item = DVec2>,
) -> impl Iterator<Item = DVec2> {
    let (spacing, most) = SPACINGS[usize::from(is_border)];
    let gaps = ((right.distance(left) / spacing).ceil() as u32).clamp(1, most);
    let (right, left) = (right.lerp(left, INSET), left.lerp(right, INSET));
    let ends = ends.into_iter().filter(move |_| gaps == most);
    (0..=gaps)
        .map(move |gap| right.lerp(left, f64::from(gap) / f64::from(gaps)))
        .chain(ends.map(move |end| nearest_on_segment(right, left, end)))
}

/// Fills `route` with a cheap way between two places, and says whether it found one that may cost
/// less than `to_beat`.
pub fn search(
    access: Access,
    [from, to]: [Place; 2],
    to_beat: f64,
    (memory, work): (&mut WeightedScratch, &mut Work),
    route: &mut Route,
) -> bool {
    let goal = flat(to.position);
    let mut search = Weighted::new(access, from, Travel::FromPlace, Some(goal), memory);
    let mut best = (to_beat * (1.0 + REFINING_GAIN), None);
    while !work.is_spent()
        && let Some((index, step)) = search.next_within(best.0)
    {
        work.left -= STEP_WORK;
        if step.polygon == to.polygon && step.cost_to(goal) < best.0 {
            best = (step.cost_to(goal), Some(index));
        }
    }
    route.set(&access, from, memory.way_back(best.1.unwrap_or(NONE)), to);
    best.1.is_some()
}

impl WeightedScratch {
    pub fn step(&self, index: u32) -> &Step {
        &self.steps[index as usize]
    }

    /// The nodes and points that lead to a step, from last to first.
    pub fn way_back(&self, last: u32) -> impl Iterator<Item = (u32, DVec2)> {
        let step = |index: u32| {
            self.steps
                .get(index as usize)
                .filter(|step| step.node != NONE)
        };
        std::iter::successors(step(last), move |last| step(last.parent))
            .map(|step| (step.node, step.at))
    }
}

impl<'a> Weighted<'a> {
    pub fn new(
        access: Access<'a>,
        from: Place,
        travel: Travel,
        goal: Option<DVec2>,
        memory: &'a mut WeightedScratch,
    ) -> Self {
        let start = access.mesh.interior(from);
        memory.steps.clear();
        memory.ranges.reset();
        memory.queue.clear();
        memory.steps.push(Step {
            cost: 0.0,
            anchor_cost: 0.0,
            ..Step::unreached(&access, NONE, from.polygon, start)
        });
        memory.queue.push(0.0, 0);
        Self::resume(access, travel, goal, memory)
    }

    /// Takes up the search that `memory` holds.
    pub fn resume(
        access: Access<'a>,
        travel: Travel,
        goal: Option<DVec2>,
        memory: &'a mut WeightedScratch,
    ) -> Self {
        let start = memory.steps[0].at;
        let goal = goal.map(|goal| (goal, access.cost_range().0.into()));
        Self {
            access,
            travel,
            start,
            goal,
            memory,
        }
    }

    /// Settles the most promising step, unless no path by it can cost `bound` or less.
    pub fn next_within(&mut self, bound: f64) -> Option<(u32, Step)> {
        let (index, step) = loop {
            let (_, index) = self.memory.queue.pop_within(bound)?;
            let step = &mut self.memory.steps[index as usize];
            if !std::mem::replace(&mut step.is_settled, true) {
                break (index, *step);
            }
        };
        let mesh = self.access.mesh;
        for edge in mesh.polygon(step.polygon).edges() {
            if self.access.crosses(mesh.edge(edge)) {
                self.cross(index, &step, edge);
            }
        }
        for (number, link) in mesh.links_from(step.polygon) {
            let cost = step.cost_to(link.inner_start)
                + link.length * f64::from(self.access.link_cost(link));
            if link.serves(self.travel) && cost.is_finite() {
                let landing = self
                    .steps_of(LINK | number, link.end.polygon, || {
                        [link.inner_end].into_iter()
                    })
                    .start;
                self.offer(landing, index, cost, None);
            }
        }
        Some((index, step))
    }

    fn steps_of<I: Iterator<Item = DVec2>>(
        &mut self,
        node: u32,
        polygon: u32,
        points: impl FnOnce() -> I,
    ) -> std::ops::Range<u32> {
        let WeightedScratch { steps, ranges, .. } = self.memory;
        let (first, end) = ranges.get(node).unwrap_or_else(|| {
            let (first, blank) = (
                steps.len() as u32,
                Step::unreached(&self.access, node, polygon, DVec2::ZERO),
            );
            steps.extend(points().map(|at| Step { at, ..blank }));
            ranges.set(node, (first, steps.len() as u32));
            (first, steps.len() as u32)
        });
        first..end
    }

    fn cross(&mut self, index: u32, step: &Step, id: u32) {
        let (edge, (right, left)) = (self.access.mesh.edge(id), self.access.mesh.ends(id));
        let is_border = f64::from(self.access.polygon_cost(edge.neighbour)) != step.rate;
        // A path may leave a road by the edge that it came on by.
        if id == step.node && !is_border {
            return;
        }
        let (start, goal) = (self.start, self.goal.map(|goal| goal.0));
        let points =
            || points_on_edge((right, left), is_border, std::iter::once(start).chain(goal));
        for target in self.steps_of(edge.twin, edge.neighbour, points) {
            let Step {
                at,
                cost: known,
                is_settled,
                ..
            } = self.memory.steps[target as usize];
            let (anchor, anchor_cost, view) = step.anchor_for(at);
            let cost = anchor_cost + step.rate * anchor.distance(at);
            if is_settled || cost >= known {
                continue;
            }
            let (right, left) = (right - anchor, left - anchor);
            let narrowed = View {
                right: if view.right.perp_dot(right) >= 0.0 {
                    right
                } else {
                    view.right
                },
                left: if left.perp_dot(view.left) >= 0.0 {
                    left
                } else {
                    view.left
                },
            };
            let goes_on = !is_border && narrowed.right.perp_dot(narrowed.left) > 1e-9;
            self.offer(
                target,
                index,
                cost,
                goes_on.then_some((anchor, anchor_cost, narrowed)),
            );
        }
    }

    /// Without an earlier bend to go straight on from, the step is one itself.
    fn offer(&mut self, index: u32, parent: u32, cost: f64, bend: Option<(DVec2, f64, View)>) {
        let step = &mut self.memory.steps[index as usize];
        if !step.is_settled && cost < step.cost {
            (step.cost, step.parent) = (cost, parent);
            (step.anchor, step.anchor_cost, step.view) =
                bend.unwrap_or((step.at, cost, View::default()));
            let estimate = self
                .goal
                .map_or(0.0, |(goal, rate)| step.at.distance(goal) * rate);
            self.memory.queue.push(cost + estimate, index);
        }
    }
}
