use foeman_core::Name;
use foeman_core::load::{Node, Span};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::borrow::Cow;

/// A number in a query file: a constant, or the name of one of the query's parameters.
/// [`Compiler::number`](crate::Compiler::number) makes it usable.
#[derive(Clone, Debug)]
pub struct NumberDef {
    pub(crate) written: Written,
    pub(crate) span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Written {
    Constant(f32),
    Parameter(Name),
}

impl NumberDef {
    /// A whole constant, for use as `#[serde(default = "NumberDef::whole::<5>")]`.
    pub fn whole<const N: i16>() -> Self {
        f32::from(N).into()
    }
}

impl From<f32> for NumberDef {
    fn from(constant: f32) -> Self {
        Self {
            written: Written::Constant(constant),
            span: Span::default(),
        }
    }
}

impl Default for NumberDef {
    fn default() -> Self {
        0.0.into()
    }
}

impl<'de> Deserialize<'de> for NumberDef {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let node = Node::deserialize(deserializer)?;
        let is_name = |text: &str| {
            text.starts_with(|first: char| first.is_alphabetic() || first == '_')
                && text.parse::<f32>().is_err()
                && node.as_bool().is_none()
                && !node.is_null()
        };
        let written = match (node.as_number(), node.as_str()) {
            (Some(number), _) => Written::Constant(number as f32),
            (None, Some(text)) if is_name(text) => Written::Parameter(text.into()),
            _ => {
                let found = node.describe();
                return Err(de::Error::custom(format_args!(
                    "expected a number or the name of a parameter, found {found}"
                )));
            }
        };
        Ok(Self {
            written,
            span: node.span().clone(),
        })
    }
}

/// Lets a schema show defaults.
impl Serialize for NumberDef {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.written {
            Written::Constant(number) => number.serialize(serializer),
            Written::Parameter(name) => name.serialize(serializer),
        }
    }
}

impl JsonSchema for NumberDef {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Number".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        schemars::json_schema!({ "type": ["number", "string"], "x-kind": "number" })
    }
}
