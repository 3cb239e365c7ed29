//! Paths for moves: shared between those with one goal, and found a slice at a time.
//!
//! A path here may be up to 3 % longer than the shortest. [`Routes`] says only what is being searched for
//! and how much work each search has had. The searches themselves follow from that, and are kept in a
//! [`RouteMemory`]. So a save is small, and a restored world gets each path in the same tick.

mod detour;
mod fields;
mod memory;
mod sliced;

pub use memory::RouteMemory;

use crate::bounds::in_range;
use crate::navmesh::{Access, Place};
use crate::search::{self, SLICE, Work};
use crate::{Level, NavFilter, NavPoint, Path, PathRequest, PathStatus, Scratch, Search};
use fields::Field;
use foeman_store::stored_struct;
use glam::Vec3;
use serde::{Deserialize, Serialize};
use sliced::Sliced;

/// The units of work that any path costs besides its search.
const OVERHEAD: u64 = 16;
/// The most work for leading a path to ends that have moved.
const MENDING_WORK: Work = Work { left: 4096 };

/// The searches that outlast a tick.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Routes {
    fields: Vec<Field>,
    sliced: Option<Sliced>,
    /// How often the sliced search has had to start again. Its share doubles each time, so that it ends.
    restarts: u8,
}

stored_struct!(Routes as Routes { fields, sliced, restarts });

/// One path that is wanted.
#[derive(Clone, Copy)]
pub struct Trip<'a> {
    level: &'a Level,
    filter: &'a NavFilter,
    access: Access<'a>,
    from: Place,
    to: Place,
    status: PathStatus,
    search: Search,
    is_after_runner: bool,
}

/// What came of an attempt at a path. [`Routes::note`] wants to hear of each.
#[derive(Clone, Copy, Debug, Default)]
pub struct Attempt {
    /// False if the path needs more work.
    pub is_done: bool,
    /// The units of work that it took.
    pub work: u64,
    /// Where the path ends, if that is an earlier place of [a runner](Trip::after_runner).
    pub earlier_goal: Option<Vec3>,
    /// The field that it was read from.
    field: Option<usize>,
    /// The long search that a field would have saved.
    searched: Option<LongSearch>,
}

#[derive(Clone, Copy, Debug)]
struct LongSearch {
    from: NavPoint,
    to: NavPoint,
    /// How far from `to` that field's goal could have been, in metres.
    leeway: f32,
    slices: u32,
}

/// How much a long search overrates the way that is left.
fn haste(is_quick: bool) -> f64 {
    if is_quick { 1.15 } else { 1.02 }
}

impl<'a> Trip<'a> {
    /// `None` if there is no path at all.
    pub fn new(
        level: &'a Level,
        request: &PathRequest,
        filter: &'a NavFilter,
        scratch: &mut Scratch,
    ) -> Option<Self> {
        let (access, from) = level.choose_at(filter, &request.from)?;
        let near = Some(request.to.position).filter(|&goal| request.partial && in_range(goal));
        let ends = (from, level.locate(&access, &request.to));
        let (to, status) = search::destination(access, ends, near, &mut scratch.flood)?;
        let search = request.search;
        Some(Self {
            level,
            filter,
            access,
            from,
            to,
            status,
            search,
            is_after_runner: false,
        })
    }

    /// Lets the path end where the goal lately was. That suits a goal which is on the move and out of
    /// sight, since the move will be planned again long before it ends.
    pub fn after_runner(self) -> Self {
        let is_after_runner = self.status == PathStatus::Complete;
        Self {
            is_after_runner,
            ..self
        }
    }

    /// Fills `path` with the scratch's spare one, led from this trip's start to its end. Gives the
    /// work that it took, and whether it could be done.
    fn fit(&self, scratch: &mut Scratch, path: &mut Path) -> (u64, bool) {
        let Scratch {
            search,
            flood,
            fallback,
            ..
        } = scratch;
        search.work = MENDING_WORK;
        let locate = |point| self.level.locate(&self.access, &NavPoint::at(point));
        let old = (&fallback.path, [self.from, self.to]);
        let is_done = search::move_ends(self.access, locate, old, (search, flood), path);
        path.set_status(self.status);
        let corners = fallback.path.points().len() as u64;
        (
            MENDING_WORK.left.abs_diff(search.work.left) + corners,
            is_done,
        )
    }

    fn long_search(&self, cost: f64, slices: u32) -> Option<LongSearch> {
        let [from, to] = [self.from, self.to].map(|end| self.access.mesh.point(end));
        let leeway = (cost * self.fresh_drift()) as f32;
        Some(LongSearch {
            from,
            to,
            leeway,
            slices,
        })
    }
}

impl Routes {
    /// The most work of [`Routes::try_short`]'s search where costs are uniform.
    pub const SHORT_WORK: u64 = 128;

    /// Drops every search, as the level has changed.
    pub fn forget(&mut self) {
        self.fields.clear();
        self.restart();
    }

    /// Reads the path off a field, or else finds it if that takes little work.
    pub fn try_short(
        &self,
        memory: &RouteMemory,
        trip: &Trip<'_>,
        scratch: &mut Scratch,
        path: &mut Path,
    ) -> Attempt {
        let mut attempt = self.read_fields(memory, trip, scratch, path);
        if !attempt.is_done {
            // Where costs differ, up to three searches run, and their steps are dearer.
            let multiple = if trip.access.has_uniform_cost() { 1 } else { 8 };
            let left = multiple * Self::SHORT_WORK as i64;
            let Scratch { search, flood, .. } = scratch;
            search.work = Work { left };
            path.clear();
            let ends = [trip.from, trip.to];
            attempt.is_done =
                search::find_within(trip.access, ends, trip.search, (search, flood), path);
            attempt.work += left.abs_diff(search.work.left);
            path.set_status(trip.status);
        }
        attempt
    }

    /// Reads the path off a field, or else searches until it is found.
    pub fn find_long(
        &self,
        memory: &RouteMemory,
        trip: &Trip<'_>,
        scratch: &mut Scratch,
        path: &mut Path,
    ) -> Attempt {
        let mut attempt = self.read_fields(memory, trip, scratch, path);
        if !attempt.is_done {
            let (access, search) = (trip.access, &mut scratch.backward);
            search.begin(
                access,
                trip.to,
                Some((trip.from, haste(trip.search == Search::Quick))),
            );
            let slices = search.grow_to(access, u32::MAX);
            (attempt.is_done, attempt.work) = (true, attempt.work + u64::from(slices * SLICE));
            path.clear();
            if let Some(way) = search.way_from_start() {
                search.write(&access, (trip.from, way), &mut scratch.search, path);
                path.set_status(trip.status);
                attempt.searched = trip.long_search(way.cost, slices);
            }
        }
        attempt
    }
}
