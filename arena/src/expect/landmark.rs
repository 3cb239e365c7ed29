use super::NameMatch;
use foeman::Vec3;
use foeman::base::load::Node;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

/// A point, or actors by name.
#[derive(Clone, Debug, JsonSchema)]
#[schemars(untagged, inline)]
pub(crate) enum Landmark {
    Point(#[schemars(with = "[f32; 3]")] Vec3),
    Actors(NameMatch),
}

impl<'de> Deserialize<'de> for Landmark {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let node = Node::deserialize(deserializer)?;
        match node.as_list().and_then(|items| items.first()?.as_number()) {
            Some(_) => node.read_nested().map(Self::Point),
            None => node.read_nested().map(Self::Actors),
        }
    }
}
