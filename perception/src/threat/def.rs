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
    /// The margin for a challenger who is farther off than `near`. Left out, it is `margin`.
    pub(crate) far_margin: Option<Spanned<f32>>,
    /// In metres, for `far_margin`.
    pub(crate) near: Positive,
}

impl Default for ThreatDef {
    fn default() -> Self {
        Self {
            enabled: true,
            from: Attitudes::NOT_FRIENDLY,
            half_life: None,
            margin: 1.0.into(),
            far_margin: None,
            near: Positive::new(5.0),
        }
    }
}

impl ThreatDef {
    pub(crate) fn margin_at(&self, distance: impl FnOnce() -> f32) -> f32 {
        let far = self
            .far_margin
            .as_ref()
            .filter(|_| distance() > self.near.get());
        **far.unwrap_or(&self.margin)
    }

    pub(crate) fn check(&self, diagnostics: &mut Diagnostics) {
        let margins = [
            ("margin", Some(&self.margin)),
            ("far_margin", self.far_margin.as_ref()),
        ];
        for (name, margin) in margins {
            let Some(margin) = margin.filter(|margin| ***margin < 1.0) else {
                continue;
            };
            let message = format!("`{name}` must be 1 or more, not {margin}");
            let error = Diagnostic::error(margin.span(), message);
            diagnostics.push(error.with_help("it is a factor: 1.1 asks for 10 % more"));
        }
    }
}
