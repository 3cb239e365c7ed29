use super::bounds::Bounds;
use crate::{Gate, Situation};
use foeman_core::load::NonNegative;
use schemars::JsonSchema;
use serde::Deserialize;

/// Passes when the stimulus's magnitude (a hit's damage, a wind-up's charge) is within a range.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Magnitude {
    /// The least. 0 is no bound.
    min: NonNegative,
    /// The most. 0 is no bound.
    max: NonNegative,
}

impl Gate for Magnitude {
    fn passes(&self, situation: &Situation<'_>) -> Option<bool> {
        let value = situation.stimulus()?.magnitude;
        Some(Bounds::unless_zero(self.min, self.max).contain(value))
    }

    fn prepare(&mut self) -> Result<(), String> {
        Bounds::unless_zero(self.min, self.max).check()
    }

    fn reads_stimulus(&self) -> bool {
        true
    }
}
