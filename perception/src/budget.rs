use crate::SenseInput;
use foeman_core::{ActorId, GameTime, Seconds};
use foeman_store::stored_struct;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// A pair queues as if it had asked this much later for each metre between the two.
const HANDICAP_PER_METRE: Seconds = Seconds::new(0.01);
/// The most that distance can hold a pair back, which bounds its wait.
const MAX_HANDICAP: Seconds = Seconds::new(1.0);

/// Who looks at whom, and with which sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Pair {
    pub agent: ActorId,
    pub source: ActorId,
    /// The hash of its name.
    pub sense: u64,
}

stored_struct!(Pair as SightPair { agent, source, sense });

/// One agent's request to check its line of sight to one source.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RayRequest {
    pub(crate) pair: Pair,
    pub(crate) distance: f32,
    pub(crate) points: u32,
}

impl RayRequest {
    /// Who asks.
    #[doc(hidden)]
    pub fn agent(&self) -> ActorId {
        self.pair.agent
    }
}

/// What an agent's last scan under a budget needed, and so what its next most likely will.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RayNeed {
    rays: u16,
    /// Metres to the nearest source.
    nearest: u8,
}

stored_struct!(RayNeed as RayNeed { rays, nearest });

impl RayNeed {
    pub(crate) fn add(&mut self, request: &RayRequest) {
        let distance = request.distance as u8;
        self.nearest = if self.rays == 0 {
            distance
        } else {
            self.nearest.min(distance)
        };
        self.rays = self
            .rays
            .saturating_add(request.points.try_into().unwrap_or(u16::MAX));
    }

    /// The most rays that it casts.
    #[inline]
    pub fn rays(self) -> u32 {
        self.rays.into()
    }

    /// How much later than it is due the scan takes its place in a queue, so that near ones go first.
    #[inline]
    pub fn handicap(self) -> Seconds {
        Seconds::from_nanos(HANDICAP_PER_METRE.as_nanos() * u64::from(self.nearest))
            .min(MAX_HANDICAP)
    }
}

/// Leave to cast rays at some of one source's sight points.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RayGrant {
    pub(crate) pair: Pair,
    pub(crate) first: u32,
    pub(crate) count: u32,
    pub(crate) is_last: bool,
    /// When the first points were granted, if that was in an earlier grant.
    pub(crate) begun: Option<GameTime>,
}

stored_struct!(RayGrant as RayGrant { pair, first, count, is_last, begun });

/// The queue of line-of-sight checks of a world that caps its rays per tick.
///
/// Near pairs go first, but a pair is never overtaken by one that asked over a second later. The
/// order does not depend on the order of the requests, so neither does it on the thread count.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RayBudget {
    queue: BTreeMap<(GameTime, Pair), RayGrant>,
    /// The pairs in `queue`.
    waiting: BTreeSet<Pair>,
}

stored_struct!(RayBudget as RayBudget { queue, waiting });

impl RayBudget {
    /// Queues a check, unless that pair is already waiting.
    pub fn request(&mut self, request: RayRequest, now: GameTime) {
        let pair = request.pair;
        if self.waiting.insert(pair) {
            let handicap = HANDICAP_PER_METRE.scaled(request.distance);
            let whole = RayGrant {
                pair,
                first: 0,
                count: request.points,
                is_last: true,
                begun: None,
            };
            self.queue
                .insert((now + handicap.min(MAX_HANDICAP), pair), whole);
        }
    }

    /// Hands out at most `rays` rays, as inputs for the next update of each agent named.
    pub fn grant(&mut self, rays: u32, now: GameTime, deliver: impl FnMut(ActorId, SenseInput)) {
        self.grant_counted(rays, now, deliver);
    }

    /// As [`Self::grant`], and says how many rays it handed out.
    #[doc(hidden)]
    pub fn grant_counted(
        &mut self,
        rays: u32,
        now: GameTime,
        mut deliver: impl FnMut(ActorId, SenseInput),
    ) -> u32 {
        let mut left = rays;
        while left > 0
            && let Some(mut entry) = self.queue.first_entry()
        {
            let rest = entry.get_mut();
            let mut grant = *rest;
            if rest.count <= left {
                self.waiting.remove(&entry.remove().pair);
            } else if left == rays {
                // It could never fit in one tick, so it is checked a few points at a time.
                (grant.count, grant.is_last) = (left, false);
                rest.first = rest.first.saturating_add(left);
                rest.count -= left;
                rest.begun.get_or_insert(now);
            } else {
                break;
            }
            left -= grant.count;
            deliver(grant.pair.agent, SenseInput::Rays(grant));
        }
        rays - left
    }

    /// How many pairs are waiting.
    pub fn backlog(&self) -> usize {
        self.queue.len()
    }
}
