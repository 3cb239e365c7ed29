use super::bounds::Bounds;
use crate::{Gate, Situation, Whose};
use foeman_core::load::NonNegative;
use schemars::JsonSchema;
use serde::Deserialize;

/// Passes while speed is within a range.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Speed {
    /// The least, in metres a second.
    min: Option<NonNegative>,
    /// The most, in metres a second.
    max: Option<NonNegative>,
    /// Whose speed.
    of: Whose,
}

impl Gate for Speed {
    fn passes(&self, situation: &Situation<'_>) -> Option<bool> {
        let speed = situation.subject(self.of)?.velocity().length();
        Some(Bounds::of(self.min, self.max).contain(speed))
    }

    fn prepare(&mut self) -> Result<(), String> {
        Bounds::of(self.min, self.max).check()
    }
}
