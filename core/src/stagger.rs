use crate::{ActorId, GameTime, Seconds};

/// The first of an agent's turns that is later than `time`, or `time` if `interval` is zero.
///
/// Turns are `interval` apart. Each agent has its own phase, which spreads a crowd's work over the ticks.
#[doc(hidden)]
#[inline]
pub fn staggered_turn_after(agent: ActorId, time: GameTime, interval: Seconds) -> GameTime {
    // A share of the interval, out of 2^32. Multiples of the golden ratio spread evenly, however many there are.
    let phase = (agent.index() as u32).wrapping_mul(0x9e37_79b9);
    let interval = interval.as_nanos();
    let offset = ((u128::from(interval) * u128::from(phase)) >> 32) as u64;
    let shifted = time.elapsed().as_nanos().saturating_add(offset);
    let into_turn = shifted.checked_rem(interval).unwrap_or(0);
    time + Seconds::from_nanos(interval - into_turn)
}
