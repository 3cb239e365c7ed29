//! What whole agents are measured against.

use crate::bonsai::Bonsai;
use crate::meter::{Clock, median};
use crate::work::{AGENTS, PASSIVE, Scenario, Side, Tally};
use foeman_core::Rng;

const TICKS_A_ROUND: usize = 30;

/// bonsai-bt's side of the tree benchmark, under churn.
pub struct Peer {
    trees: Bonsai,
    states: Vec<u8>,
    tally: Tally,
    rng: Rng,
    rounds: Vec<f64>,
}

impl Peer {
    pub fn warmed_up() -> Self {
        let (states, tally) = (vec![PASSIVE; AGENTS], Tally::new(Scenario::Churn));
        let mut peer = Self {
            trees: Bonsai::default(),
            states,
            tally,
            rng: Rng::new(1),
            rounds: Vec::new(),
        };
        peer.round();
        peer.rounds.clear();
        peer
    }

    pub fn round(&mut self) {
        let changes = Scenario::Churn.changes(TICKS_A_ROUND, &mut self.states, &mut self.rng);
        let start = Clock::Thread.seconds();
        for changes in &changes {
            self.trees.tick(changes, &mut self.tally);
            self.tally.tick += 1;
        }
        self.rounds
            .push((Clock::Thread.seconds() - start) * 1e9 / (changes.len() * AGENTS) as f64);
    }

    pub fn nanos_per_agent(&self) -> f64 {
        median(self.rounds.clone())
    }
}
