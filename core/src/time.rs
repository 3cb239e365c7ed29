use foeman_store::stored_newtype;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::borrow::Cow;
use std::fmt;
use std::ops::{Add, AddAssign, Sub};

const NANOS_PER_SECOND: f64 = 1e9;

/// A length of game time. It is kept in whole nanoseconds, is never negative, and saturates.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seconds(u64);

stored_newtype!(Seconds as u64);

impl Seconds {
    /// No time.
    pub const ZERO: Self = Self(0);
    /// Longer than any game.
    pub const FOREVER: Self = Self(u64::MAX);

    /// Negative numbers and NaN give zero.
    #[inline]
    pub const fn new(seconds: f64) -> Self {
        Self((seconds * NANOS_PER_SECOND + 0.5) as u64)
    }

    /// Exactly this many nanoseconds.
    #[inline]
    pub const fn from_nanos(nanos: u64) -> Self {
        Self(nanos)
    }

    /// In whole nanoseconds.
    #[inline]
    pub const fn as_nanos(self) -> u64 {
        self.0
    }

    /// In seconds.
    #[inline]
    pub const fn as_f64(self) -> f64 {
        self.0 as f64 / NANOS_PER_SECOND
    }

    /// In seconds.
    #[inline]
    pub const fn as_f32(self) -> f32 {
        self.as_f64() as f32
    }

    /// Whether this is no time at all.
    #[inline]
    pub const fn is_zero(self) -> bool {
        self.0 == 0
    }

    /// This length times `factor`.
    #[inline]
    pub fn scaled(self, factor: f32) -> Self {
        Self((self.0 as f64 * f64::from(factor) + 0.5) as u64)
    }
}

impl From<f32> for Seconds {
    #[inline]
    fn from(seconds: f32) -> Self {
        Self::new(f64::from(seconds))
    }
}

impl Add for Seconds {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Seconds {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// An instant of game time: the sum of the steps given to a world so far.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct GameTime(Seconds);

stored_newtype!(GameTime as u64);

impl GameTime {
    /// When a world starts.
    pub const ZERO: Self = Self(Seconds::ZERO);
    /// An instant that never comes.
    pub const NEVER: Self = Self(Seconds::FOREVER);

    /// The instant this many seconds after the start.
    #[inline]
    pub const fn new(seconds: f64) -> Self {
        Self(Seconds::new(seconds))
    }

    /// The time since the start.
    #[inline]
    pub const fn elapsed(self) -> Seconds {
        self.0
    }

    /// Seconds since the start.
    #[inline]
    pub const fn as_f64(self) -> f64 {
        self.0.as_f64()
    }

    /// The time from `earlier` to this instant, or zero if that is later.
    #[inline]
    pub fn since(self, earlier: Self) -> Seconds {
        self.0 - earlier.0
    }

    /// When a timer of `length` that starts now is over: test it with `now >= deadline`.
    ///
    /// It lies a millionth early, because thirty rounded steps of 1/30 s can fall just short of one
    /// second, and the timer would then run a whole tick late.
    #[inline]
    pub fn deadline(self, length: Seconds) -> Self {
        if length == Seconds::FOREVER {
            return Self::NEVER;
        }
        self + Seconds(length.0 - (length.0 >> 20))
    }
}

impl Add<Seconds> for GameTime {
    type Output = Self;
    #[inline]
    fn add(self, length: Seconds) -> Self {
        Self(self.0 + length)
    }
}

impl AddAssign<Seconds> for GameTime {
    #[inline]
    fn add_assign(&mut self, length: Seconds) {
        *self = *self + length;
    }
}

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} s", (self.as_f64() * 1000.0).round() / 1000.0)
    }
}

impl fmt::Debug for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}s", self.as_f64())
    }
}

impl fmt::Display for GameTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for GameTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "@{:?}", self.0)
    }
}

// Text formats hold seconds, and binary ones the exact count.
impl Serialize for Seconds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.serialize_f64(self.as_f64())
        } else {
            serializer.serialize_u64(self.0)
        }
    }
}

impl<'de> Deserialize<'de> for Seconds {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return u64::deserialize(deserializer).map(Self);
        }
        match f64::deserialize(deserializer)? {
            seconds if seconds >= 0.0 => Ok(Self::new(seconds)),
            seconds => Err(de::Error::custom(format_args!(
                "a time must be 0 seconds or more, not {seconds}"
            ))),
        }
    }
}

impl JsonSchema for Seconds {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Seconds".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        schemars::json_schema!({ "type": "number", "minimum": 0, "x-kind": "seconds" })
    }
}
