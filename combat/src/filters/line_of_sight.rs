use crate::{NoticeFilter, Situation};
use foeman_core::Stimulus;
use foeman_core::Vec3;
use foeman_core::load::NonNegative;
use schemars::JsonSchema;
use serde::Deserialize;

/// Lifts an origin off the floor that it may lie on, in metres.
const CLEARANCE: f32 = 0.1;

/// Notices only what has its source, or else its origin, in sight, or has neither.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct LineOfSight {
    /// Metres above the feet. By default nine tenths of the agent's height.
    eye_height: Option<NonNegative>,
}

impl NoticeFilter for LineOfSight {
    fn notices(&self, situation: &Situation<'_>, stimulus: &Stimulus) -> bool {
        match (situation.target(), stimulus.origin) {
            (Some(source), _) => situation.sees_any(self.eye_height, source.sight_points()),
            (_, Some(origin)) => {
                situation.sees_any(self.eye_height, [origin + Vec3::Y * CLEARANCE])
            }
            _ => true,
        }
    }
}
