use super::ThreadScratch;
use crate::World;
use crate::world::mind::{CutOff, WorldView};
use foeman_core::math::is_sane;
use foeman_core::{ActorId, Vec3, Waypoint};
use foeman_nodes::Mind;
use foeman_space::{NavFilter, NavPoint, Navigation, PathRequest, Projection, Search};
use std::sync::Arc;

/// How many paths make one job, and so the fewest that are worth waking another thread for.
const PATHS_PER_JOB: usize = 16;
/// How far from the navmesh the ends of a path may be. The second is tried when the first finds nothing.
pub(super) const REACHES: [Projection; 2] = [Projection::DEFAULT, Projection::new(3.0, 2.5, 6.0)];
/// A move that may approach looks this far for ground near its goal, in metres, one after the other.
const FAR_REACHES: [f32; 7] = [10.0, 30.0, 100.0, 300.0, 1e3, 1e4, 4e6];
/// A move to a point this near to the agent's target is a move to the target, in metres.
const AT_TARGET: f32 = 3.0;

pub(super) struct PathJob {
    agent: ActorId,
    /// The corners, and whether they lead all the way.
    found: Option<(Arc<[Waypoint]>, bool)>,
    /// The actor that it was going to, if no way leads there.
    cut_off_from: Option<ActorId>,
}

impl World {
    pub(super) fn plan_paths(&mut self) {
        self.check_cut_off_agents();
        self.choose_path_jobs();
        let (world, minds) = (self.shared.view(&()), &self.minds);
        let jobs = self.scratch.path_jobs.chunks_mut(PATHS_PER_JOB);
        self.workers
            .for_each_with(&mut self.scratch.threads, jobs, |scratch, jobs| {
                for job in jobs {
                    let mind = minds.get(job.agent);
                    job.found = mind
                        .and_then(|mind| find_path(mind, &world, scratch, &mut job.cut_off_from));
                }
            });
    }

    /// Those whose way has opened bid for roles like any other again.
    fn check_cut_off_agents(&mut self) {
        let (world, scratch) = (self.shared.view(&()), &mut self.scratch.threads[0].space);
        for shard in &mut self.minds.shards {
            for slot in shard.cut_off {
                let Some(state) = shard.minds[slot].as_mut().map(|mind| &mut mind.state) else {
                    continue;
                };
                let Some(cut_off) = state
                    .cut_off
                    .as_mut()
                    .filter(|it| it.next_check <= world.now)
                else {
                    continue;
                };
                let (id, filter) = (state.body.agent(), &state.filter);
                let mut is_joined = || {
                    let navigation = world.navigation?;
                    let ground =
                        |id| ground_near(navigation, world.actors.living(id)?.position(), filter);
                    Some(navigation.reachable(ground(id)?, ground(cut_off.from)?, filter, scratch))
                };
                if is_joined() == Some(false) {
                    cut_off.still_holds(world.now);
                } else {
                    state.cut_off = None;
                    self.scratch.ids.push(id);
                    shard.refresh(slot);
                }
            }
        }
        self.reconsider_roles();
    }

    /// Of the agents in the scratch list.
    fn reconsider_roles(&mut self) {
        while let Some(id) = self.scratch.ids.pop() {
            self.with_assigner(|assigner| assigner.reconsider_role(id));
        }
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
                jobs.push(PathJob {
                    agent,
                    found: None,
                    cut_off_from: None,
                });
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
                let state = &mut mind.state;
                state.body.give_path(path, is_complete, &self.shared.actors);
                if let Some(from) = job.cut_off_from {
                    self.scratch
                        .ids
                        .extend((!state.is_cut_off_from(from)).then_some(job.agent));
                    state.cut_off = Some(Box::new(CutOff::new(from, self.shared.now)));
                }
            }
            shard.refresh(slot);
        }
        self.reconsider_roles();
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
    cut_off_from: &mut Option<ActorId>,
) -> Option<(Arc<[Waypoint]>, bool)> {
    let request = mind.body().wants_path()?;
    let me = world.actors.get(mind.body().agent())?;
    let (start, goal) = (
        me.position(),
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
    let far_ground =
        |reach| navigation.project(goal, &Projection::new(reach, reach, reach), filter);
    let far_ground = || {
        FAR_REACHES
            .into_iter()
            .filter(|_| request.approach)
            .find_map(far_ground)
    };
    let (from, to) = (ground(start)?, ground(goal).or_else(far_ground)?);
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

    let is_complete = path.is_complete() && request.is_met_from(to.position, me, world.actors);
    if !path.is_complete() {
        let is_there = |id: &ActorId| {
            let target = world.actors.get(*id);
            target.is_some_and(|it| it.position().distance(goal) <= AT_TARGET)
        };
        let target = world.targeting.target_of(mind.body().agent());
        *cut_off_from = request.goal.actor().or(target.filter(is_there));
        // It may still come within range, as across a fence.
        let end = path.points().last();
        if end.is_some_and(|&end| {
            request.is_met_from(end, me, world.actors) && !world.is_walled_off_from(end, me, goal)
        }) {
            *cut_off_from = None;
        }
    }
    // Others could use the tokens in the time that it would spend on getting near.
    let may_approach = request.approach && !(cut_off_from.is_some() && mind.state.holds_tokens());
    let is_usable =
        (is_complete || may_approach) && path.points().iter().all(|corner| is_sane(*corner));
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
