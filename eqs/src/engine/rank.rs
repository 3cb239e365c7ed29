use crate::compile::Pick;
use crate::{MAX_ITEMS, Request};
use foeman_core::Rng;

const ID_BITS: u32 = 20;
const ID_MASK: u32 = (1 << ID_BITS) - 1;
const _: () = assert!(MAX_ITEMS <= ID_MASK as usize);
/// Sets the draws of picking apart from those of generators and tests.
const PICK_STREAM: u64 = u64::MAX;

/// Turns every way of picking into "the highest ranks win".
///
/// A rank is one integer, so ranks sort fast. It never falls as the item's score rises, so a bound
/// on the score bounds the rank. It holds the item's id, so no two are equal.
pub(super) struct Ranking {
    pick: Pick,
    key: u64,
    /// Flips the id's bits: all of them for generation order, and a random set for a draw.
    flip: u32,
    /// For `near_best`, the least score that takes part in the draw.
    floor: f32,
}

impl Ranking {
    /// `best` is the highest score of any survivor. Only `near_best` reads it.
    pub fn new(pick: Pick, request: &Request, best: impl FnOnce() -> f32) -> Self {
        let mut draws = Rng::new(request.settings.seed).keyed(PICK_STREAM);
        let flip = match pick {
            Pick::All | Pick::Top(_) => ID_MASK,
            _ => draws.next_u64() as u32 & ID_MASK,
        };
        let floor = match pick {
            Pick::NearBest(share) => share.get(request) * best(),
            _ => 0.0,
        };
        Self {
            pick,
            key: draws.next_u64(),
            flip,
            floor,
        }
    }

    /// Replaces `ranks` with those of `ids`, whose scores are in a table by id.
    pub fn rank_each(&self, ids: &[u32], scores: &[f32], ranks: &mut Vec<u64>) {
        let scored = ids.iter().map(|&id| (id, scores[id as usize]));
        ranks.clear();
        // The usual picks get a loop of their own, with no choice left in it.
        match self.pick {
            Pick::Best => {
                ranks.extend(scored.map(|(id, score)| self.rank_as(Pick::Best, id, score)))
            }
            Pick::All | Pick::Top(_) => {
                ranks.extend(scored.map(|(id, score)| self.rank_as(Pick::All, id, score)))
            }
            _ => ranks.extend(scored.map(|(id, score)| self.rank(id, score))),
        }
    }

    pub fn rank(&self, id: u32, score: f32) -> u64 {
        self.rank_as(self.pick, id, score)
    }

    /// The item's own random bits. Two multiplications are enough, as the key is well mixed.
    #[inline]
    fn draw(&self, id: u32) -> u64 {
        let bits = (self.key ^ u64::from(id)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        (bits ^ bits >> 29).wrapping_mul(0x94d0_49bb_1331_11eb)
    }

    /// A score from 0 to 1 takes 30 bits, and any positive number 31.
    #[inline(always)]
    fn rank_as(&self, pick: Pick, id: u32, score: f32) -> u64 {
        let draw = || self.draw(id);
        let bits = |number: f32| u64::from(number.abs().to_bits());
        let merit = match pick {
            Pick::Best => bits(score) << 14 | draw() >> 50,
            Pick::NearBest(_) if score >= self.floor => 1 << 43 | draw() >> 21,
            Pick::All | Pick::Top(_) | Pick::NearBest(_) => bits(score),
            Pick::Weighted => {
                // A race of exponential clocks: each item is first in proportion to its rate.
                let draw = draw();
                let unit = ((draw >> 41) as f32 + 0.5) / (1 << 23) as f32;
                bits(score / -libm::logf(unit)) << 13 | draw & 0x1fff
            }
        };
        merit << ID_BITS | u64::from(id ^ self.flip)
    }

    #[inline]
    pub fn id(&self, rank: u64) -> u32 {
        rank as u32 & ID_MASK ^ self.flip
    }

    /// A rank that goes by `value` alone, which may be negative.
    #[inline]
    pub fn by_value(&self, id: u32, value: f32) -> u64 {
        let bits = value.to_bits();
        let ordered = if value.is_sign_negative() {
            !bits
        } else {
            bits | 1 << 31
        };
        u64::from(ordered) << ID_BITS | u64::from(id ^ self.flip)
    }
}

/// Keeps the `count` highest ranks, in no order.
pub(super) fn keep_highest(ranks: &mut Vec<u64>, count: usize) {
    if count == 1
        && let Some(&highest) = ranks.iter().max()
    {
        ranks[0] = highest;
    } else if count < ranks.len() {
        drop_low_ranks(ranks, count);
        ranks.select_nth_unstable_by(count.saturating_sub(1), |a, b| b.cmp(a));
    }
    ranks.truncate(count);
}

/// Drops most ranks that are not among the `count` highest, with no branch on their values: if each
/// of `count` disjoint sets has a rank above a bar, nothing below that bar is wanted.
fn drop_low_ranks(ranks: &mut Vec<u64>, count: usize) {
    const MOST_SETS: usize = 16;
    if count > MOST_SETS || ranks.len() < 4 * MOST_SETS {
        return;
    }
    // Neighbours score alike, so each set takes every sixteenth.
    let mut highest = [0; MOST_SETS];
    for run in ranks.as_chunks::<MOST_SETS>().0 {
        highest
            .iter_mut()
            .zip(run)
            .for_each(|(highest, &rank)| *highest = rank.max(*highest));
    }
    highest.sort_unstable();
    let (bar, all, mut kept) = (highest[MOST_SETS - count.max(1)], &mut ranks[..], 0);
    for row in 0..all.len() {
        let rank = all[row];
        all[kept] = rank;
        kept += usize::from(rank >= bar);
    }
    ranks.truncate(kept);
}
