use crate::situation::check_half_angle;
use crate::{Gate, Situation};
use schemars::JsonSchema;
use serde::Deserialize;

/// Passes when the stimulus arrives from the agent's front.
#[derive(Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct IncomingAngle {
    /// Degrees to either side, inclusive. 180 accepts everything.
    half_angle: f32,
    /// Whether a stimulus that has no direction passes.
    pass_without_direction: bool,
}

impl Default for IncomingAngle {
    fn default() -> Self {
        Self {
            half_angle: 60.0,
            pass_without_direction: true,
        }
    }
}

impl Gate for IncomingAngle {
    fn passes(&self, situation: &Situation<'_>) -> Option<bool> {
        let direction = situation.stimulus()?.direction;
        let in_front = direction.and_then(|way| situation.is_in_front(way, self.half_angle));
        Some(in_front.unwrap_or(self.pass_without_direction))
    }

    fn prepare(&mut self) -> Result<(), String> {
        check_half_angle(self.half_angle)
    }

    fn reads_stimulus(&self) -> bool {
        true
    }
}
