use crate::Sense;
use foeman_core::Seconds;
use foeman_core::load::NonNegative;
use schemars::JsonSchema;
use serde::Deserialize;

/// Tells allies of a hostile that it has become aware of, and listens to their calls.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct TeamSense {
    /// How far its own calls carry, in metres. With 0 it only listens.
    pub range: NonNegative,
    /// Seconds from becoming aware to calling. An agent that dies first tells nobody.
    pub delay: Seconds,
    /// Whether it passes on what it was only told, so that an alarm spreads. News older than
    /// `memory` is not passed on.
    pub relay: bool,
}

impl Default for TeamSense {
    fn default() -> Self {
        Self {
            range: NonNegative::new(15.0),
            delay: Seconds::new(0.5),
            relay: false,
        }
    }
}

impl TeamSense {
    pub fn calls(&self) -> bool {
        self.range.get() > 0.0
    }
}

impl Sense for TeamSense {}
