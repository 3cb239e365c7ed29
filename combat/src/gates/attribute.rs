use super::bounds::Bounds;
use crate::{Gate, Situation, Whose};
use foeman_core::Name;
use schemars::JsonSchema;
use serde::Deserialize;

/// Passes while an attribute is within a range, and vetoes if there is none.
#[derive(Deserialize, JsonSchema)]
pub(super) struct Attribute {
    /// The attribute's name.
    name: Name,
    /// The least.
    min: Option<f32>,
    /// The most.
    max: Option<f32>,
    /// Whose attribute.
    #[serde(default)]
    of: Whose,
}

impl Gate for Attribute {
    fn passes(&self, situation: &Situation<'_>) -> Option<bool> {
        let value = situation.subject(self.of)?.attribute(&self.name)?;
        Some(Bounds(self.min, self.max).contain(value))
    }

    fn prepare(&mut self) -> Result<(), String> {
        Bounds(self.min, self.max).check()
    }
}
