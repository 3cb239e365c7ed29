//! Levels of detail.

use foeman_core::Seconds;
use foeman_space::AvoidanceQuality;
use foeman_store::stored_enum;
use serde::{Deserialize, Serialize};

/// One level of detail of an archetype.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Tier {
    /// Metres to the nearest player, which may be infinite.
    pub within: f32,
    pub think_interval: Seconds,
    pub sight_interval: Seconds,
    pub avoidance: AvoidanceQuality,
}

#[doc(hidden)]
impl Tier {
    /// The most that an archetype may list.
    pub const MOST: usize = 8;
    /// That of an archetype that lists none.
    pub const FULL: Self = Self {
        within: f32::INFINITY,
        think_interval: Seconds::ZERO,
        sight_interval: Seconds::ZERO,
        avoidance: AvoidanceQuality::Full,
    };
}

/// Which of its archetype's tiers an agent is in, and why.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[doc(hidden)]
pub enum TierChoice {
    /// It is in the first until the next tick places it.
    #[default]
    Unplaced,
    ByDistance(u8),
    ByGame(u8),
}

stored_enum!(TierChoice as TierChoice { Unplaced, ByDistance(tier), ByGame(tier) });

#[doc(hidden)]
impl TierChoice {
    /// A reload may have left fewer tiers than it names.
    #[inline]
    pub fn index_in(self, tiers: &[Tier]) -> usize {
        match self {
            Self::Unplaced => 0,
            Self::ByDistance(tier) | Self::ByGame(tier) => {
                usize::from(tier).min(tiers.len().saturating_sub(1))
            }
        }
    }

    #[inline]
    pub fn among(self, tiers: &[Tier]) -> &Tier {
        tiers.get(self.index_in(tiers)).unwrap_or(&Tier::FULL)
    }
}
