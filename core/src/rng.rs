use foeman_store::stored_newtype;
use serde::{Deserialize, Serialize};

/// A small random stream (SplitMix64) whose draws are the same on every machine and in every release.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rng(u64);

stored_newtype!(Rng as u64);

const STEP: u64 = 0x9e37_79b9_7f4a_7c15;

#[inline]
const fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

impl Rng {
    /// The stream of `seed`.
    #[inline]
    pub const fn new(seed: u64) -> Self {
        Self(mix(seed.wrapping_add(STEP)))
    }

    /// An independent stream for `key`, leaving this one as it is. Draws keyed like this do not
    /// depend on the order in which they are made.
    #[inline]
    pub const fn keyed(&self, key: u64) -> Self {
        Self(mix(self.0 ^ mix(key.wrapping_mul(STEP).wrapping_add(1))))
    }

    /// The stream of one item of a seeded batch. Navmesh samples use it and not [`Rng::keyed`], so
    /// that a seed gives the same points in every release.
    #[doc(hidden)]
    #[inline]
    pub const fn for_item(seed: u64, item: u64) -> Self {
        Self::new(Self::new(seed).0 ^ item)
    }

    /// 64 random bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(STEP);
        mix(self.0)
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn unit(&mut self) -> f32 {
        (self.next_u64() >> 40) as f32 / (1 << 24) as f32
    }

    /// A number from `low` to `high`.
    #[inline]
    pub fn range(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// An index below `count`, or 0 if `count` is 0.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.next_u64()) * count as u128) >> 64) as usize
    }

    /// True with the given probability.
    #[inline]
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// An index drawn in proportion to its weight, or `None` if no weight is above 0.
    pub fn weighted(&mut self, weights: impl Iterator<Item = f32> + Clone) -> Option<usize> {
        let positive = weights.enumerate().filter(|(_, weight)| *weight > 0.0);
        let total: f64 = positive.clone().map(|(_, weight)| f64::from(weight)).sum();
        let mut left = total * f64::from(self.unit());
        let mut chosen = None;
        for (index, weight) in positive {
            chosen = Some(index);
            left -= f64::from(weight);
            if left < 0.0 {
                break;
            }
        }
        chosen
    }
}
