use crate::engine::{Job, Meter, RunState, ThreadScratch, estimate};
use crate::moments::Moments;
use crate::{Answer, Environment, Query, QueryError, QueryScratch, Request};
use foeman_core::{Name, Workers};
use foeman_store::{stored_enum, stored_newtype, stored_struct};
use serde::{Deserialize, Serialize};
use std::mem;

/// Less work than this in a round is not worth waking other threads for.
const WORTH_WAKING: u64 = 20_000;

/// Names one submitted request. A later submission has a greater ticket.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Ticket(u64);

stored_newtype!(Ticket as u64);

/// How much work one tick may do.
///
/// A unit is one distance between two points, a few nanoseconds. Projecting a point costs 10, a
/// ray 20, and a path search 2,000 and 10 for each item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Budget {
    /// Every request ends in the next tick.
    #[default]
    Unlimited,
    /// At most this many units. The exception is a step that cannot be divided (generating, one
    /// search, picking) and alone costs more: it gets a tick to itself.
    Units(u64),
}

/// A request that has ended.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Finished<'a> {
    /// What [`Scheduler::submit`] returned.
    pub ticket: Ticket,
    /// The number given to [`Scheduler::submit`].
    pub owner: u64,
    /// What was asked.
    pub request: &'a Request,
    /// What was found.
    pub result: Result<&'a Answer, &'a QueryError>,
    /// The units that it took, over all ticks.
    pub work: u64,
}

/// Queues requests, and works through them within a budget for each tick.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Scheduler {
    tick: i64,
    tickets_issued: u64,
    /// In order of ticket, as is `finished`.
    pending: Vec<Entry>,
    finished: Vec<Entry>,
    moments: Moments,
    #[serde(skip)]
    spare: Vec<Entry>,
    /// The turn and the index of each pending entry.
    #[serde(skip)]
    order: Vec<(i64, usize)>,
}

stored_struct!(Scheduler as Scheduler {
    tick, tickets_issued, pending, finished, moments,
} except { spare, order });

// Boxed, since entries move between the lists.
type Entry = Box<Submission>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Submission {
    ticket: Ticket,
    owner: u64,
    priority: u8,
    waiting_since: i64,
    status: Status,
    request: Request,
    /// Empty unless the run has been interrupted.
    state: RunState,
    answer: Answer,
    work: u64,
    /// The allowance to ask for, or 0 until it has been estimated.
    cost_estimate: u64,
    /// Its share of the present round.
    #[serde(skip)]
    grant: Option<Meter>,
    #[serde(skip)]
    spent_in_round: u64,
}

stored_struct!(Submission as Submission {
    ticket, owner, priority, waiting_since, status, request, state, answer, work, cost_estimate as appetite,
} except { grant, spent_in_round });

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Status {
    #[default]
    Pending,
    Cancelled,
    Done,
}

stored_enum!(Status as SubmissionStatus { Pending, Cancelled, Done });

impl Scheduler {
    /// Queues a copy of `request`. `owner` is any number, and comes back with the answer.
    ///
    /// Requests are served in order of waiting time, and `priority` counts as that many ticks of
    /// waiting. So an urgent request goes first, and none waits for ever.
    pub fn submit(&mut self, request: &Request, priority: u8, owner: u64) -> Ticket {
        self.submit_behind(request, priority, owner, 0)
    }

    /// As [`Self::submit`], with a place in the queue as if it had come so many ticks later.
    #[doc(hidden)]
    pub fn submit_behind(
        &mut self,
        request: &Request,
        priority: u8,
        owner: u64,
        ticks: u32,
    ) -> Ticket {
        self.tickets_issued = self.tickets_issued.wrapping_add(1);
        let mut entry = self.spare.pop().unwrap_or_default();
        (entry.ticket, entry.owner, entry.priority) =
            (Ticket(self.tickets_issued), owner, priority);
        (entry.waiting_since, entry.status) =
            (self.tick.saturating_add(ticks.into()), Status::Pending);
        (entry.work, entry.cost_estimate) = (0, 0);
        entry.request.copy_from(request);
        entry.state.clear();
        entry.answer.clear();
        self.pending.push(entry);
        Ticket(self.tickets_issued)
    }

    /// Drops a request, and says whether it was still pending.
    pub fn cancel(&mut self, ticket: Ticket) -> bool {
        let found = self.find_pending(ticket);
        found
            .map(|index| self.pending[index].status = Status::Cancelled)
            .is_some()
    }

    /// Whether a request has neither ended nor been cancelled.
    pub fn is_pending(&self, ticket: Ticket) -> bool {
        self.find_pending(ticket).is_some()
    }

    fn find_pending(&self, ticket: Ticket) -> Option<usize> {
        let index = self
            .pending
            .binary_search_by_key(&ticket, |entry| entry.ticket)
            .ok();
        index.filter(|&index| self.pending[index].status == Status::Pending)
    }

    /// How many requests are pending.
    pub fn pending(&self) -> usize {
        self.pending
            .iter()
            .filter(|entry| entry.status == Status::Pending)
            .count()
    }

    /// The requests that ended in the last [`Scheduler::tick`], in order of submission.
    pub fn finished(&self) -> impl ExactSizeIterator<Item = Finished<'_>> {
        self.finished.iter().map(|entry| entry.outcome())
    }

    /// One of [`Scheduler::finished`].
    pub fn outcome(&self, ticket: Ticket) -> Option<Finished<'_>> {
        let index = self
            .finished
            .binary_search_by_key(&ticket, |entry| entry.ticket)
            .ok()?;
        Some(self.finished[index].outcome())
    }

    /// Does one tick's work and returns the units spent. `queries` finds a query by its name.
    /// Which requests end, and with what, does not depend on `workers`.
    ///
    /// A request sees a built-in level's doors and obstacles as they stood in the first tick after
    /// it was submitted, however long it waits or runs.
    pub fn tick<'q>(
        &mut self,
        budget: Budget,
        queries: impl Fn(&Name) -> Option<&'q Query> + Sync,
        environment: &Environment,
        workers: &Workers,
        scratch: &mut QueryScratch,
    ) -> u64 {
        self.spare.append(&mut self.finished);
        self.tick = self.tick.saturating_add(1);
        let mut moments = mem::take(&mut self.moments);
        let round = Round {
            moments: &moments,
            queries: |request: &Request| queries(request.query()?),
            environment,
            workers,
        };
        let spent = match budget {
            Budget::Unlimited => {
                for entry in self
                    .pending
                    .iter_mut()
                    .filter(|entry| entry.status == Status::Pending)
                {
                    entry.cost_estimate(&round.queries);
                    entry.grant = Some(Meter::new(u64::MAX, true));
                }
                round.run(&mut self.pending, scratch).0
            }
            Budget::Units(units) => self.grant_allowances(units, &round, scratch),
        };
        for entry in self
            .pending
            .extract_if(.., |entry| entry.status != Status::Pending)
        {
            match entry.status {
                Status::Done => self.finished.push(entry),
                _ => self.spare.push(entry),
            }
        }
        moments.keep(self.pending.iter().map(|entry| entry.ticket), environment);
        self.moments = moments;
        spent
    }

    /// Grants allowances in turn before any work is done, so that threads cannot race for the
    /// budget. What a round leaves unspent goes to another.
    fn grant_allowances<'q>(
        &mut self,
        units: u64,
        round: &Round<impl Fn(&Request) -> Option<&'q Query> + Sync>,
        scratch: &mut QueryScratch,
    ) -> u64 {
        let turn = |entry: &Entry| entry.waiting_since.saturating_sub(entry.priority.into());
        self.order.clear();
        self.order.extend(self.pending.iter().map(turn).zip(0..));
        self.order.sort_unstable();
        let (mut spent, mut leader) = (0, None);
        loop {
            let mut left = units.saturating_sub(spent);
            for &(_, index) in &self.order {
                let entry = &mut self.pending[index];
                if entry.status != Status::Pending {
                    continue;
                }
                let allowance = entry.cost_estimate(&round.queries).min(left);
                entry.grant = Some(Meter::new(
                    allowance,
                    leader.is_none() && allowance == units,
                ));
                leader.get_or_insert(index);
                left -= allowance;
                if left == 0 {
                    break;
                }
            }
            let (work, moved) = round.run(&mut self.pending, scratch);
            spent = spent.saturating_add(work);
            if !moved || spent >= units {
                break;
            }
        }
        // One that led for a whole tick and is not done goes to the back, so it cannot block the rest.
        if let Some(index) = leader {
            let since = &mut self.pending[index].waiting_since;
            *since = self.tick.max(*since);
        }
        spent
    }
}

/// One parallel pass over the entries that have a grant.
struct Round<'a, F> {
    queries: F,
    moments: &'a Moments,
    environment: &'a Environment<'a>,
    workers: &'a Workers,
}

impl<'q, F: Fn(&Request) -> Option<&'q Query> + Sync> Round<'_, F> {
    /// The units spent, and whether any request got further.
    fn run(&self, entries: &mut [Entry], scratch: &mut QueryScratch) -> (u64, bool) {
        let load = |entry: &Entry| {
            entry
                .grant
                .map_or(0, |grant| grant.allowance().min(entry.cost_estimate))
        };
        let total = entries.iter().map(load).fold(0, u64::saturating_add);
        let threads = if total < WORTH_WAKING {
            1
        } else {
            self.workers.threads()
        };
        let scratches = scratch.threads(threads);
        let open = |entries: &[Entry]| {
            entries
                .iter()
                .filter(|entry| entry.status == Status::Pending)
                .count()
        };
        let open_before = open(entries);
        // A request that outweighs one thread's share is split, and the others go side by side.
        let outweighs = |entry: &&mut Entry| load(entry) / 3 > total / (2 * threads as u64);
        for entry in entries.iter_mut().filter(outweighs) {
            self.advance(entry, self.workers, &mut scratches[0]);
        }
        let granted = entries.iter_mut().filter(|entry| entry.grant.is_some());
        self.workers
            .for_each_with(scratches, granted, |thread, entry| {
                self.advance(entry, &Workers::inline(), thread);
            });
        let spent = entries
            .iter_mut()
            .map(|entry| mem::take(&mut entry.spent_in_round));
        let spent = spent.fold(0, u64::saturating_add);
        (spent, spent > 0 || open(entries) < open_before)
    }

    fn advance(&self, entry: &mut Submission, workers: &Workers, thread: &mut ThreadScratch) {
        let mut meter = entry.grant.take().unwrap_or_default();
        let Some(query) = (self.queries)(&entry.request) else {
            entry.answer.clear();
            entry.answer.error = Some(QueryError::QueryChanged);
            return entry.end();
        };
        // Most requests end in one go, and those run in the thread's warm memory.
        let is_new = !entry.state.has_started();
        thread.state.clear();
        let state = if is_new {
            &mut thread.state
        } else {
            &mut entry.state
        };
        let has_ended = self
            .moments
            .as_seen_by(entry.ticket, self.environment, |environment| {
                let job = Job {
                    query,
                    request: &entry.request,
                    environment,
                    workers,
                };
                job.advance(state, &mut thread.buffers, &mut meter, &mut entry.answer)
            });
        entry.spent_in_round = meter.spent;
        entry.work = entry.work.saturating_add(meter.spent);
        entry.cost_estimate = entry.cost_estimate.max(meter.wanted);
        if has_ended {
            entry.end();
        } else if is_new {
            mem::swap(&mut entry.state, &mut thread.state);
        }
    }
}

impl Submission {
    fn cost_estimate<'q>(&mut self, queries: &impl Fn(&Request) -> Option<&'q Query>) -> u64 {
        if self.cost_estimate == 0 {
            self.cost_estimate =
                queries(&self.request).map_or(1, |query| estimate(query, &self.request));
        }
        self.cost_estimate
    }

    fn end(&mut self) {
        self.status = Status::Done;
        self.state.clear();
    }

    fn outcome(&self) -> Finished<'_> {
        Finished {
            ticket: self.ticket,
            owner: self.owner,
            request: &self.request,
            result: self.answer.result(),
            work: self.work,
        }
    }
}
