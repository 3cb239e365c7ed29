//! Going by another door than the one that a crowd has jammed.

use super::Trip;
use crate::search::{self, Toll, Work};
use crate::{NavPoint, Path, Scratch};
use glam::Vec3;
use smallvec::SmallVec;

/// A corner this near to a jam's place, in metres, is in the same doorway.
const SAME_DOORWAY: f32 = 2.5;
/// A detour joins the old path at its first corner that is this many metres past the jam.
const REJOIN_AFTER: f32 = 15.0;
/// How many other doorways are tried, and with how much work in all.
const TRIES: usize = 3;
const DETOUR_WORK: Work = Work { left: 1024 };

impl Trip<'_> {
    /// Leads `path` round a jam if that is quicker than to queue. `delay_at` gives the metres that could
    /// be walked in the time that it takes to get past another corner. Gives the work that it took,
    /// and whether the path is now clear of the jam.
    pub fn avoid_jam(
        &self,
        jam: Toll,
        delay_at: impl Fn(Vec3) -> f32,
        scratch: &mut Scratch,
        path: &mut Path,
    ) -> (u64, bool) {
        let is_in = |toll: &Toll, corner: &Vec3| corner.distance(toll.at) <= SAME_DOORWAY;
        let points = path.points();
        let Some(jammed) = corners(path).position(|corner| is_in(&jam, corner)) else {
            return (0, true);
        };
        let past =
            (jammed + 1..points.len()).find(|&at| points[at].distance(jam.at) > REJOIN_AFTER);
        let rejoin = past.unwrap_or(points.len() - 1);
        let legs = points[..=rejoin].windows(2);
        let to_beat = legs.map(|leg| leg[0].distance(leg[1])).sum::<f32>() + jam.metres;
        let mut access = self.access;
        if !access.has_uniform_cost() {
            access = access.only_costing(access.polygon_cost(self.from.polygon));
        }
        let Some(to) = self.level.locate(&access, &NavPoint::at(points[rejoin])) else {
            return (0, false);
        };

        let (search, detour) = (&mut scratch.search, &mut scratch.fallback.path);
        search.work = DETOUR_WORK;
        let (mut tolls, mut is_better) = (SmallVec::<[Toll; TRIES + 1]>::from_slice(&[jam]), false);
        while !is_better
            && tolls.len() <= TRIES
            && search::bypass(access, [self.from, to], (&tolls, to_beat), search, detour)
            && !corners(detour).any(|corner| tolls.iter().any(|toll| is_in(toll, corner)))
        {
            let delays = corners(detour).map(|&at| Toll {
                at,
                metres: delay_at(at),
            });
            let worst = delays
                .max_by(|a, b| a.metres.total_cmp(&b.metres))
                .unwrap_or_default();
            is_better = detour.length() + worst.metres < to_beat;
            tolls.push(worst);
        }
        if is_better {
            detour.extend_with(path, rejoin, points.len() - 1);
            detour.set_status(self.status);
            std::mem::swap(detour, path);
        }
        (DETOUR_WORK.left.abs_diff(search.work.left), is_better)
    }
}

/// The points at which a path bends.
fn corners(path: &Path) -> impl Iterator<Item = &Vec3> {
    let points = path.points();
    points.iter().take(points.len().saturating_sub(1)).skip(1)
}
