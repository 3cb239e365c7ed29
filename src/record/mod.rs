//! Recordings of a world, for `foeman view` and `foeman why`.

#[doc(hidden)]
pub mod format;
