//! Both sides on one level, with one kind of pick.

use crate::Result;
use crate::case::{Case, Kind};
use crate::ours::Ours;
use crate::peer::{Peer, Plan};
use crate::timing::in_turns;
use foeman_core::Vec3;

/// How many queries the peer's plans are tried on.
const TRIAL: usize = 150;
/// How many are compared for agreement, and timed with the slow path for each point.
const SAMPLE: usize = 500;

pub struct Duel {
    /// Microseconds a query for the peer, and for us on the same queries.
    pub flood: [f64; 2],
    pub path_per_point: [f64; 2],
    /// With `pick: all`, the share of points kept by either side that both keep. With
    /// `pick: best`, the share of queries in which the two best scores are within a tolerance.
    pub agreement: f64,
    pub allocations: u64,
}

pub fn run(case: &Case, peer: &mut Peer, pick_best: bool, rounds: usize) -> Result<Duel> {
    let (mut ours, count) = (Ours::new(case, pick_best)?, case.places.len());
    let sample = count.min(SAMPLE);
    let mut against = |path_per_point, queries| -> Result<(Plan, [f64; 2])> {
        let plan = quickest(
            peer,
            Plan::all(case, pick_best, path_per_point),
            count.min(TRIAL),
        )?;
        let time = |side, queries| {
            if side == 0 {
                peer.time(plan, queries)
            } else {
                Ok(ours.time(queries))
            }
        };
        let times = in_turns(2, queries, rounds, time)?;
        Ok((plan, [times[0], times[1]]))
    };
    let ((plan, flood), (_, path_per_point)) = (against(false, count)?, against(true, sample)?);
    let allocations = allocation_counter::measure(|| _ = ours.time(0..count)).count_total;
    // Detour does not bend a path to where it crosses into mud most cheaply.
    let tolerance = if case.kind == Kind::Ring { 0.1 } else { 0.01 };
    let (mut shared, mut total) = (0, 0);
    for index in 0..sample {
        let (theirs, ours) = (peer.picked(plan, index)?, ours.run(index));
        if pick_best {
            let gap = theirs.first().map_or(-1.0, |item| item.1)
                - ours.first().map_or(-1.0, |item| item.score);
            (shared, total) = (shared + usize::from(gap.abs() <= tolerance), total + 1);
        } else {
            let is_theirs = |at: Vec3| theirs.iter().any(|item| item.0.distance(at) < 0.25);
            let both = ours
                .iter()
                .filter(|item| is_theirs(item.position))
                .count()
                .min(theirs.len());
            (shared, total) = (shared + both, total + ours.len() + theirs.len() - both);
        }
    }
    Ok(Duel {
        flood,
        path_per_point,
        agreement: shared as f64 / total as f64,
        allocations,
    })
}

fn quickest(peer: &mut Peer, plans: Vec<Plan>, queries: usize) -> Result<Plan> {
    let times = in_turns(plans.len(), queries, 3, |plan, queries| {
        peer.time(plans[plan], queries)
    })?;
    let quickest = plans
        .into_iter()
        .zip(times)
        .min_by(|a, b| a.1.total_cmp(&b.1));
    Ok(quickest.ok_or("the peer has no plan")?.0)
}
