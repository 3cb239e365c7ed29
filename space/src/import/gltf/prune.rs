//! Cuts JSON down to the fields that place triangles, as it is read. The `gltf` crate's types are
//! strict about all of a file, and a flaw in a texture or an animation must not cost a level.

use crate::import::filter::matches;
use serde::de::{Deserialize, DeserializeSeed, Deserializer, IgnoredAny};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};
use std::fmt;

/// What to keep of a value. A null is never kept.
#[derive(Clone, Copy)]
pub enum Keep {
    All,
    /// All of it if it passes, for fields where exporters write such things as -1 for "none".
    If(fn(&Value) -> bool),
    /// These fields of an object, or of each object in a list. A name may hold `*`.
    Fields(&'static [(&'static str, Keep)]),
}

/// JSON does not tell 4.0 from 4, and the crate does.
fn make_integers(value: &mut Value) {
    if let Some(items) = value.as_array_mut() {
        items.iter_mut().for_each(make_integers);
    } else if let Some(number) = value.as_f64().filter(|_| value.is_f64())
        && (number as u64 as f64).to_bits() == number.to_bits()
    {
        *value = (number as u64).into();
    }
}

impl<'de> DeserializeSeed<'de> for Keep {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Value, D::Error> {
        if let Self::Fields(fields) = self {
            return json.deserialize_any(Fields(fields));
        }
        let mut value = Value::deserialize(json)?;
        make_integers(&mut value);
        Ok(match self {
            Self::If(passes) if !passes(&value) => Value::Null,
            _ => value,
        })
    }
}

struct Fields(&'static [(&'static str, Keep)]);

/// Visits to values that have no fields to keep.
macro_rules! keep_nothing {
    ($($visit:ident($($kind:ty)?)),*) => {$(
        fn $visit<E>(self $(, _: $kind)?) -> Result<Value, E> {
            Ok(Value::Null)
        }
    )*};
}

impl<'de> Visitor<'de> for Fields {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Value, A::Error> {
        let mut kept = Map::new();
        while let Some(key) = object.next_key::<String>()? {
            let value = match self.0.iter().find(|(name, _)| matches(name, &key)) {
                Some(&(_, keep)) => object.next_value_seed(keep)?,
                None => object.next_value().map(|IgnoredAny| Value::Null)?,
            };
            if !value.is_null() {
                kept.insert(key, value);
            }
        }
        Ok(kept.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let next = || list.next_element_seed(Keep::Fields(self.0)).transpose();
        std::iter::from_fn(next).collect()
    }

    keep_nothing! {
        visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64),
        visit_str(&str)
    }
}
