use crate::{Perceiver, Sense, Signal};
use foeman_core::load::Positive;
use schemars::JsonSchema;
use serde::Deserialize;

/// A hit gives away its source, from any direction and distance.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct DamageSense {
    /// A hit of this amount has full strength, and a smaller one its share. Left out, every hit has.
    full_amount: Option<Positive>,
}

impl Sense for DamageSense {
    fn receive(&self, _: &mut Perceiver<'_>, signal: &Signal) -> Option<f32> {
        let full = self.full_amount;
        Some(full.map_or(1.0, |full| signal.magnitude / full.get()))
    }
}
