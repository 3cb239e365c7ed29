//! Rust types that stand for the types of keys.

use super::{EnumType, Type, Value};
use foeman_core::load::Description;
use foeman_core::{ActorId, Name, Place, Route, Seconds, Tag, Vec3};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde::de::value::{Error, StrDeserializer};
use std::sync::Arc;

/// A Rust type that a node can read from, or write to, a key.
pub trait KeyType: Clone + Send + Sync + 'static {
    /// The type in files.
    fn key_type() -> Type;

    /// The value as this type, or `None` if it is unset or does not fit.
    fn from_value(value: &Value) -> Option<Self>;

    /// This as a value.
    fn into_value(self) -> Value;

    /// What a constant must be, for the error when [`from_value`](Self::from_value) refuses one.
    fn expected() -> String {
        format!("a value of type {}", Self::key_type())
    }
}

macro_rules! key_types {
    ($($rust:ty: $type:ident $(($expected:literal))?, |$value:ident| $read:expr;)*) => {$(
        impl KeyType for $rust {
            fn key_type() -> Type {
                Type::$type
            }

            #[inline]
            fn from_value($value: &Value) -> Option<Self> {
                $read
            }

            #[inline]
            fn into_value(self) -> Value {
                self.into()
            }

            $(fn expected() -> String {
                $expected.into()
            })?
        }
    )*};
}

macro_rules! held {
    ($value:ident, $variant:ident) => {
        match $value {
            Value::$variant(held) => Some(Clone::clone(held)),
            _ => None,
        }
    };
}

key_types! {
    bool: Bool, |value| held!(value, Bool);
    i64: Int, |value| held!(value, Int);
    u32: Int("a whole number from 0 to 4294967295"), |value| held!(value, Int)?.try_into().ok();
    f32: Float, |value| value.number().map(|number| number as f32);
    Seconds: Float("a time of 0 seconds or more"),
        |value| value.number().filter(|&seconds| seconds >= 0.0).map(Seconds::new);
    Name: Name, |value| value.word().cloned();
    Tag: Tag, |value| held!(value, Tag).or_else(|| Tag::parse(value.word()?.as_str()).ok());
    Vec3: Point, |value| held!(value, Point);
    ActorId: Actor, |value| held!(value, Actor);
    Place: Place, |value| held!(value, Point).map(Place::Point).or(held!(value, Actor).map(Place::Actor));
    Route: Route, |value| held!(value, Route);
    Arc<Vec<Vec3>>: Points, |value| held!(value, Points);
    Arc<Vec<ActorId>>: Actors, |value| held!(value, Actors);
    Value: Any, |value| value.is_set().then(|| value.clone());
}

impl From<Seconds> for Value {
    fn from(seconds: Seconds) -> Self {
        Self::Float(seconds.as_f32())
    }
}

/// Reads as `Some(None)` when unset, so a function that takes one is still called.
impl<T: KeyType> KeyType for Option<T> {
    fn key_type() -> Type {
        T::key_type()
    }

    #[inline]
    fn from_value(value: &Value) -> Option<Self> {
        Some(T::from_value(value))
    }

    #[inline]
    fn into_value(self) -> Value {
        self.map_or(Value::Unset, T::into_value)
    }
}

/// A Rust enum without fields, as a parameter: one of its serde names, or an enum key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice<E>(pub E);

impl<E> KeyType for Choice<E>
where
    E: Clone + Send + Sync + Serialize + DeserializeOwned + JsonSchema + 'static,
{
    fn key_type() -> Type {
        let mut values = Vec::new();
        collect_words(&Description::schema_of::<E>(), &mut values);
        Type::Enum(EnumType::new(None, values))
    }

    fn from_value(value: &Value) -> Option<Self> {
        E::deserialize(StrDeserializer::<Error>::new(value.word()?.as_str()))
            .ok()
            .map(Self)
    }

    fn into_value(self) -> Value {
        serde_json::to_value(self.0)
            .ok()
            .and_then(|json| json.as_str().map(Name::new))
            .into()
    }
}

/// schemars lists documented variants one by one, and the others together.
fn collect_words(schema: &serde_json::Value, words: &mut Vec<Name>) {
    let items = |field: &str| schema[field].as_array().into_iter().flatten();
    let listed = items("enum").chain([&schema["const"]]);
    words.extend(listed.filter_map(|word| word.as_str()).map(Name::new));
    items("oneOf").for_each(|variant| collect_words(variant, words));
}
