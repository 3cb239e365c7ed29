use super::bounds::Bounds;
use crate::{Gate, Situation};
use foeman_core::load::NonNegative;
use schemars::JsonSchema;
use serde::Deserialize;

/// Passes when the stimulus's source, or else its origin, is within a range of distances.
#[derive(Deserialize, JsonSchema)]
pub(super) struct SourceDistance {
    /// The nearest, in metres. 0 is no bound.
    #[serde(default)]
    min: NonNegative,
    /// The farthest, in metres. 0 is no bound.
    #[serde(default)]
    max: NonNegative,
    /// Whether a stimulus with neither source nor origin passes.
    #[serde(default = "crate::defaults::on")]
    pass_without_source: bool,
}

impl Gate for SourceDistance {
    fn passes(&self, situation: &Situation<'_>) -> Option<bool> {
        let Some(source) = situation.stimulus_position() else {
            return Some(self.pass_without_source);
        };
        let distance = situation.agent().position().distance(source);
        Some(Bounds::unless_zero(self.min, self.max).contain(distance))
    }

    fn prepare(&mut self) -> Result<(), String> {
        Bounds::unless_zero(self.min, self.max).check()
    }

    fn reads_stimulus(&self) -> bool {
        true
    }
}
