//! What both sides are asked to do.

use foeman_core::Rng;

pub const AGENTS: usize = 10_000;
pub const STATES: [&str; 4] = ["being_hit", "attacking", "investigating", "passive"];
pub const PASSIVE: u8 = 3;

pub enum Shape {
    /// A leaf that succeeds some ticks after its start.
    Slow,
    /// A leaf that fails at once on about half of its starts.
    Check,
    Sequence(Vec<Shape>),
    Selector(Vec<Shape>),
}

/// For each state, the steps that repeat while it lasts.
pub fn branches() -> [Vec<Shape>; 4] {
    use Shape::{Check, Selector, Sequence, Slow};
    let equip = Selector(vec![Check, Sequence(vec![Slow, Slow])]);
    let close_in = Sequence(vec![Check, Slow, Slow, Slow]);
    let strafe = Sequence(vec![Slow, Slow, Slow]);
    [
        vec![Slow, Slow, Slow, Slow],
        vec![
            equip,
            Slow,
            Slow,
            Slow,
            Slow,
            Selector(vec![close_in, strafe]),
        ],
        vec![Slow, Slow],
        vec![Slow, Slow],
    ]
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scenario {
    /// Every agent stays in a leaf of the last branch, below three guards of higher priority.
    Steady,
    /// A tenth of the agents change state on each tick, and slow leaves last 1 to 5 ticks.
    Churn,
}

impl Scenario {
    /// For each tick, the agents that change state and their new states.
    pub fn changes(self, ticks: usize, states: &mut [u8], rng: &mut Rng) -> Vec<Vec<(usize, u8)>> {
        let mut tick = |_| {
            let changing = if self == Self::Churn { 0..AGENTS } else { 0..0 };
            let changing: Vec<_> = changing.filter(|_| rng.chance(0.1)).collect();
            let change = |agent: usize| {
                states[agent] = (states[agent] + 1 + rng.below(3) as u8) % 4;
                (agent, states[agent])
            };
            changing.into_iter().map(change).collect()
        };
        (0..ticks).map(&mut tick).collect()
    }
}

/// The leaves' view of the game. It sums up which leaf started, when and for whom, in order.
pub struct Tally {
    scenario: Scenario,
    pub tick: u32,
    pub agent: u32,
    pub starts: u64,
    pub checksum: u64,
}

#[derive(Clone, Copy)]
pub struct Start(u64);

impl Tally {
    pub fn new(scenario: Scenario) -> Self {
        Self {
            scenario,
            tick: 0,
            agent: 0,
            starts: 0,
            checksum: 0,
        }
    }

    #[inline]
    pub fn start(&mut self, leaf: u8) -> Start {
        let which = u64::from(self.tick) << 32 | u64::from(self.agent) << 8 | u64::from(leaf);
        let hash = which.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.starts += 1;
        self.checksum = self.checksum.rotate_left(5).wrapping_add(hash);
        Start(hash)
    }

    /// How many ticks after its start a slow leaf finishes.
    #[inline]
    pub fn duration(&self, start: Start) -> u32 {
        match self.scenario {
            Scenario::Steady => u32::MAX,
            Scenario::Churn => 1 + (((start.0 >> 32) * 5) >> 32) as u32,
        }
    }
}

impl Start {
    #[inline]
    pub fn passes(self) -> bool {
        self.0 >> 63 == 0
    }
}

/// One library's agents.
pub trait Side {
    fn tick(&mut self, changes: &[(usize, u8)], tally: &mut Tally);
}
