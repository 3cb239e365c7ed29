use super::NumberDef;
use foeman_core::Curve;
use foeman_core::load::{MapOr, Node, Spanned};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer};
use std::borrow::Cow;

/// One test, with `keep`, `score` or both.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct StepDef {
    /// Which items pass: `true`, `false`, or bounds.
    pub keep: Option<Spanned<MapOr<KeepDef, bool>>>,
    /// How values become scores, in full or as just a curve.
    pub score: Option<MapOr<ScoreDef, CurveDef>>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct KeepDef {
    /// The answer that passes a yes / no test.
    pub is: Option<bool>,
    /// The least value that passes.
    pub min: Option<NumberDef>,
    /// The greatest value that passes.
    pub max: Option<NumberDef>,
    /// Against how many of the context's members it must pass. The default is `all`.
    pub of: Quorum,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Quorum {
    #[default]
    All,
    Any,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct ScoreDef {
    /// The values that map to 0 and 1. The default is the least and greatest among the survivors.
    pub range: Option<[NumberDef; 2]>,
    /// The value that maps to 1, with less on either side of it.
    pub ideal: Option<NumberDef>,
    /// The response curve. The default is `linear`.
    pub curve: CurveDef,
    /// How much the test counts, 1 by default. A negative weight turns its preference round.
    pub weight: Option<NumberDef>,
    /// How the values against several members become one. The default is `mean`.
    pub of: Blend,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Blend {
    #[default]
    Mean,
    Min,
    Max,
}

pub(crate) enum CurveDef {
    Fixed(Curve),
    /// Points of which some are parameters.
    Adjustable(Vec<[NumberDef; 2]>),
}

impl Default for CurveDef {
    fn default() -> Self {
        Self::Fixed(Curve::Linear)
    }
}

impl<'de> Deserialize<'de> for CurveDef {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let node = Node::deserialize(deserializer)?;
        let points = node.as_list().unwrap_or_default();
        let mut numbers = points.iter().filter_map(Node::as_list).flatten();
        if points.len() >= 2 && numbers.any(|number| number.as_number().is_none()) {
            node.read_nested().map(Self::Adjustable)
        } else {
            node.read_nested().map(Self::Fixed)
        }
    }
}

impl JsonSchema for CurveDef {
    fn schema_name() -> Cow<'static, str> {
        "QueryCurve".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        schemars::json_schema!({
            "anyOf": [generator.subschema_for::<Curve>(), generator.subschema_for::<Vec<[NumberDef; 2]>>()],
        })
    }
}
