use crate::load::Node;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, de};
use std::borrow::Cow;
use std::sync::Arc;

/// A response curve from 0..1 to 0..1.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Curve {
    /// `t`.
    #[default]
    Linear,
    /// `1 - t`.
    Inverse,
    /// `t²`.
    Square,
    /// `√t`.
    Sqrt,
    /// `3t² - 2t³`.
    Smoothstep,
    /// A quarter of a sine wave: rises fast, then levels off at 1.
    Sine,
    /// Always 1.
    Constant,
    /// Straight lines through `[t, value]` points in rising order of `t`, level beyond the ends.
    Points(Arc<[[f32; 2]]>),
}

const NAMED: [(&str, Curve); 7] = [
    ("linear", Curve::Linear),
    ("inverse", Curve::Inverse),
    ("square", Curve::Square),
    ("sqrt", Curve::Sqrt),
    ("smoothstep", Curve::Smoothstep),
    ("sine", Curve::Sine),
    ("constant", Curve::Constant),
];

const NAMES: [&str; 7] = [
    "linear",
    "inverse",
    "square",
    "sqrt",
    "smoothstep",
    "sine",
    "constant",
];

impl Curve {
    /// The curve's value at `t`, which should lie from 0 to 1.
    #[inline]
    pub fn at(&self, t: f32) -> f32 {
        match self {
            Self::Linear => t,
            Self::Inverse => 1.0 - t,
            Self::Square => t * t,
            Self::Sqrt => t.sqrt(),
            Self::Smoothstep => t * t * (3.0 - 2.0 * t),
            Self::Sine => libm::sinf(t * std::f32::consts::FRAC_PI_2),
            Self::Constant => 1.0,
            Self::Points(points) => along(points, t),
        }
    }

    fn through(points: Vec<[f32; 2]>) -> Result<Self, &'static str> {
        if points.len() < 2 {
            Err("a curve needs at least two `[t, value]` points")
        } else if !points.iter().flatten().all(|v| (0.0..=1.0).contains(v)) {
            Err("both numbers of a curve's point must lie from 0 to 1")
        } else if !points.is_sorted_by(|a, b| a[0] < b[0]) {
            Err("a curve's points must be in rising order of their first number")
        } else {
            Ok(Self::Points(points.into()))
        }
    }
}

fn along(points: &[[f32; 2]], t: f32) -> f32 {
    let next = points.partition_point(|point| point[0] <= t);
    match (points[..next].last(), points.get(next)) {
        (Some(&[t0, v0]), Some(&[t1, v1])) => v0 + (v1 - v0) * (t - t0) / (t1 - t0),
        (Some(end), None) | (None, Some(end)) => end[1],
        (None, None) => t,
    }
}

impl<'de> Deserialize<'de> for Curve {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let node = Node::deserialize(deserializer)?;
        let Some(word) = node.as_str() else {
            return Self::through(node.read_nested()?).map_err(de::Error::custom);
        };
        let found = NAMED.into_iter().find(|(name, _)| *name == word);
        let (_, curve) = found.ok_or_else(|| de::Error::unknown_variant(word, &NAMES))?;
        Ok(curve)
    }
}

impl JsonSchema for Curve {
    fn schema_name() -> Cow<'static, str> {
        "Curve".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        schemars::json_schema!({
            "description": "A named response curve, or a list of `[t, value]` points from 0 to 1.",
            "anyOf": [{ "enum": NAMES }, generator.subschema_for::<Vec<[f32; 2]>>()],
        })
    }
}
