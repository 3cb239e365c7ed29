//! Field types for parameter structs. Each keeps its text until the [`Compiler`] resolves it.
//!
//! [`Compiler`]: crate::Compiler

use crate::{KeyType, Type};
use foeman_core::Route;
use foeman_core::load::{Description, Node, Span};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer};
use serde_json::{Value as Json, json};
use std::borrow::Cow;
use std::marker::PhantomData;

macro_rules! field {
    ($(#[$doc:meta])* $name:ident $(<$type:ident>)?, $schema:expr) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub struct $name$(<$type>)?(pub(crate) Node $(, PhantomData<fn() -> $type>)?);

        impl$(<$type>)? $name$(<$type>)? {
            /// Where it stands.
            pub fn span(&self) -> &Span {
                self.0.span()
            }
        }

        impl$(<$type>)? From<Node> for $name$(<$type>)? {
            fn from(node: Node) -> Self {
                Self(node $(, PhantomData::<fn() -> $type>)?)
            }
        }

        impl<'de $(, $type)?> Deserialize<'de> for $name$(<$type>)? {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Node::deserialize(deserializer).map(Self::from)
            }
        }

        impl$(<$type: KeyType>)? JsonSchema for $name$(<$type>)? {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                Schema::try_from($schema).unwrap_or_default()
            }
        }
    };
}

field! {
    /// A constant, a key or an expression. See [`Compiler::input`](crate::Compiler::input).
    InputDef<T>, T::key_type().input_schema()
}

field! {
    /// The name of a key to write. See [`Compiler::output`](crate::Compiler::output).
    OutputDef<T>, T::key_type().output_schema()
}

field! {
    /// An expression, or a registered condition with its parameters.
    /// See [`Compiler::predicate`](crate::Compiler::predicate).
    PredicateDef, json!({ "type": ["string", "boolean", "object"], "x-key-type": "condition" })
}

field! {
    /// `{key: value}`, `key = expression; …`, or a list of those.
    /// See [`Compiler::assignments`](crate::Compiler::assignments).
    AssignmentsDef, json!({ "type": ["string", "object", "array"], "x-key-type": "assignments" })
}

field! {
    /// A child of a composite. See [`Compiler::child`](crate::Compiler::child).
    ChildDef, json!({ "allOf": [{ "$ref": "#/definitions/tree_node" }], "x-key-type": "node" })
}

impl Type {
    #[doc(hidden)]
    pub fn input_schema(&self) -> Json {
        let point = json!({ "type": "array", "minItems": 3, "maxItems": 3 });
        let constant = match self {
            Self::Bool => json!({ "type": "boolean" }),
            Self::Int => json!({ "type": "integer" }),
            Self::Float => json!({ "type": "number" }),
            Self::Name | Self::Tag => json!({ "type": ["number", "boolean"] }),
            Self::Enum(choices) => json!({ "enum": choices.values() }),
            Self::Point | Self::Place => point,
            Self::Points => json!({ "type": "array", "items": point }),
            Self::Route => Description::schema_of::<Route>(),
            Self::Actor => json!({ "const": "self" }),
            Self::Actors => json!({ "type": "array", "maxItems": 0 }),
            Self::Any => json!({}),
        };
        self.annotate(json!({ "anyOf": [constant, { "type": "string" }] }), "in")
    }

    #[doc(hidden)]
    pub fn output_schema(&self) -> Json {
        self.annotate(json!({ "type": "string" }), "out")
    }

    fn annotate(&self, mut schema: Json, direction: &str) -> Json {
        schema["x-key-type"] = self.keyword().into();
        schema["x-direction"] = direction.into();
        if let Self::Enum(choices) = self {
            schema["x-values"] = json!(choices.values());
        }
        schema
    }
}
