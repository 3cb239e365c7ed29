use crate::{MAX_ITEMS, Member};
use foeman_core::math::is_sane;
use foeman_core::{ActorId, Vec3};
use foeman_space::{Grid, NavPoint};
use foeman_store::{stored_enum, stored_struct};
use serde::{Deserialize, Serialize};

/// About how many points are projected in one call, so that threads can share a large query.
const STRETCH_LEN: u32 = 4096;

/// Where a generator puts its items. Points that are NaN or out of range are left out.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Items {
    /// An item's id is its place here.
    pub(crate) points: Vec<NavPoint>,
    /// By id, and only as long as it needs to be.
    pub(crate) extras: Vec<Extra>,
    /// They cover `points` in order.
    pub(crate) stretches: Vec<Stretch>,
    /// How many were offered beyond the limit.
    pub(crate) excess: u64,
}

stored_struct!(Items as Items { points, extras, stretches, excess });

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Extra {
    pub actor: Option<ActorId>,
    pub facing: Option<Vec3>,
}

stored_struct!(Extra as Extra { actor, facing });

/// Consecutive items that are projected in the same way.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Stretch {
    pub start: u32,
    pub end: u32,
    pub footing: Footing,
}

stored_struct!(Stretch as Stretch { start, end, footing });

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Footing {
    Loose,
    Grounded,
    Lattice {
        first: Vec3,
        spacing: f32,
        columns: u32,
    },
}

stored_enum!(Footing as Footing { Loose, Grounded, Lattice { first, spacing, columns } });

impl Items {
    /// Adds a point, or a member with its actor and facing.
    pub fn push(&mut self, item: impl Into<Member>) {
        let Member {
            position,
            facing,
            actor,
            ..
        } = item.into();
        if self.push_point(NavPoint::at(position), Footing::Loose) {
            self.set_last_extra(Extra { actor, facing });
        }
    }

    /// Adds a point that is on the navmesh already, and so is not projected.
    pub fn push_ground(&mut self, point: NavPoint) {
        self.push_point(point, Footing::Grounded);
    }

    /// Adds a whole grid, which is projected faster than as many single points.
    pub fn push_grid(&mut self, grid: &Grid) {
        if grid.is_empty() || self.lacks_room(grid.len()) {
            return;
        }
        if !is_sane(grid.first) || !is_sane(grid.point(grid.columns - 1, grid.rows - 1)) {
            return grid.points().for_each(|point| self.push(point));
        }
        let band_rows = (STRETCH_LEN / grid.columns).max(1);
        for first_row in (0..grid.rows).step_by(band_rows as usize) {
            let band = Grid {
                first: grid.point(0, first_row),
                rows: band_rows.min(grid.rows - first_row),
                ..*grid
            };
            let start = self.points.len() as u32;
            let first_row = (0..band.columns).map(|column| NavPoint::at(band.point(column, 0)));
            self.points.extend(first_row);
            let first_row = start as usize..self.points.len();
            for row in 1..band.rows {
                let (from, z) = (self.points.len(), band.point(0, row).z);
                self.points.extend_from_within(first_row.clone());
                self.points[from..]
                    .iter_mut()
                    .for_each(|point| point.position.z = z);
            }
            let Grid {
                first,
                spacing,
                columns,
                ..
            } = band;
            let footing = Footing::Lattice {
                first,
                spacing,
                columns,
            };
            self.stretches.push(Stretch {
                start,
                end: self.points.len() as u32,
                footing,
            });
        }
    }

    /// Lends out the points from `first` on, unless they are on the navmesh already. `adjust` says
    /// whether it has moved any, after which a grid among them is a grid no longer.
    pub(crate) fn adjust_loose(
        &mut self,
        first: usize,
        adjust: impl FnOnce(&mut [NavPoint]) -> bool,
    ) {
        let later = self
            .stretches
            .partition_point(|stretch| stretch.end as usize <= first);
        let stretches = &mut self.stretches[later..];
        let is_loose = stretches
            .iter()
            .all(|stretch| stretch.footing != Footing::Grounded);
        if is_loose && adjust(&mut self.points[first..]) {
            stretches
                .iter_mut()
                .for_each(|stretch| stretch.footing = Footing::Loose);
        }
    }

    /// Whether the limit has been passed. The run will fail, so a generator may as well stop.
    pub fn is_overfull(&self) -> bool {
        self.excess > 0
    }

    fn lacks_room(&mut self, count: usize) -> bool {
        let lacks = count > MAX_ITEMS.saturating_sub(self.points.len());
        if lacks {
            self.excess = self.excess.saturating_add(count as u64);
        }
        lacks
    }

    fn push_point(&mut self, point: NavPoint, footing: Footing) -> bool {
        if !is_sane(point.position) || self.lacks_room(1) {
            return false;
        }
        let start = self.points.len() as u32;
        self.points.push(point);
        match self.stretches.last_mut() {
            Some(last) if last.footing == footing && last.end - last.start < STRETCH_LEN => {
                last.end += 1
            }
            _ => self.stretches.push(Stretch {
                start,
                end: start + 1,
                footing,
            }),
        }
        true
    }

    fn set_last_extra(&mut self, extra: Extra) {
        if extra.actor.is_some() || extra.facing.is_some() {
            self.extras.resize(self.points.len() - 1, Extra::default());
            self.extras.push(extra);
        }
    }

    #[inline]
    pub(crate) fn extra(&self, id: u32) -> Extra {
        self.extras.get(id as usize).copied().unwrap_or_default()
    }

    pub(crate) fn clear(&mut self) {
        self.points.clear();
        self.extras.clear();
        self.stretches.clear();
        self.excess = 0;
    }
}
