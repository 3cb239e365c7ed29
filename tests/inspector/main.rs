//! Recordings and debug shapes, as a game uses them.
#![cfg(all(feature = "record", feature = "bake"))]

mod causes;
mod recordings;
mod shapes;
mod yard;
