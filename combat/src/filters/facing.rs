use crate::situation::check_half_angle;
use crate::{NoticeFilter, Situation};
use foeman_core::Stimulus;
use schemars::JsonSchema;
use serde::Deserialize;

/// Notices only what arrives within an arc of the agent's front, judged by its direction, else its
/// source, else its origin. What has none of them is noticed.
#[derive(Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Facing {
    /// Degrees to either side, inclusive.
    half_angle: f32,
}

impl Default for Facing {
    fn default() -> Self {
        Self { half_angle: 90.0 }
    }
}

impl NoticeFilter for Facing {
    fn notices(&self, situation: &Situation<'_>, stimulus: &Stimulus) -> bool {
        let to_source = || Some(situation.stimulus_position()? - situation.agent().position());
        let direction = stimulus.direction.or_else(to_source);
        direction.and_then(|way| situation.is_in_front(way, self.half_angle)) != Some(false)
    }

    fn prepare(&mut self) -> Result<(), String> {
        check_half_angle(self.half_angle)
    }
}
