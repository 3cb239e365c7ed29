use crate::Sense;
use schemars::JsonSchema;
use serde::Deserialize;

/// Notices whoever the host says it has bumped into.
#[derive(Deserialize, JsonSchema)]
pub(super) struct Touch {}

impl Sense for Touch {}
