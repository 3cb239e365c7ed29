//! Checking a run against its scene's expectations.

use super::Arena;
use super::body::SimulatedBody;
use crate::Miss;
use crate::expect::{Evidence, Spacing};

impl Arena {
    /// The scene's expectations that the run so far does not meet.
    pub fn misses(&self) -> Vec<Miss> {
        let actor_names: Vec<_> = self
            .bodies
            .iter()
            .map(|simulated| simulated.name().clone())
            .collect();
        let (records, seed, end) = (&self.log[..], self.seed, self.world.now().as_f64());
        let judged = self.scene.expectations().iter().zip(&self.spacing);
        judged
            .filter_map(|(expectation, spacing)| {
                expectation.judge(&Evidence {
                    records,
                    spacing,
                    actor_names: &actor_names,
                    seed,
                    end,
                })
            })
            .collect()
    }

    pub(super) fn sample_spacing(&mut self) {
        for (expectation, samples) in self.scene.expectations().iter().zip(&mut self.spacing) {
            let Some((who, distance)) = expectation.spacing() else {
                continue;
            };
            let watched: Vec<&SimulatedBody> = self
                .bodies
                .iter()
                .filter(|simulated| simulated.active && who.matches(simulated.name()))
                .collect();
            let is_crowded = |one: &&&SimulatedBody| {
                watched.iter().any(|other| {
                    other.id != one.id && other.position().distance(one.position()) < distance
                })
            };
            let crowded = watched.iter().filter(is_crowded).count() as u32;
            samples.push(Spacing {
                time: self.world.now().as_f64(),
                watched: watched.len() as u32,
                crowded,
            });
        }
    }
}
