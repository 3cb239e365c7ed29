use foeman_core::math::is_sane;
use foeman_core::{Name, Seconds, Vec3};
use foeman_store::{stored_enum, stored_struct};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A mark on an influence map, which reaches as far as a walk of its radius does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stamp {
    /// A layer that the settings list.
    pub layer: Name,
    /// Its centre, on the ground.
    pub centre: Vec3,
    /// At most 64 of the layer's cells.
    pub radius: f32,
    /// Its value at the centre. It starts as 1.
    pub amount: f32,
    /// Whether the value falls evenly to 0 at the edge, as it does to start with.
    pub falloff: bool,
    /// How fast it spreads from the centre. Without a speed it is everywhere at once.
    pub speed: Option<f32>,
    /// How long a cell keeps its value before that fades.
    pub hold: Seconds,
    /// How it meets what is there.
    pub blend: StampBlend,
}

stored_struct!(Stamp as Stamp { layer, centre, radius, amount, falloff, speed, hold, blend });

/// How a stamp meets what a cell holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum StampBlend {
    /// The greater stays.
    #[default]
    Max,
    /// They are added.
    Add,
    /// The stamp's replaces it, so an amount of 0 erases.
    Set,
}

stored_enum!(StampBlend as StampBlend { Max, Add, Set });

impl Stamp {
    /// How many of its layer's cells a stamp's radius may span.
    pub const MAX_CELLS: f32 = 64.0;

    /// A stamp of 1 that falls off.
    pub fn new(layer: impl Into<Name>, centre: impl Into<Vec3>, radius: f32) -> Self {
        Self {
            layer: layer.into(),
            centre: centre.into(),
            radius,
            amount: 1.0,
            falloff: true,
            speed: None,
            hold: Seconds::ZERO,
            blend: StampBlend::Max,
        }
    }

    #[doc(hidden)]
    pub fn is_sound(&self, cell_size: f32) -> bool {
        is_sane(self.centre)
            && self.radius > 0.0
            && self.radius <= Self::MAX_CELLS * cell_size
            && self.amount.is_finite()
            && self.speed.is_none_or(|speed| speed > 0.0)
    }
}
