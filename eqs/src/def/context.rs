use foeman_core::load::Node;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// A context as a file names it: `target`, `{ allies: { within: 10 } }` or `[x, y, z]`. The default
/// is `self`. [`Compiler::context`](crate::Compiler::context) makes it usable.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ContextRef(pub(crate) Node);

impl ContextRef {
    /// The context of this name, such as one that a test always reads.
    pub fn named(name: &str) -> Self {
        Self(Node::from_json(&name.into()))
    }

    pub(crate) fn is_item(&self) -> bool {
        self.0.as_str() == Some("item")
    }
}

impl Default for ContextRef {
    fn default() -> Self {
        Self::named("self")
    }
}

impl JsonSchema for ContextRef {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Context".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        schemars::json_schema!({ "type": ["string", "object", "array"], "x-kind": "context" })
    }
}
