//! A glTF document in the `gltf` crate's types. Each item is checked when it is used, and never by
//! the crate's validation, which refuses usable files and panics on some broken ones.

use super::prune::Keep::{self, All, Fields, If};
use crate::LevelError;
use crate::error::refuse;
use foeman_core::load::decode_text;
use gltf::json::{self, Accessor, Material, Mesh, Scene, Skin, buffer::View};
use serde::de::DeserializeSeed;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Document {
    asset: Asset,
    pub extensions_required: Vec<String>,
    pub scene: Option<Parsed<SceneIndex>>,
    pub scenes: List<Scene>,
    pub nodes: List<Node>,
    pub meshes: List<Mesh>,
    #[serde(deserialize_with = "List::or_empty")]
    pub materials: List<Material>,
    #[serde(deserialize_with = "List::or_empty")]
    pub skins: List<Skin>,
    pub accessors: List<Accessor>,
    pub buffer_views: List<View>,
    pub buffers: Vec<Buffer>,
}

#[derive(Default, Deserialize)]
struct Asset {
    version: String,
}

/// The crate's own type insists on a length, which nothing needs.
#[derive(Deserialize)]
pub struct Buffer {
    pub uri: Option<String>,
}

impl Document {
    pub fn parse(json: &[u8]) -> Result<Self, LevelError> {
        let Some(text) = decode_text(json) else {
            refuse!("the glTF is not valid: its JSON is not text");
        };
        let document: Self = serde_json::from_str(&text).map_err(|cause| {
            let fault = if cause.is_eof() {
                "is cut off"
            } else {
                "is not valid"
            };
            LevelError::new(format_args!("the glTF {fault}: {cause}"))
        })?;
        if !document.asset.version.starts_with("2.") {
            refuse!("the file is not glTF 2");
        }
        Ok(document)
    }
}

/// An item of one of the document's lists.
pub trait Item: Sized {
    const NAME: &str;
    const KEEP: Keep;

    fn from_json(value: Value) -> serde_json::Result<Self>;
}

/// An item, or what is wrong with it.
pub struct Parsed<T>(serde_json::Result<T>);

impl<'de, T: Item> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        Ok(Self(T::from_json(T::KEEP.deserialize(json)?)))
    }
}

impl<T: Item> Parsed<T> {
    pub fn get(&self) -> Result<&T, LevelError> {
        let fault = |cause| LevelError::new(format_args!("{} is not valid: {cause}", T::NAME));
        self.0.as_ref().map_err(fault)
    }
}

#[derive(Deserialize)]
#[serde(transparent, bound = "T: Item")]
pub struct List<T>(Option<Vec<Parsed<T>>>);

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Item> List<T> {
    /// For lists that a level can do without. Some JSON writers make an empty list `{}`.
    fn or_empty<'de, D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        let Value::Array(items) = T::KEEP.deserialize(json)? else {
            return Ok(Self(None));
        };
        let items = items.into_iter().map(T::from_json);
        Ok(Self(Some(items.map(Parsed).collect())))
    }

    pub fn len(&self) -> usize {
        self.0.as_ref().map_or(0, Vec::len)
    }

    pub fn get(&self, index: usize) -> Result<&T, LevelError> {
        let (name, count) = (T::NAME, self.len());
        match self.0.as_ref().and_then(|items| items.get(index)) {
            Some(Parsed(Ok(item))) => Ok(item),
            Some(Parsed(Err(cause))) => refuse!("{name} {index} is not valid: {cause}"),
            None => refuse!("{name} {index} is used, but there are only {count}"),
        }
    }
}

macro_rules! item {
    ($kind:ty, $name:literal, $keep:expr) => {
        impl Item for $kind {
            const NAME: &str = $name;
            const KEEP: Keep = $keep;

            fn from_json(value: Value) -> serde_json::Result<Self> {
                serde_json::from_value(value)
            }
        }
    };
}

pub type SceneIndex = json::Index<Scene>;

const INDEX: Keep = If(Value::is_u64);
const NUMBERS: Keep = If(|list| {
    list.as_array()
        .is_some_and(|list| list.iter().all(Value::is_number))
});
const IN_VIEW: Keep = Fields(&[
    ("bufferView", All),
    ("byteOffset", All),
    ("componentType", All),
]);
const SPARSE: Keep = Fields(&[("count", All), ("indices", IN_VIEW), ("values", IN_VIEW)]);
const VERTICES: Keep = Fields(&[("POSITION", All), ("JOINTS_*", INDEX), ("WEIGHTS_*", INDEX)]);
const PRIMITIVE: Keep = Fields(&[
    ("attributes", VERTICES),
    ("indices", All),
    ("material", INDEX),
    ("mode", All),
    ("targets", Fields(&[("POSITION", INDEX)])),
]);
const INSTANCES: Keep = Fields(&[("attributes", Fields(&[("*", All)]))]);

item! { SceneIndex, "the default scene's number", All }
item! { Scene, "scene", Fields(&[("nodes", All)]) }
item! { Mesh, "mesh", Fields(&[("primitives", PRIMITIVE), ("weights", NUMBERS)]) }
item! { Material, "material", Fields(&[("doubleSided", All)]) }
item! { Skin, "skin", Fields(&[("joints", All), ("inverseBindMatrices", INDEX)]) }
item! { View, "buffer view", Fields(&[("buffer", All), ("byte*", All)]) }
item! { Accessor, "accessor", Fields(&[
    ("bufferView", All), ("byteOffset", All), ("componentType", All), ("count", All),
    ("normalized", All), ("sparse", SPARSE), ("type", All),
]) }

pub struct Node {
    pub json: json::Node,
    pub placement: Placement,
}

/// What the crate's node lacks: instances, and the precision for offsets of kilometres that cancel.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Placement {
    pub matrix: Option<Box<[f64; 16]>>,
    pub translation: [f64; 3],
    pub rotation: Option<[f64; 4]>,
    pub scale: Option<[f64; 3]>,
    pub extensions: NodeExtensions,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct NodeExtensions {
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub instancing: Option<Instancing>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Instancing {
    /// An accessor for each name.
    pub attributes: std::collections::BTreeMap<String, usize>,
}

impl Item for Node {
    const NAME: &str = "node";
    const KEEP: Keep = Fields(&[
        ("children", All),
        (
            "extensions",
            Fields(&[("EXT_mesh_gpu_instancing", INSTANCES)]),
        ),
        ("matrix", All),
        ("mesh", All),
        ("name", If(Value::is_string)),
        ("rotation", All),
        ("scale", All),
        ("skin", INDEX),
        ("translation", All),
        ("weights", NUMBERS),
    ]);

    fn from_json(value: Value) -> serde_json::Result<Self> {
        Ok(Self {
            placement: Placement::deserialize(&value)?,
            json: serde_json::from_value(value)?,
        })
    }
}
