use super::ThreadScratch;
use crate::World;
use crate::world::mind::WorldView;
use foeman_core::math::is_sane;
use foeman_core::{ActorId, Vec3, Waypoint};
use foeman_nodes::Mind;
use foeman_space::{NavFilter, NavPoint, Navigation, PathRequest, Projection, Search};
use std::sync::Arc;

/// How many paths make one job, and so the fewest that are worth waking another thread for.
const PATHS_PER_JOB: usize = 16;
/// How far from the navmesh the ends of a path may be. The second is tried when the first finds nothing.
pub(super) const REACHES: [Projection; 2] = [Projection::DEFAULT, Projection::new(3.0, 2.5, 6.0)];
/// A path that ends this much beyond the move's range from its goal has not reached it, in metres.
const GOAL_SLACK: f32 = 0.75;

pub(super) struct PathJob {
    agent: ActorId,
    /// The corners, and whether they lead all the way.
    found: Option<(Arc<[Waypoint]>, bool)>,
}

impl World {
    pub(super) fn plan_paths(&mut self) {
        self.choose_path_jobs();
        let (world, minds) = (self.shared.view(&()), &self.minds);
        let jobs = self.scratch.path_jobs.chunks_mut(PATHS_PER_JOB);
        self.workers
            .for_each_with(&mut self.scratch.threads, jobs, |scratch, jobs| {
                for job in jobs {
                    job.found = minds
                        .get(job.agent)
                        .and_then(|mind| find_path(mind, &world, scratch));
                }
            });
    }

    fn choose_path_jobs(&mut self) {
        let (queue, tick) = (&mut self.state.path_queue, self.state.ticks);
        for shard in &mut self.minds.shards {
            for slot in shard.wanting_path.without(shard.queued_for_path) {
                shard.queued_for_path.set(slot, true);
                queue.extend(
                    shard.minds[slot]
                        .iter()
                        .map(|mind| (mind.body().agent(), tick)),
                );
            }
        }
        let (jobs, budget) = (
            &mut self.scratch.path_jobs,
            self.state
                .budgets
                .paths
                .map_or(usize::MAX, |paths| paths.get() as usize),
        );
        while jobs.len() < budget
            && let Some((agent, asked)) = queue.pop_front()
        {
            let Some((shard, slot)) = self.minds.find(agent) else {
                continue;
            };
            shard.queued_for_path.set(slot, false);
            if shard.wanting_path.has(slot) {
                jobs.push(PathJob { agent, found: None });
                self.stats.longest_path_wait =
                    self.stats.longest_path_wait.max(tick.saturating_sub(asked));
            }
        }
        (self.stats.paths, self.stats.paths_waiting) = (jobs.len() as u64, queue.len() as u64);
    }

    pub(super) fn hand_out_paths(&mut self) {
        for job in self.scratch.path_jobs.drain(..) {
            let Some((shard, slot)) = self.minds.find(job.agent) else {
                continue;
            };
            let (path, is_complete) = job.found.unwrap_or_default();
            if let Some(mind) = &mut shard.minds[slot] {
                mind.state
                    .body
                    .give_path(path, is_complete, &self.shared.actors);
            }
            shard.refresh(slot);
        }
    }
}

/// The ground that a move from or to a point goes by.
pub(super) fn ground_near(
    navigation: &dyn Navigation,
    point: Vec3,
    filter: &NavFilter,
) -> Option<NavPoint> {
    REACHES
        .iter()
        .find_map(|reach| navigation.project(point, reach, filter))
}

fn find_path(
    mind: &Mind,
    world: &WorldView<'_>,
    scratch: &mut ThreadScratch,
) -> Option<(Arc<[Waypoint]>, bool)> {
    let request = mind.body().wants_path()?;
    let (start, goal) = (
        world.actors.get(mind.body().agent())?.position(),
        request
            .goal
            .position(world.actors)
            .filter(|goal| is_sane(*goal))?,
    );
    let Some(navigation) = world.navigation else {
        return Some((
            [start, goal]
                .map(|corner| Waypoint::new(corner, None))
                .into(),
            true,
        ));
    };
    let filter = &mind.state.filter;
    let ground = |point| ground_near(navigation, point, filter);
    let (from, to) = (ground(start)?, ground(goal)?);
    let search = if request.quick {
        Search::Quick
    } else {
        Search::Exact
    };
    let path = &mut scratch.path;
    navigation.find_path(
        &PathRequest::new(from, to)
            .with_search(search)
            .with_partial(request.approach),
        filter,
        &mut scratch.space,
        path,
    );

    let is_complete = path.is_complete()
        && foeman_core::math::flat_distance(to.position, goal) <= request.within + GOAL_SLACK;
    let is_usable =
        (is_complete || request.approach) && path.points().iter().all(|corner| is_sane(*corner));
    let link_to = |index: usize| {
        path.links()
            .iter()
            .find(|link| link.start + 1 == index)
            .map(|link| link.kind.clone())
    };
    let corners = path
        .points()
        .iter()
        .enumerate()
        .map(|(index, corner)| Waypoint::new(*corner, link_to(index)));
    is_usable.then(|| (corners.collect(), is_complete))
}
