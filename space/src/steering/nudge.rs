use foeman_core::ActorId;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// One agent's request that another make way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Nudge {
    pub(super) target: ActorId,
    pub(super) heading: Vec2,
}

impl Nudge {
    /// Who is in the way.
    #[inline]
    pub fn target(&self) -> ActorId {
        self.target
    }
}
