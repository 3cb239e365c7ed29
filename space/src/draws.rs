//! Random numbers keyed by a seed and an item, so that no item depends on another.

use glam::Vec2;

/// A SplitMix64 stream.
pub struct Draws(u64);

impl Draws {
    pub fn new(seed: u64, item: u64) -> Self {
        let scrambled = Self(seed).bits();
        Self(Self(scrambled ^ item).bits())
    }

    fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }

    /// Uniform in 0..1.
    pub fn unit(&mut self) -> f32 {
        (self.bits() >> 40) as f32 / (1 << 24) as f32
    }

    /// Uniform over the disc of radius 1.
    pub fn in_disc(&mut self) -> Vec2 {
        loop {
            let point = Vec2::new(self.unit(), self.unit()) * 2.0 - 1.0;
            if point.length_squared() < 1.0 {
                return point;
            }
        }
    }
}
