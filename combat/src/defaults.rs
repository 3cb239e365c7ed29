//! Default values of authored fields, in the form that serde asks for.

use foeman_core::load::{NonNegative, Positive, Share};

pub(crate) fn on() -> bool {
    true
}

pub(crate) fn positive_one() -> Positive {
    Positive::new(1.0)
}

pub(crate) fn weight() -> NonNegative {
    NonNegative::new(1.0)
}

pub(crate) fn certain() -> Share {
    Share::new(1.0)
}
