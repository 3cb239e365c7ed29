//! Default values of authored fields, in the form that serde asks for.

use foeman_core::load::Positive;

pub(crate) fn on() -> bool {
    true
}

pub(crate) fn positive_one() -> Positive {
    Positive::new(1.0)
}
