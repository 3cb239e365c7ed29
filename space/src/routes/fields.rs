//! Fields: one search for all whose goals lie together.
//!
//! A field grows only by as much work as long searches for its goal have just taken. So sharing at most
//! doubles the work where it does not pay, and a lone traveller never starts it.
//!
//! A field serves a goal that has moved, for those from whom the move is small. So the wide fields that
//! serve the far agents last long, and only the narrow ones follow a runner closely. Those who
//! cannot see the runner make do with a much older field.

use super::memory::{Kept, Subject};
use super::{Attempt, LongSearch, OVERHEAD, RouteMemory, Routes, Trip};
use crate::search::SLICE;
use crate::{Level, NavFilter, NavPoint, Path, Scratch};
use foeman_store::stored_struct;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// How far a goal may be from a field's, as a share of the path. The path is too long by at most twice that.
const DRIFT: f64 = 0.014;
/// The same for a path that may end where a runner lately was.
const RUNNERS_DRIFT: f64 = 0.3;
const MAX_FIELDS: usize = 16;
/// This keeps a field within about 100 MB.
const MAX_SLICES: u32 = 1 << 13;
/// A field that nobody has wanted for this many ticks is dropped.
const IDLE_TICKS: u64 = 150;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Field {
    filter: NavFilter,
    goal: NavPoint,
    /// The slices that it has had, and those that it may have.
    slices: u32,
    earned: u32,
    /// The tick in which it was last wanted.
    wanted: u64,
}

stored_struct!(Field as GoalField { filter, goal, slices, earned, wanted });

impl Field {
    fn subject(&self) -> Subject {
        let (filter, goal) = (self.filter.clone(), self.goal);
        Subject {
            filter,
            goal,
            start: None,
        }
    }
}

impl Trip<'_> {
    fn drift(&self) -> f64 {
        if self.is_after_runner {
            RUNNERS_DRIFT
        } else {
            DRIFT
        }
    }

    /// The same for a field that is worth growing, since it will go on serving for a while.
    pub(super) fn fresh_drift(&self) -> f64 {
        self.drift() * if self.is_after_runner { 0.3 } else { 0.7 }
    }
}

impl Routes {
    /// Brings `memory` in line with the fields. It must come before all else in a tick.
    pub fn recall(&mut self, memory: &mut RouteMemory, level: &Level, tick: u64) {
        self.fields.truncate(MAX_FIELDS);
        self.fields
            .retain(|field| tick.saturating_sub(field.wanted) <= IDLE_TICKS);
        let kept = &mut memory.fields;
        kept.resize_with(MAX_FIELDS, Kept::default);
        for (index, field) in self.fields.iter().enumerate() {
            let (subject, access) = (field.subject(), level.choose(&field.filter));
            let is_own = |kept: &Kept| access.is_some_and(|it| kept.is_about(&subject, &it));
            if let Some(own) = kept[index..].iter().position(is_own) {
                kept.swap(index, index + own);
            }
        }
        let fields = self.fields.iter_mut().zip(kept);
        for (field, kept) in fields.filter(|(field, _)| field.slices > 0) {
            let slices = field.slices.min(MAX_SLICES);
            field.slices = kept.grow(level, &field.subject(), slices).unwrap_or(0);
        }
    }

    pub(super) fn read_fields(
        &self,
        memory: &RouteMemory,
        trip: &Trip<'_>,
        scratch: &mut Scratch,
        path: &mut Path,
    ) -> Attempt {
        let (access, work) = (&trip.access, OVERHEAD);
        let apart = |index: usize| self.fields[index].goal.position.distance(trip.to.position);
        let serves = |index: usize| {
            let (field, search) = (&self.fields[index], &memory.fields.get(index)?.search);
            if field.slices == 0
                || f64::from(apart(index)) > trip.drift() * search.frontier(field.slices)
                || !trip.level.treats_alike(&field.filter, trip.filter)
            {
                return None;
            }
            let way = search.way_from(access, trip.from, field.slices)?;
            let drift = search.way_from(access, trip.to, field.slices)?;
            (drift.cost <= trip.drift() * way.cost && !search.takes_link(drift))
                .then_some((drift.cost, index, way))
        };
        let mut nearest_first: SmallVec<[usize; MAX_FIELDS]> = (0..self.fields.len()).collect();
        nearest_first.sort_unstable_by(|&a, &b| apart(a).total_cmp(&apart(b)).then(a.cmp(&b)));
        let freshest = nearest_first.into_iter().find_map(serves);
        let Some((drift, index, way)) = freshest else {
            return Attempt {
                work,
                ..Attempt::default()
            };
        };
        let (search, spare) = (&mut scratch.search, &mut scratch.fallback.path);
        memory.fields[index]
            .search
            .write(access, (trip.from, way), search, spare);
        if drift > DRIFT * way.cost {
            std::mem::swap(spare, path);
            path.set_status(trip.status);
            return Attempt {
                is_done: true,
                work: work + path.points().len() as u64,
                earlier_goal: Some(self.fields[index].goal.position),
                field: Some(index),
                searched: None,
            };
        }
        let (mending, is_done) = trip.fit(scratch, path);
        Attempt {
            is_done,
            work: work + mending,
            field: is_done.then_some(index),
            ..Attempt::default()
        }
    }

    /// Hears of an attempt by an agent with this filter.
    pub fn note(
        &mut self,
        memory: &RouteMemory,
        (level, filter): (&Level, &NavFilter),
        attempt: &Attempt,
        tick: u64,
    ) {
        if let Some(field) = attempt.field.and_then(|index| self.fields.get_mut(index)) {
            field.wanted = tick;
        }
        let Some(LongSearch {
            from,
            to,
            leeway,
            slices,
        }) = attempt.searched
        else {
            return;
        };
        // One that had covered the start has been found wanting.
        let would_serve = |(field, kept): &(&mut Field, &Kept)| {
            let covers =
                |(access, from)| kept.search.way_from(&access, from, field.slices).is_some();
            field.goal.position.distance(to.position) <= leeway
                && level.treats_alike(&field.filter, filter)
                && !level.choose_at(filter, &from).is_some_and(covers)
        };
        let fields = self.fields.iter_mut().zip(&memory.fields);
        if let Some((field, _)) = fields.filter(would_serve).max_by_key(|it| it.0.earned) {
            field.earned = field.earned.saturating_add(slices).min(MAX_SLICES);
            field.wanted = tick;
            return;
        }
        let new = Field {
            filter: filter.clone(),
            goal: to,
            slices: 0,
            earned: 0,
            wanted: tick,
        };
        if self.fields.len() < MAX_FIELDS {
            return self.fields.push(new);
        }
        // Lone travellers must not push out the fields that are in use.
        let worth = |field: &&mut Field| {
            let grace = if field.earned > 0 { IDLE_TICKS / 5 } else { 0 };
            field.wanted.saturating_add(grace)
        };
        if let Some(least) = self.fields.iter_mut().min_by_key(worth) {
            *least = new;
        }
    }

    /// Spends what the fields have earned, up to `work` and the rest of a slice. Says how much it did.
    pub fn grow_fields(&mut self, memory: &mut RouteMemory, level: &Level, work: u64) -> u64 {
        let mut spent = 0;
        for (field, kept) in self.fields.iter_mut().zip(&mut memory.fields) {
            let affordable = work.saturating_sub(spent).div_ceil(SLICE.into());
            let wanted = field.earned.min(MAX_SLICES).saturating_sub(field.slices);
            let slices = field.slices + affordable.min(wanted.into()) as u32;
            if slices > field.slices {
                let grown = kept.grow(level, &field.subject(), slices).unwrap_or(0);
                spent += u64::from(grown.saturating_sub(field.slices) * SLICE);
                field.slices = grown;
                if grown < slices {
                    field.earned = grown;
                }
            }
        }
        spent
    }
}
