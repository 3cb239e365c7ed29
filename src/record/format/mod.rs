//! What a recording holds and how it is stored. The `foeman` program shares these types, which
//! may change in any release. The bytes are what is kept stable.
//!
//! A file is [`MAGIC`], a version as four bytes, and blocks. A block is its length as four bytes
//! and a zlib stream, whose checksum covers it. The first holds a [`Header`] and each other one
//! some [`Frame`]s, all in postcard. So fields keep their order, and new variants go at the end.

mod blocks;
mod fact;
mod frame;
mod limits;
mod picture;
mod plan;
mod reader;
mod scenery;

pub use blocks::{END, MAGIC, MAX_BLOCK_BYTES, VERSION, pack, preamble};
pub use fact::*;
pub use frame::{Detail, Entry, Frame, Header, LayerPicture, Move, PoseCoder};
pub use limits::{Limit, QueryLimits};
pub use picture::{ContextPicture, OptionPicture, Outcome, QueryPicture, TestPicture};
pub use plan::{Floor, Link, Part, Patch, Plan, Wall};
pub use reader::{Ending, ReadError, Reader};
pub use scenery::Scenery;

use foeman_core::{GameTime, Vec3};

/// A position in centimetres, Y up.
pub type Point = [i32; 3];

/// An actor's number in one recording. No number is used twice.
pub type Who = u32;

/// Microseconds on the recording's clock.
pub type Micros = u64;

pub fn point(metres: Vec3) -> Point {
    // Rounding by hand, since `round` is a call on plain x86-64 and this runs for every actor.
    let centimetres = |metres: f32| (metres * 100.0 + 0.5f32.copysign(metres)) as i32;
    metres.to_array().map(centimetres)
}

pub fn metres(point: Point) -> Vec3 {
    Vec3::from(point.map(|centimetres| centimetres as f32 / 100.0))
}

/// Whole degrees from +X towards +Z.
pub fn heading(facing: Vec3) -> i32 {
    (libm::atan2f(facing.z, facing.x).to_degrees() + 360.5) as i32 % 360
}

pub fn micros(time: GameTime) -> Micros {
    time.elapsed().as_nanos() / 1000
}
