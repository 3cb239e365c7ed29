use foeman_core::{Name, Waypoint};
use foeman_store::stored_struct;
use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// How near to the landing a body has landed, seen from above and in height.
const LANDED: (f32, f32) = (0.15, 0.3);

/// A ladder or jump that the host has been handed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Crossing {
    pub kind: Name,
    pub from: Vec3,
    pub to: Vec3,
    pub seconds: f32,
    /// The host has said that it is over.
    pub finished: bool,
}

stored_struct!(Crossing as Crossing { kind, from, to, seconds, finished });

impl Crossing {
    pub fn new(from: Vec3, landing: &Waypoint) -> Option<Self> {
        Some(Self {
            kind: landing.link.clone()?,
            from,
            to: landing.position,
            seconds: 0.0,
            finished: false,
        })
    }

    pub fn has_landed(&self, feet: Vec3) -> bool {
        let miss = self.to - feet;
        let is_there = miss.xz().length() <= LANDED.0 && miss.y.abs() <= LANDED.1;
        self.finished || (is_there && miss.length() <= feet.distance(self.from))
    }
}
