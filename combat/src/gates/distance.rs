use super::bounds::Bounds;
use crate::{Gate, Situation};
use foeman_core::load::NonNegative;
use schemars::JsonSchema;
use serde::Deserialize;

/// Passes while the target is within a range of distances.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Distance {
    /// The nearest, in metres.
    min: Option<NonNegative>,
    /// The farthest, in metres.
    max: Option<NonNegative>,
    /// Measure between the two bodies' edges, not their centres.
    edges: bool,
}

impl Gate for Distance {
    fn passes(&self, situation: &Situation<'_>) -> Option<bool> {
        Some(Bounds::of(self.min, self.max).contain(situation.distance(self.edges)?))
    }

    fn prepare(&mut self) -> Result<(), String> {
        Bounds::of(self.min, self.max).check()
    }
}
