use super::Attitudes;
use foeman_core::Seconds;
use foeman_core::load::NonNegative;
use schemars::JsonSchema;
use serde::Deserialize;

/// The fields that every sense has beside its own.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct TuningDef {
    /// Whose stimuli it notices. One with no source is always noticed.
    pub detects: Attitudes,
    /// Seconds for which it remembers a source that it no longer senses.
    pub memory: Seconds,
    /// How much its stimuli count in the ranking of known sources.
    pub weight: NonNegative,
    /// The awareness that a stimulus of full strength adds: each second for a scanning sense such as
    /// sight, and each time for the rest. Left out, any stimulus makes the agent aware at once.
    pub awareness: Option<NonNegative>,
}

impl TuningDef {
    pub const FIELDS: [&str; 4] = ["detects", "memory", "weight", "awareness"];
}

impl Default for TuningDef {
    fn default() -> Self {
        Self {
            detects: Attitudes::NOT_FRIENDLY,
            memory: Seconds::new(10.0),
            weight: NonNegative::new(1.0),
            awareness: None,
        }
    }
}
