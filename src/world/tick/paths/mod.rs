//! Planning the paths of moves within the budgets. Each gets a short attempt first, on any thread. Those
//! for which that is too little queue again, for a long search.

mod cut_off;
mod job;
mod pool;
mod queue;

pub(super) use job::{PathJob, PathScratch, REACHES, ground_near};
pub(in crate::world) use queue::Planner;

use crate::World;
use crate::world::mind::CutOff;
use foeman_space::{Navigation, Routes};
use queue::Waiting;

/// How many short paths make one job, and so the fewest that are worth waking another thread for.
const PATHS_PER_JOB: usize = 16;
/// So many long searches run side by side before the fields grow by what they took: at first, and at most.
const LONG_WAVES: (u64, u64) = (2, 32);

/// What is left of this tick's budgets.
#[derive(Clone, Copy)]
struct Allowance {
    paths: u64,
    work: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Length {
    Short,
    Long,
}

impl Allowance {
    fn is_spent(self) -> bool {
        self.paths == 0 || self.work == 0
    }
}

impl World {
    pub(super) fn plan_paths(&mut self) {
        self.check_cut_off_agents();
        self.queue_for_paths();
        if let Some(level) = self
            .shared
            .space
            .navigation()
            .and_then(Navigation::as_level)
        {
            let memory = &mut self.scratch.routes;
            self.state
                .planner
                .routes
                .recall(memory, level, self.state.ticks);
        }
        let budgets = self.state.budgets;
        let paths = budgets.paths.map_or(u64::MAX, |paths| paths.get().into());
        let work = budgets.path_units.map_or(u64::MAX, |units| units.get());
        // Long searches get half, and then what the short ones leave. So neither kind can starve the other.
        let mut left = Allowance {
            paths: paths.div_ceil(2),
            work: work.div_ceil(2),
        };
        self.plan_long(&mut left);
        (left.paths, left.work) = (left.paths + paths / 2, (left.work + work / 2).max(1));
        while !left.is_spent() {
            let count = left.paths.min(left.work.div_ceil(Routes::SHORT_WORK));
            if !self.plan_wave(Length::Short, count, &mut left) {
                break;
            }
        }
        self.plan_long(&mut left);
        self.stats.paths_waiting = self.state.planner.backlog() as u64;
    }

    fn queue_for_paths(&mut self) {
        let (planner, asked) = (&mut self.state.planner, self.state.ticks);
        if std::mem::take(&mut self.minds.have_tiers_changed) {
            planner.new.reorder(&self.minds);
            planner.long.reorder(&self.minds);
        }
        for shard in &mut self.minds.shards {
            for slot in shard.wanting_path.without(shard.queued_for_path) {
                shard.queued_for_path.set(slot, true);
                if let Some(agent) = shard.minds[slot].as_ref().map(|mind| mind.body().agent()) {
                    planner
                        .new
                        .push(Waiting { agent, asked }, shard.tiers[slot]);
                }
            }
        }
    }

    fn plan_long(&mut self, left: &mut Allowance) {
        let mut searched = 0;
        loop {
            let wave = (searched / 2).clamp(LONG_WAVES.0, LONG_WAVES.1);
            searched += wave;
            if let Some(level) = self
                .shared
                .space
                .navigation()
                .and_then(Navigation::as_level)
            {
                let (routes, memory) = (&mut self.state.planner.routes, &mut self.scratch.routes);
                let work = routes.grow_fields(memory, level, left.work);
                left.work = left.work.saturating_sub(work);
                self.stats.path_units += work;
            }
            let is_sliced =
                self.state.budgets.path_units.is_some() || self.state.planner.searching.is_some();
            let has_worked = match is_sliced {
                _ if left.is_spent() => false,
                true => self.plan_slices(left),
                false => self.plan_wave(Length::Long, left.paths.min(wave), left),
            };
            if !has_worked {
                return;
            }
        }
    }

    /// The first in a queue that still wants a path.
    fn next_waiting(&mut self, length: Length) -> Option<Waiting> {
        let planner = &mut self.state.planner;
        loop {
            let searching = planner.searching.take_if(|_| length == Length::Long);
            let waiting = searching.or_else(|| match length {
                Length::Short => planner.new.pop(),
                Length::Long => planner.long.pop(),
            })?;
            if let Some((shard, slot)) = self.minds.find(waiting.agent) {
                if shard.wanting_path.has(slot) {
                    return Some(waiting);
                }
                shard.queued_for_path.set(slot, false);
            }
            if searching.is_some() {
                planner.routes.abandon();
            }
        }
    }

    /// Attempts up to `count` paths on all threads, and says whether there were any.
    fn plan_wave(&mut self, length: Length, count: u64, left: &mut Allowance) -> bool {
        let first = self.scratch.path_jobs.len();
        let waiting = self.state.planner.backlog() as u64;
        self.scratch.path_jobs.reserve(count.min(waiting) as usize);
        for _ in 0..count {
            let Some(waiting) = self.next_waiting(length) else {
                break;
            };
            self.scratch.path_jobs.push(PathJob::new(waiting));
        }
        let (world, minds) = (self.shared.view(&()), &self.minds);
        let (routes, memory) = (&self.state.planner.routes, &self.scratch.routes);
        let jobs = &mut self.scratch.path_jobs[first..];
        let has_jobs = !jobs.is_empty();
        let jobs = jobs.chunks_mut(if length == Length::Short {
            PATHS_PER_JOB
        } else {
            1
        });
        self.workers
            .for_each_with(&mut self.scratch.threads, jobs, |scratch, jobs| {
                for job in jobs {
                    let scratch = (&mut scratch.space, &mut scratch.paths);
                    job.run((minds, &world), scratch, |trip, space, path| match length {
                        Length::Short => routes.try_short(memory, trip, space, path),
                        Length::Long => routes.find_long(memory, trip, space, path),
                    });
                }
            });
        self.count_attempts(first, left);
        for job in self
            .scratch
            .path_jobs
            .extract_if(first.., |job| !job.attempt.is_done)
        {
            let tier = self.minds.tier(job.waiting.agent);
            self.state.planner.long.push(job.waiting, tier);
        }
        has_jobs
    }

    /// Spends what is left on one long search, and says whether there was one.
    fn plan_slices(&mut self, left: &mut Allowance) -> bool {
        let Some(waiting) = self.next_waiting(Length::Long) else {
            return false;
        };
        let (world, mut job) = (self.shared.view(&()), PathJob::new(waiting));
        let (planner, memory) = (&mut self.state.planner, &mut self.scratch.routes);
        let scratch = &mut self.scratch.threads[0];
        let scratch = (&mut scratch.space, &mut scratch.paths);
        job.run((&self.minds, &world), scratch, |trip, space, path| {
            planner
                .routes
                .find_sliced((memory, left.work), trip, space, path)
        });
        let is_done = job.attempt.is_done;
        match is_done {
            true => planner.routes.abandon(),
            false => planner.searching = Some(waiting),
        }
        self.scratch.path_jobs.push(job);
        self.count_attempts(self.scratch.path_jobs.len() - 1, left);
        self.scratch.path_jobs.pop_if(|_| !is_done);
        is_done
    }

    /// Of the jobs from `first` on.
    fn count_attempts(&mut self, first: usize, left: &mut Allowance) {
        let (level, tick) = (
            self.shared
                .space
                .navigation()
                .and_then(Navigation::as_level),
            self.state.ticks,
        );
        for PathJob {
            waiting, attempt, ..
        } in &self.scratch.path_jobs[first..]
        {
            left.work = left.work.saturating_sub(attempt.work);
            self.stats.path_units += attempt.work;
            if attempt.is_done {
                (left.paths, self.stats.paths) = (left.paths - 1, self.stats.paths + 1);
                let wait = tick.saturating_sub(waiting.asked);
                self.stats.longest_path_wait = self.stats.longest_path_wait.max(wait);
            }
            if let Some((level, mind)) = level.zip(self.minds.get(waiting.agent)) {
                let (routes, memory) = (&mut self.state.planner.routes, &self.scratch.routes);
                routes.note(memory, (level, &mind.state.filter), attempt, tick);
            }
        }
    }

    pub(super) fn hand_out_paths(&mut self) {
        for job in self.scratch.path_jobs.drain(..) {
            let agent = job.waiting.agent;
            let Some((shard, slot)) = self.minds.find(agent) else {
                continue;
            };
            shard.queued_for_path.set(slot, false);
            let (path, is_complete) = job.found.unwrap_or_default();
            if let Some(mind) = &mut shard.minds[slot] {
                let state = &mut mind.state;
                state.body.give_path(path, is_complete, &self.shared.actors);
                if let Some(goal) = job.attempt.earlier_goal {
                    state.body.note_path_is_for(goal);
                }
                if let Some(from) = job.cut_off_from {
                    self.scratch
                        .ids
                        .extend((!state.is_cut_off_from(from)).then_some(agent));
                    let cut_off = CutOff::new(from, self.shared.now);
                    match &mut state.cut_off {
                        Some(old) => **old = cut_off,
                        none => *none = Some(Box::new(cut_off)),
                    }
                }
            }
            if let Some((is_avoided, walker)) = job.avoids_jam.zip(shard.walkers.get_mut(slot)) {
                walker.state.note_detour(is_avoided);
            }
            shard.refresh(slot);
        }
        self.reconsider_roles();
    }
}
