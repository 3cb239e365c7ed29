use crate::senses::Attitudes;
use foeman_core::load::{Diagnostic, Diagnostics, Positive, Spanned};
use schemars::JsonSchema;
use serde::Deserialize;

/// Gives an agent a threat table: each hit adds its amount to its source's row, and the highest row
/// is the threat target.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ThreatDef {
    /// Turns the table off again in an archetype that extends one which has it.
    pub(crate) enabled: bool,
    /// Whose threat counts.
    pub(crate) from: Attitudes,
    /// Seconds in which every row falls to half. Left out, threat never decays.
    pub(crate) half_life: Option<Positive>,
    /// A challenger must exceed the threat target's row times this. 1.1 stops most flipping.
    pub(crate) margin: Spanned<f32>,
}

impl Default for ThreatDef {
    fn default() -> Self {
        Self {
            enabled: true,
            from: Attitudes::NOT_FRIENDLY,
            half_life: None,
            margin: 1.0.into(),
        }
    }
}

impl ThreatDef {
    pub(crate) fn check(&self, diagnostics: &mut Diagnostics) {
        if *self.margin < 1.0 {
            let message = format!("`margin` must be 1 or more, not {}", self.margin);
            let error = Diagnostic::error(self.margin.span(), message);
            diagnostics.push(error.with_help("it is a factor: 1.1 asks for 10 % more"));
        }
    }
}
