use foeman_core::load::NonNegative;

/// An inclusive range, open at an end that is not given.
#[derive(Clone, Copy)]
pub(super) struct Bounds(pub Option<f32>, pub Option<f32>);

impl Bounds {
    pub fn of(min: Option<NonNegative>, max: Option<NonNegative>) -> Self {
        Self(min.map(NonNegative::get), max.map(NonNegative::get))
    }

    /// The bounds of a stimulus gate, for which 0 is no bound.
    pub fn unless_zero(min: NonNegative, max: NonNegative) -> Self {
        let bound = |bound: NonNegative| Some(bound.get()).filter(|bound| *bound > 0.0);
        Self(bound(min), bound(max))
    }

    pub fn contain(self, value: f32) -> bool {
        self.0.is_none_or(|min| value >= min) && self.1.is_none_or(|max| value <= max)
    }

    pub fn check(self) -> Result<(), String> {
        match self {
            Self(Some(min), Some(max)) if min > max => Err(format!(
                "the minimum ({min}) is above the maximum ({max}), so nothing could pass"
            )),
            _ => Ok(()),
        }
    }
}
