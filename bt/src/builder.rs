//! Trees written in Rust. They become documents, and are checked exactly as files are.

use crate::Type;
use foeman_core::load::{Diagnostics, Document, Documents, Node};
use serde::{Serialize, Serializer, ser};
use serde_json::{Map, Value as Json, json};

/// A map under construction, or the first reason that it cannot be built.
#[derive(Clone, Debug)]
struct Fields(Result<Map<String, Json>, String>);

impl Fields {
    fn new() -> Self {
        Self(Ok(Map::new()))
    }

    fn edit(
        self,
        value: impl Serialize,
        edit: impl FnOnce(&mut Map<String, Json>, Json) -> Result<(), String>,
    ) -> Self {
        Self(self.0.and_then(|mut fields| {
            edit(
                &mut fields,
                serde_json::to_value(value).map_err(|error| error.to_string())?,
            )?;
            Ok(fields)
        }))
    }

    fn with(self, key: &str, value: impl Serialize) -> Self {
        self.edit(value, |fields, value| insert(fields, key, value))
    }

    /// Adds to the map under `section`.
    fn within(self, section: &str, key: &str, value: impl Serialize) -> Self {
        self.edit(value, |fields, value| {
            match fields.entry(section).or_insert(json!({})) {
                Json::Object(section) => insert(section, key, value),
                _ => Err(format!("`{section}` is not a map")),
            }
        })
    }
}

fn insert(fields: &mut Map<String, Json>, key: &str, value: Json) -> Result<(), String> {
    fields
        .insert(key.into(), value)
        .map_or(Ok(()), |_| Err(format!("`{key}` is given twice")))
}

impl Serialize for Fields {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0
            .as_ref()
            .map_err(ser::Error::custom)?
            .serialize(serializer)
    }
}

/// A node with its decorators. It serialises to what a file would say, so it can also be part of
/// another node's parameters.
#[derive(Clone, Debug, Serialize)]
#[must_use]
pub struct NodeBuilder(Fields);

impl NodeBuilder {
    /// `kind: parameters`. Pass `()` for none.
    pub fn new(kind: &str, parameters: impl Serialize) -> Self {
        Self(Fields::new().with(kind, parameters))
    }

    /// A `sequence`.
    pub fn sequence(children: impl IntoIterator<Item = Self>) -> Self {
        Self::new("sequence", Vec::from_iter(children))
    }

    /// A `selector`.
    pub fn selector(children: impl IntoIterator<Item = Self>) -> Self {
        Self::new("selector", Vec::from_iter(children))
    }

    /// Adds a key beside the kind: a decorator, an `id`, a `weight` and so on.
    pub fn and(self, key: &str, value: impl Serialize) -> Self {
        Self(self.0.with(key, value))
    }

    /// Adds a `when`.
    pub fn when(self, condition: &str) -> Self {
        self.and("when", condition)
    }

    /// Adds an `if`.
    pub fn only_if(self, condition: &str) -> Self {
        self.and("if", condition)
    }

    /// Puts it under a `do`, so that the decorators added next go outside those added so far.
    pub fn nested(self) -> Self {
        Self::new("do", self)
    }

    /// Binds an argument of a `subtree` or `slot` to a key or a constant.
    pub fn bind(self, argument: &str, value: impl Serialize) -> Self {
        Self(self.0.within("with", argument, value))
    }

    /// Attaches a service, such as `NodeBuilder::new("log", "alive").and("every", 5)`.
    pub fn service(self, service: Self) -> Self {
        Self(self.0.edit(service, |fields, service| {
            let services = fields.entry("services").or_insert(json!([])).as_array_mut();
            services.ok_or("`services` is not a list")?.push(service);
            Ok(())
        }))
    }
}

/// A tree. It serialises to what its file would say.
///
/// ```
/// use foeman_bt::{NodeBuilder, NodeRegistry, TreeBuilder, Trees, Type};
/// use foeman_core::load::{Diagnostics, Documents};
///
/// let root = NodeBuilder::selector([
///     NodeBuilder::new("wait", 2.0).when("fear > 0.5").and("cooldown", 10),
///     NodeBuilder::new("idle", ()),
/// ]);
/// let (mut documents, mut diagnostics) = (Documents::default(), Diagnostics::default());
/// TreeBuilder::new("coward", root)
///     .key("fear", &Type::Float, 0.0)
///     .add_to(&mut documents, &mut diagnostics);
///
/// let trees = Trees::<()>::compile(&documents, &NodeRegistry::new(), &(), &mut diagnostics);
/// assert!(diagnostics.is_empty() && trees.get("coward").is_some());
/// ```
#[derive(Clone, Debug, Serialize)]
#[must_use]
pub struct TreeBuilder(Fields);

impl TreeBuilder {
    /// A tree with no keys.
    pub fn new(name: &str, root: NodeBuilder) -> Self {
        Self(
            Fields::new()
                .with("version", Document::VERSION)
                .with("tree", name)
                .with("root", root),
        )
    }

    /// Declares a key. With `()` as its default it starts unset.
    pub fn key(self, name: &str, key_type: &Type, default: impl Serialize) -> Self {
        Self(self.0.within(
            "blackboard",
            name,
            declaration(key_type).with("default", default),
        ))
    }

    /// Declares a key that lives on the board of the agent's group.
    pub fn shared_key(self, name: &str, key_type: &Type, default: impl Serialize) -> Self {
        let key = declaration(key_type)
            .with("default", default)
            .with("shared", true);
        Self(self.0.within("blackboard", name, key))
    }

    /// Declares an argument that each use as a subtree must bind.
    pub fn argument(self, name: &str, key_type: &Type) -> Self {
        Self(self.0.within("arguments", name, declaration(key_type)))
    }

    /// Declares an argument that a use may leave out.
    pub fn optional_argument(self, name: &str, key_type: &Type, default: impl Serialize) -> Self {
        Self(self.0.within(
            "arguments",
            name,
            declaration(key_type).with("default", default),
        ))
    }

    /// Adds it to the documents that [`Trees::compile`](crate::Trees::compile) reads.
    pub fn add_to(self, documents: &mut Documents, diagnostics: &mut Diagnostics) {
        match self.0.0 {
            Ok(fields) => {
                if let Some(document) = Document::new(&Node::from_json(&fields.into()), diagnostics)
                {
                    documents.add(document, diagnostics);
                }
            }
            Err(cause) => diagnostics.error(
                &Default::default(),
                format!("cannot build the tree: {cause}"),
            ),
        }
    }
}

fn declaration(key_type: &Type) -> Fields {
    match key_type {
        Type::Enum(choices) => Fields::new().with("enum", choices.values()),
        other => Fields::new().with("type", other.keyword()),
    }
}
