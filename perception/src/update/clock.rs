use foeman_core::{ActorId, GameTime, Seconds};

/// An agent's own offset into every interval, which spreads a crowd's scans over the ticks.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    /// A share of the interval, out of 2^32.
    phase: u32,
}

impl Clock {
    pub fn of(agent: ActorId) -> Self {
        // Multiples of the golden ratio spread evenly, however many there are.
        let phase = (agent.index() as u32).wrapping_mul(0x9e37_79b9);
        Self { phase }
    }

    /// The first of the agent's turns that is later than `time`, or `time` if it is always its turn.
    pub fn turn_after(self, time: GameTime, interval: Seconds) -> GameTime {
        let interval = interval.as_nanos();
        let offset = ((u128::from(interval) * u128::from(self.phase)) >> 32) as u64;
        let shifted = time.elapsed().as_nanos().saturating_add(offset);
        let into_turn = shifted.checked_rem(interval).unwrap_or(0);
        time + Seconds::from_nanos(interval - into_turn)
    }
}
