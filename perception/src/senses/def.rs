use super::SenseRegistry;
use foeman_core::Name;
use foeman_core::load::{Entries, Node};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;
use serde_json::{Value, json};
use std::borrow::Cow;

/// The `senses:` section of an archetype: each sense by name, with its parameters.
///
/// A sense that is not listed, or is `false`, is off. Only `threat` is on unless it is turned off.
/// The keys `awareness`, `max_known` and `prediction` are settings for all of them.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(transparent)]
pub struct SensesDef(pub(super) Entries<Node>);

impl SensesDef {
    /// Turns a sense on with its defaults, unless it is listed.
    #[doc(hidden)]
    pub fn implying(mut self, sense: &str) -> Self {
        if self.0.get(sense).is_none() {
            self.0.0.push((Name::new(sense).into(), Node::default()));
        }
        self
    }

    /// Sets one entry, as a file would write it.
    pub fn with(mut self, name: impl Into<Name>, parameters: &Value) -> Self {
        let name = name.into();
        self.0.0.retain(|(listed, _)| **listed != name);
        self.0.0.push((name.into(), Node::from_json(parameters)));
        self
    }
}

/// Knows the standard senses. [`SenseRegistry::schema`] knows a game's as well.
impl JsonSchema for SensesDef {
    fn schema_name() -> Cow<'static, str> {
        "Senses".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let mut schema = SenseRegistry::default().schema();
        schema["patternProperties"] = json!({ "\\.": {} });
        schema.try_into().unwrap_or_default()
    }
}
