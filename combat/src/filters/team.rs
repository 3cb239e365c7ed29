use crate::{NoticeFilter, Situation};
use foeman_core::Attitude;
use foeman_core::Stimulus;
use foeman_core::load::OneOrMany;
use schemars::JsonSchema;
use serde::Deserialize;

/// Notices only what comes from certain sides, or from nobody.
#[derive(Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Team {
    /// The sources that count.
    from: OneOrMany<Attitude>,
}

impl Default for Team {
    fn default() -> Self {
        let from = OneOrMany(vec![Attitude::Hostile, Attitude::Neutral]);
        Self { from }
    }
}

impl NoticeFilter for Team {
    fn notices(&self, situation: &Situation<'_>, _: &Stimulus) -> bool {
        let source = situation.target();
        source.is_none_or(|source| self.from.contains(&situation.agent().attitude(source)))
    }
}
