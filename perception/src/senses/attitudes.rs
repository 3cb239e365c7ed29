use foeman_core::Attitude;
use foeman_core::load::OneOrMany;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::borrow::Cow;

const ALL: [Attitude; 3] = [Attitude::Hostile, Attitude::Neutral, Attitude::Friendly];

/// A set of attitudes, written as one or as a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Attitudes(u8);

impl Attitudes {
    pub const NOT_FRIENDLY: Self = Self::of(Attitude::Hostile).union(Self::of(Attitude::Neutral));

    const fn of(attitude: Attitude) -> Self {
        Self(1 << attitude as u8)
    }

    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub fn has(self, attitude: Attitude) -> bool {
        self.0 & Self::of(attitude).0 != 0
    }
}

impl Serialize for Attitudes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_seq(ALL.iter().filter(|attitude| self.has(**attitude)))
        } else {
            serializer.serialize_u8(self.0)
        }
    }
}

impl<'de> Deserialize<'de> for Attitudes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return u8::deserialize(deserializer).map(Self);
        }
        let listed = OneOrMany::<Attitude>::deserialize(deserializer)?;
        let each = listed.iter().copied().map(Self::of);
        Ok(each.fold(Self::default(), Self::union))
    }
}

impl JsonSchema for Attitudes {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Attitudes".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        OneOrMany::<Attitude>::json_schema(generator)
    }
}
