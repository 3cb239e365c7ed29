use crate::{NoticeFilter, Situation};
use foeman_core::Stimulus;
use foeman_core::load::NonNegative;
use schemars::JsonSchema;
use serde::Deserialize;

/// Notices only what has its source, or else its origin, within a distance, or has neither.
#[derive(Deserialize, JsonSchema)]
pub(super) struct Distance {
    /// In metres.
    max: NonNegative,
}

impl NoticeFilter for Distance {
    fn notices(&self, situation: &Situation<'_>, _: &Stimulus) -> bool {
        let (here, source) = (situation.agent().position(), situation.stimulus_position());
        source.is_none_or(|source| here.distance(source) <= self.max.get())
    }
}
