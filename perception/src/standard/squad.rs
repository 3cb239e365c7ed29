use crate::Sense;
use schemars::JsonSchema;
use serde::Deserialize;

/// Learns where a hostile is from a squad mate who has it in sight. Every member of a squad that
/// shares its knowledge has this sense, unless it is turned off.
#[derive(Deserialize, JsonSchema)]
pub(super) struct SquadSense {}

impl Sense for SquadSense {}
