use foeman_core::Seconds;
use foeman_core::load::{NonNegative, Share};
use foeman_store::stored_enum;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Ten steps of 0.1 must reach a threshold of 1, however they were rounded.
const ROUNDING: f32 = 1e-5;

/// How sure an agent is of one source.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum AwarenessLevel {
    /// It has noticed nothing, or too little to matter.
    #[default]
    Unaware,
    /// Something is there.
    Suspicious,
    /// It knows who is there.
    Aware,
}

stored_enum!(AwarenessLevel as AwarenessLevel { Unaware, Suspicious, Aware });

impl AwarenessLevel {
    /// The level's name in files.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Unaware => "unaware",
            Self::Suspicious => "suspicious",
            Self::Aware => "aware",
        }
    }
}

/// How awareness of a source, from 0 to 1, fades and is graded.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct AwarenessDef {
    /// From this awareness up the agent is suspicious.
    pub suspicious: Share,
    /// From this awareness up the agent is aware.
    pub aware: Share,
    /// Seconds without a stimulus before awareness starts to fall.
    pub hold: Seconds,
    /// How much awareness then falls each second.
    pub decay: NonNegative,
}

impl Default for AwarenessDef {
    fn default() -> Self {
        Self {
            suspicious: Share::new(0.3),
            aware: Share::new(1.0),
            hold: Seconds::new(3.0),
            decay: NonNegative::new(0.1),
        }
    }
}

impl AwarenessDef {
    pub fn level(&self, awareness: f32) -> AwarenessLevel {
        let reaches = |threshold: Share| awareness > 0.0 && awareness + ROUNDING >= threshold.get();
        if reaches(self.aware) {
            AwarenessLevel::Aware
        } else if reaches(self.suspicious) {
            AwarenessLevel::Suspicious
        } else {
            AwarenessLevel::Unaware
        }
    }
}
