use crate::LevelError;
use crate::error::refuse;
use foeman_store::stored_struct;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The body that a navmesh is made for, and how finely it is baked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct AgentDef {
    /// Metres that it keeps from walls. Default 0.6.
    pub radius: f32,
    /// Metres of headroom that it needs. Default 2.
    pub height: f32,
    /// The highest step that it walks up, in metres. Default 0.9.
    pub climb: f32,
    /// The steepest slope that it walks, in degrees below 90. Default 45.
    pub slope: f32,
    /// The width of a baking cell in metres: a half to a third of the radius. Default 0.3.
    pub cell_size: f32,
    /// The height of a baking cell in metres. Default 0.2.
    pub cell_height: f32,
}

stored_struct!(AgentDef as AgentDef { radius, height, climb, slope, cell_size, cell_height });

impl Default for AgentDef {
    fn default() -> Self {
        Self {
            radius: 0.6,
            height: 2.0,
            climb: 0.9,
            slope: 45.0,
            cell_size: 0.3,
            cell_height: 0.2,
        }
    }
}

impl AgentDef {
    /// The default agent, with another radius and height.
    pub fn sized(radius: f32, height: f32) -> Self {
        Self {
            radius,
            height,
            ..Self::default()
        }
    }

    pub(crate) fn check(&self) -> Result<(), LevelError> {
        let ranges = [
            ("radius", self.radius, 0.0, 100.0),
            ("height", self.height, 0.01, 100.0),
            ("climb", self.climb, 0.0, 100.0),
            ("slope", self.slope, 0.1, 89.9),
            ("cell_size", self.cell_size, 0.001, 100.0),
            ("cell_height", self.cell_height, 0.001, 100.0),
        ];
        for (name, value, least, most) in ranges {
            if !(least..=most).contains(&value) {
                refuse!("the agent's {name} is {value}, and must be from {least} to {most}");
            }
        }
        Ok(())
    }
}
