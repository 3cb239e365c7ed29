use crate::situation::ANGLE_SLACK;
use crate::{Gate, Situation, Whose};
use schemars::JsonSchema;
use serde::Deserialize;

/// Passes while the target stands within an arc of the agent's facing. Left is negative and right
/// is positive. With `min` above `max` the arc runs round the back.
#[derive(Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Angle {
    /// Where the arc starts, in degrees from -180 to 180.
    min: f32,
    /// Where it ends.
    max: f32,
    /// With `target`, where the agent stands from the target's facing.
    of: Whose,
}

impl Default for Angle {
    fn default() -> Self {
        let (min, max, of) = (-180.0, 180.0, Whose::Own);
        Self { min, max, of }
    }
}

impl Gate for Angle {
    fn passes(&self, situation: &Situation<'_>) -> Option<bool> {
        let angle = situation.angle(self.of)?;
        let end = self.max + if self.min > self.max { 360.0 } else { 0.0 };
        let arc = self.min - ANGLE_SLACK..=end + ANGLE_SLACK;
        let turns = [angle, angle + 360.0, angle - 360.0];
        Some(turns.iter().any(|angle| arc.contains(angle)))
    }

    fn prepare(&mut self) -> Result<(), String> {
        match [self.min, self.max].iter().find(|end| end.abs() > 180.0) {
            Some(end) => Err(format!("an angle lies from -180 to 180, not at {end}")),
            None => Ok(()),
        }
    }
}
