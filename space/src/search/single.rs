//! One path between two places.

use super::sweep::{Aim, Root, Sweep, View};
use super::{SearchScratch, corridor, link_of, weighted};
use crate::flat::mirrored_to_right;
use crate::navmesh::{Access, FloodScratch, NONE, Place};
use crate::{Path, PathStatus, Search, Travel};
use glam::{DVec2, Vec3};

/// Cones that are at most this many metres worse than the best are followed without queueing.
const EAGERNESS: f64 = 1.0;

struct Goal {
    at: DVec2,
    polygon: u32,
    bound: f64,
    best: f64,
    root: u32,
}

impl Aim for Goal {
    #[inline]
    fn estimate(&self, at: DVec2) -> f64 {
        at.distance(self.at)
    }

    #[inline]
    fn defer(&self, root: &Root, view: &View, right: DVec2, left: DVec2) -> Option<f64> {
        let along = left - right;
        let goal = right + mirrored_to_right(along, self.at - root.at - right);
        let past = |side: DVec2| {
            let crossing = side * (right.perp_dot(along) / side.perp_dot(along));
            crossing.length() + crossing.distance(goal)
        };
        let rest = if view.right.perp_dot(goal) < 0.0 {
            past(view.right)
        } else if goal.perp_dot(view.left) < 0.0 {
            past(view.left)
        } else {
            goal.length()
        };
        Some(root.distance + rest).filter(|&bound| bound > self.bound + EAGERNESS)
    }

    fn horizon(&self) -> f64 {
        self.best
    }

    fn limit(&self) -> f64 {
        self.best
    }

    fn advance(&mut self, bound: f64) {
        self.bound = self.bound.max(bound);
    }

    #[inline]
    fn see(&mut self, polygon: u32, number: u32, root: &Root, view: &View) {
        if polygon == self.polygon && view.holds(self.at - root.at) {
            let distance = root.distance + root.at.distance(self.at);
            if distance < self.best {
                (self.best, self.root) = (distance, number);
            }
        }
    }
}

/// Writes the points of a path, leaving out a corner that the path already stands on.
pub struct PathWriter<'a>(&'a mut Path);

impl PathWriter<'_> {
    pub fn walk(&mut self, point: Vec3) {
        if self.0.points().last() != Some(&point) {
            self.0.push(point);
        }
    }

    pub fn link(&mut self, access: &Access, link: u32) {
        let link = access.mesh.link(link);
        self.walk(link.start.position);
        self.0
            .push_link(access.mesh.link_def(link).kind.clone(), link.end.position);
    }
}

/// Fills a cleared path. A goal that cannot be reached gives a partial path if `near` says which
/// point to get near to.
pub fn find_path(
    access: Access,
    (from, to): (Place, Option<Place>),
    near: Option<Vec3>,
    search: Search,
    (scratch, flood): (&mut SearchScratch, &mut FloodScratch),
    path: &mut Path,
) {
    let (to, status) = match to.filter(|to| access.reachable(from.polygon, to.polygon, flood)) {
        Some(to) => (Some(to), PathStatus::Complete),
        None => {
            let nearest = |point| {
                access
                    .connected(from.polygon, Travel::FromPlace, flood)
                    .nearest(point)
            };
            (near.and_then(nearest), PathStatus::Partial)
        }
    };
    let Some(to) = to else { return };
    let is_uniform = access.cost_range() == (1.0, 1.0);
    let mut writer = PathWriter(path);
    writer.walk(from.position);
    let cost = if !is_uniform {
        cheapest(access, from, to, (scratch, flood), &mut writer)
    } else if search == Search::Exact
        && let Some((length, root)) = shortest(access, from, to, 1.0, scratch)
    {
        write_roots(&access, root, scratch, &mut writer);
        length
    } else if corridor::search(access, from, to, &mut scratch.corridor, &mut scratch.route) {
        scratch.route.write(&access, &mut writer)
    } else {
        f64::INFINITY
    };
    if cost.is_finite() {
        path.push(to.position);
        path.set_status(status);
        if !is_uniform {
            path.set_cost(cost as f32);
        }
    } else {
        path.clear();
    }
}

/// Where costs differ, the exact path that stays on ground like the start's competes with the
/// weighted search's. So an area that is out of the way costs no exactness.
fn cheapest(
    access: Access,
    from: Place,
    to: Place,
    (scratch, flood): (&mut SearchScratch, &mut FloodScratch),
    writer: &mut PathWriter,
) -> f64 {
    let (rate, least_rate) = (access.polygon_cost(from.polygon), access.cost_range().0);
    let even = access.only_costing(rate);
    let is_even = even.reachable(from.polygon, to.polygon, flood);
    // No path can cost less than the shortest of all would on the cheapest ground.
    let least = (is_even && rate == least_rate)
        .then(|| shortest(access, from, to, rate, scratch))
        .flatten();
    let exact = is_even
        .then(|| shortest(even, from, to, rate, scratch))
        .flatten();
    let exact_cost = exact.map_or(f64::INFINITY, |(length, _)| length * f64::from(rate));
    let is_unbeatable = least
        .zip(exact)
        .is_some_and(|(least, exact)| exact.0 <= least.0 * 1.001);
    let SearchScratch {
        weighted, route, ..
    } = scratch;
    if !is_unbeatable
        && weighted::search(access, from, to, exact_cost, weighted, route)
        && route.refine(&access) < exact_cost
    {
        // Keeping to the verge adds a little, which may lose it the lead.
        let cost = route.write(&access, writer);
        if cost < exact_cost {
            return cost;
        }
        writer.0.clear();
        writer.walk(from.position);
    }
    if let Some((_, root)) = exact {
        write_roots(&access, root, scratch, writer);
    }
    exact_cost
}

/// The length of the shortest path, and its last root.
fn shortest(
    access: Access,
    from: Place,
    to: Place,
    ground_cost: f32,
    scratch: &mut SearchScratch,
) -> Option<(f64, u32)> {
    let goal = Goal {
        at: access.mesh.interior(to),
        polygon: to.polygon,
        bound: from
            .position
            .with_y(0.0)
            .distance(to.position.with_y(0.0))
            .into(),
        best: f64::INFINITY,
        root: NONE,
    };
    let travel = Travel::FromPlace;
    let mut sweep = Sweep::new(
        access,
        from,
        travel,
        Some(ground_cost),
        goal,
        &mut scratch.sweep,
    );
    sweep.run();
    (sweep.aim.root != NONE).then_some((sweep.aim.best, sweep.aim.root))
}

fn write_roots(access: &Access, last: u32, scratch: &mut SearchScratch, writer: &mut PathWriter) {
    let (mesh, roots) = (access.mesh, &scratch.sweep.roots);
    let chain = std::iter::successors(Some(&roots[last as usize]), |root| {
        roots.get(root.parent as usize)
    });
    scratch.trail.clear();
    scratch
        .trail
        .extend(chain.map(|root| root.node).filter(|&node| node != NONE));
    for &node in scratch.trail.iter().rev() {
        match link_of(node) {
            Some(link) => writer.link(access, link),
            None => writer.walk(mesh.vertex(node)),
        }
    }
}
