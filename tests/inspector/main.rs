//! Recordings and debug shapes, as a game uses them.
#![cfg(all(feature = "record", feature = "bake"))]

mod recordings;
mod shapes;
mod yard;
