use crate::Sense;
use schemars::JsonSchema;
use serde::Deserialize;

/// Notices a new threat target, as strongly as its score, and a taunt, at full strength. It is on
/// even if it is not listed. `threat: false` makes the agent immune to taunts.
#[derive(Deserialize, JsonSchema)]
pub(super) struct ThreatSense {}

impl Sense for ThreatSense {}
