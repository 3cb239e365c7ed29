//! Field types that need to see the node that they are read from.

use super::{Node, Span};
use crate::Name;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::{self, DeserializeOwned, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

/// The newtype name by which a field asks our reader for its node.
pub(super) const PEEK: &str = "$foeman::peek";

thread_local! {
    // serde can pass only its own data model to a visitor. The node goes round the side, and is
    // taken out by the very next call.
    static HANDED_OVER: Cell<Option<Node>> = const { Cell::new(None) };
}

pub(super) fn hand_over(node: &Node) {
    HANDED_OVER.set(Some(node.clone()));
}

/// A type that chooses how to read itself after a look at its node.
trait Peeking<'de>: Sized {
    /// `node` is `None` under a deserializer other than ours.
    fn read<D: Deserializer<'de>>(node: Option<Node>, inner: D) -> Result<Self, D::Error>;
}

fn peek<'de, T: Peeking<'de>, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    struct Peek<T>(PhantomData<T>);

    impl<'de, T: Peeking<'de>> Visitor<'de> for Peek<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("any value")
        }

        fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<T, D::Error> {
            T::read(HANDED_OVER.take(), inner)
        }
    }

    deserializer.deserialize_newtype_struct(PEEK, Peek(PhantomData))
}

impl<'de> Peeking<'de> for Node {
    fn read<D: Deserializer<'de>>(node: Option<Node>, inner: D) -> Result<Self, D::Error> {
        match node {
            Some(node) => Ok(node),
            None => serde_json::Value::deserialize(inner).map(|json| Node::from_json(&json)),
        }
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        peek(deserializer)
    }
}

/// Implements `JsonSchema` for a wrapper that has no name of its own in a schema.
macro_rules! inline_schema {
    ($type:ty $([$($parameter:ident),*])?, |$generator:ident| $schema:expr) => {
        impl$(<$($parameter: JsonSchema),*>)? JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    };
}

inline_schema!(Node, |_generator| schemars::json_schema!({}));

/// A value with the place that it was read from. Comparisons ignore the place.
#[derive(Clone, Debug, Default)]
pub struct Spanned<T> {
    value: T,
    span: Span,
}

impl<T> Spanned<T> {
    /// A value at a place.
    pub fn new(value: T, span: &Span) -> Self {
        let span = span.clone();
        Self { value, span }
    }

    /// Where it stands.
    pub fn span(&self) -> &Span {
        &self.span
    }

    /// The value.
    pub fn get(&self) -> &T {
        &self.value
    }

    /// The value.
    pub fn into_inner(self) -> T {
        self.value
    }
}

impl<T> From<T> for Spanned<T> {
    fn from(value: T) -> Self {
        Self::new(value, &Span::default())
    }
}

impl<T> Deref for Spanned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: PartialEq> PartialEq for Spanned<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: fmt::Display> fmt::Display for Spanned<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}

impl<T: Serialize> Serialize for Spanned<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.value.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Peeking<'de> for Spanned<T> {
    fn read<D: Deserializer<'de>>(node: Option<Node>, inner: D) -> Result<Self, D::Error> {
        let span = node.map(|node| node.span().clone()).unwrap_or_default();
        T::deserialize(inner).map(|value| Self { value, span })
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Spanned<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        peek(deserializer)
    }
}

inline_schema!(Spanned<T>[T], |generator| generator.subschema_for::<T>());

/// A field that is written in full as a map, or for short as anything else.
#[derive(Clone, Debug, PartialEq)]
pub enum MapOr<M, O> {
    /// It was a map.
    Map(M),
    /// It was a scalar or a list.
    Other(O),
}

impl<'de, M: DeserializeOwned, O: DeserializeOwned> Peeking<'de> for MapOr<M, O> {
    fn read<D: Deserializer<'de>>(node: Option<Node>, inner: D) -> Result<Self, D::Error> {
        match node {
            Some(node) if node.as_map().is_some() => M::deserialize(inner).map(Self::Map),
            Some(_) => O::deserialize(inner).map(Self::Other),
            None => <Node as Peeking>::read(None, inner)?.read_nested(),
        }
    }
}

impl<'de, M: DeserializeOwned, O: DeserializeOwned> Deserialize<'de> for MapOr<M, O> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        peek(deserializer)
    }
}

inline_schema!(MapOr < M, O > [M, O], |generator| schemars::json_schema!({
    "anyOf": [generator.subschema_for::<O>(), generator.subschema_for::<M>()]
}));

/// A list that may be written as its only item.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct OneOrMany<T>(pub Vec<T>);

impl<T> Default for OneOrMany<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Deref for OneOrMany<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<'de, T: DeserializeOwned> Peeking<'de> for OneOrMany<T> {
    fn read<D: Deserializer<'de>>(node: Option<Node>, inner: D) -> Result<Self, D::Error> {
        match node {
            Some(node) if node.as_list().is_some() || node.is_null() => {
                Vec::deserialize(inner).map(Self)
            }
            Some(_) => T::deserialize(inner).map(|only| Self(vec![only])),
            None => <Node as Peeking>::read(None, inner)?.read_nested(),
        }
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for OneOrMany<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        peek(deserializer)
    }
}

inline_schema!(OneOrMany<T>[T], |generator| schemars::json_schema!({
    "anyOf": [generator.subschema_for::<T>(), generator.subschema_for::<Vec<T>>()]
}));

/// A map from names that the author chooses, in the file's order and with each name's place.
#[derive(Clone, Debug, PartialEq)]
pub struct Entries<T>(pub Vec<(Spanned<Name>, T)>);

impl<T> Entries<T> {
    /// The value for `name`.
    pub fn get(&self, name: &str) -> Option<&T> {
        let entry = self.0.iter().find(|(key, _)| key.as_str() == name);
        entry.map(|(_, value)| value)
    }

    /// The names.
    pub fn names(&self) -> impl Iterator<Item = &Name> + Clone {
        self.0.iter().map(|(name, _)| name.get())
    }
}

impl<T> Default for Entries<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Deref for Entries<T> {
    type Target = [(Spanned<Name>, T)];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T: Serialize> Serialize for Entries<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Entries<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Entries<T> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

inline_schema!(Entries<T>[T], |generator| schemars::json_schema!({
    "type": "object",
    "additionalProperties": generator.subschema_for::<T>(),
}));
