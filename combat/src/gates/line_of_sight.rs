use crate::{Gate, Situation};
use foeman_core::load::NonNegative;
use schemars::JsonSchema;
use serde::Deserialize;

/// Passes while nothing stands between the agent's eyes and one of the target's sight points.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct LineOfSight {
    /// Metres above the feet. By default nine tenths of the agent's height.
    eye_height: Option<NonNegative>,
}

impl Gate for LineOfSight {
    fn passes(&self, situation: &Situation<'_>) -> Option<bool> {
        let points = situation.target()?.sight_points();
        Some(situation.sees_any(self.eye_height, points))
    }
}
