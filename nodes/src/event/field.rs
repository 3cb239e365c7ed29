#![deny(clippy::wildcard_enum_match_arm)]

use foeman_bt::Value;
use foeman_core::{ActorId, Name, Seconds, Tag, Vec3};
use serde_json::{Value as Json, json};

/// One field of an event, for code that handles all events alike: a log, a script, a C host.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Field<'a> {
    /// Nothing, or nobody.
    Empty,
    /// Yes or no.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A number. Times are in seconds.
    Number(f32),
    /// A name, a tag, a word or a sentence.
    Text(&'a str),
    /// An actor.
    Actor(ActorId),
    /// A position.
    Point(Vec3),
    /// Some actors.
    Actors(&'a [ActorId]),
    /// Some positions.
    Points(&'a [Vec3]),
}

impl Field<'_> {
    /// The field as JSON, with numbers rounded to three decimals. An actor is its name, or its id
    /// if `name_of` does not know it.
    pub fn to_json(self, name_of: &dyn Fn(ActorId) -> Option<Name>) -> Json {
        // Adding zero turns -0 into 0.
        let number = |value: f32| json!((f64::from(value) * 1000.0).round() / 1000.0 + 0.0);
        let point = |point: &Vec3| Json::from_iter(point.to_array().map(number));
        let actor = |id: &ActorId| {
            json!(name_of(*id).map_or_else(|| id.to_string(), |name| name.to_string()))
        };
        match self {
            Self::Empty => Json::Null,
            Self::Bool(value) => json!(value),
            Self::Int(value) => json!(value),
            Self::Number(value) => number(value),
            Self::Text(text) => json!(text),
            Self::Actor(id) => actor(&id),
            Self::Point(value) => point(&value),
            Self::Actors(ids) => ids.iter().map(actor).collect(),
            Self::Points(points) => points.iter().map(point).collect(),
        }
    }
}

macro_rules! fields_from {
    ($($type:ty: |$value:ident| $field:expr,)*) => {$(
        impl<'a> From<&'a $type> for Field<'a> {
            fn from($value: &'a $type) -> Self {
                $field
            }
        }
    )*};
}

fields_from! {
    bool: |value| Self::Bool(*value),
    u32: |value| Self::Int((*value).into()),
    f32: |value| Self::Number(*value),
    Seconds: |value| Self::Number(value.as_f32()),
    String: |value| Self::Text(value),
    Name: |value| Self::Text(value.as_str()),
    Tag: |value| Self::Text(value.as_str()),
    ActorId: |value| Self::Actor(*value),
    Vec3: |value| Self::Point(*value),
    Vec<ActorId>: |value| Self::Actors(value),
    foeman_core::EndReason: |value| Self::Text(value.as_str()),
    foeman_perception::AwarenessLevel: |value| Self::Text(value.as_str()),
    foeman_combat::LossReason: |value| Self::Text(value.as_str()),
    foeman_combat::SetKind: |value| Self::Text(value.document_kind()),
    Value: |value| match value {
        Value::Bool(value) => Self::Bool(*value),
        Value::Int(value) => Self::Int(*value),
        Value::Float(value) => Self::Number(*value),
        Value::Name(name) => name.into(),
        Value::Tag(tag) => tag.into(),
        Value::Point(point) => Self::Point(*point),
        Value::Actor(id) => Self::Actor(*id),
        Value::Route(route) => Self::Points(route.points()),
        Value::Points(points) => Self::Points(points),
        Value::Actors(ids) => Self::Actors(ids),
        Value::Unset | _ => Self::Empty,
    },
}

impl<'a, T> From<&'a Option<T>> for Field<'a>
where
    &'a T: Into<Field<'a>>,
{
    fn from(value: &'a Option<T>) -> Self {
        value.as_ref().map_or(Self::Empty, Into::into)
    }
}
