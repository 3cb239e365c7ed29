use super::bounds::Bounds;
use crate::{Gate, Situation};
use foeman_core::load::NonNegative;
use schemars::JsonSchema;
use serde::Deserialize;

/// Passes when the time until the blow lands is within a range. A hit that has landed has 0.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct TimeToImpact {
    /// The least, in seconds. 0 is no bound.
    min: NonNegative,
    /// The most, in seconds. 0 is no bound.
    max: NonNegative,
}

impl Gate for TimeToImpact {
    fn passes(&self, situation: &Situation<'_>) -> Option<bool> {
        let value = situation.stimulus()?.time_to_impact.as_f32();
        Some(Bounds::unless_zero(self.min, self.max).contain(value))
    }

    fn prepare(&mut self) -> Result<(), String> {
        Bounds::unless_zero(self.min, self.max).check()
    }

    fn reads_stimulus(&self) -> bool {
        true
    }
}
