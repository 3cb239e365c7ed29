use foeman_core::Seconds;
use foeman_core::load::Share;
use foeman_store::stored_struct;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::num::NonZeroU32;

/// How long an agent must wait before it uses an entry again.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct CooldownDef {
    /// Counted from when the host accepts the ability.
    pub duration: Seconds,
    /// The share by which each duration may be longer or shorter.
    pub randomization: Share,
    /// A wait that counts from when the agent first gets the entry.
    pub initial: Seconds,
    /// The odds that `initial` applies.
    pub spawn_chance: Share,
    /// The share of the duration that is given back when it is interrupted.
    pub interrupt_refund: Share,
    /// The most times in a row. The count starts again when another entry runs.
    pub max_consecutive: Option<NonZeroU32>,
}

stored_struct!(CooldownDef as CooldownDef {
    duration, randomization, initial, spawn_chance, interrupt_refund, max_consecutive,
});

impl Default for CooldownDef {
    fn default() -> Self {
        Self {
            duration: Seconds::ZERO,
            randomization: Share::new(0.2),
            initial: Seconds::ZERO,
            spawn_chance: Share::new(1.0),
            interrupt_refund: Share::new(0.0),
            max_consecutive: None,
        }
    }
}
