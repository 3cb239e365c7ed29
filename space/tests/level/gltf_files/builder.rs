use foeman_space::*;
use serde_json::{Value, json};

pub const I8: u32 = 5120;
pub const U8: u32 = 5121;
pub const I16: u32 = 5122;
pub const U16: u32 = 5123;
pub const F32: u32 = 5126;

/// A triangle that faces up.
pub const FLOOR: [f32; 9] = [0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0];

/// A GLB in the making. With no scene, all its nodes count.
#[derive(Clone)]
pub struct File {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl File {
    /// Node 0 shows mesh 0, whose corners are accessor 0.
    pub fn with_triangles(corners: &[f32]) -> Self {
        let mut file = Self {
            json: json!({
                "asset": { "version": "2.0" },
                "nodes": [{ "mesh": 0 }],
                "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
                "accessors": [], "bufferViews": [], "buffers": [{}]
            }),
            buffer: Vec::new(),
        };
        file.accessor(3, F32, corners);
        file
    }

    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn view(&mut self, kind: u32, numbers: &[f32]) -> usize {
        let start = self.buffer.len();
        for &number in numbers {
            match kind {
                I8 | U8 => self.buffer.push(number as i32 as u8),
                I16 | U16 => self.buffer.extend((number as i32 as u16).to_le_bytes()),
                _ => self.buffer.extend(number.to_le_bytes()),
            }
        }
        let length = self.buffer.len() - start;
        let view = json!({ "buffer": 0, "byteOffset": start, "byteLength": length });
        self.push("bufferViews", view)
    }

    pub fn accessor(&mut self, width: usize, kind: u32, numbers: &[f32]) -> usize {
        let shape = match width {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{width}"),
        };
        let (view, count) = (self.view(kind, numbers), numbers.len() / width);
        let accessor =
            json!({ "bufferView": view, "componentType": kind, "count": count, "type": shape });
        self.push("accessors", accessor)
    }

    pub fn normalized(&mut self, width: usize, kind: u32, numbers: &[f32]) -> usize {
        let index = self.accessor(width, kind, numbers);
        self.json["accessors"][index]["normalized"] = true.into();
        index
    }

    /// Vectors of zeros, which take no room in the file.
    pub fn zeros(&mut self, count: usize) -> usize {
        let accessor = json!({ "componentType": F32, "count": count, "type": "VEC3" });
        self.push("accessors", accessor)
    }

    pub fn replace(&mut self, accessor: usize, places: &[f32], vectors: &[f32]) {
        self.json["accessors"][accessor]["sparse"] = json!({
            "count": places.len(),
            "indices": { "bufferView": self.view(U8, places), "componentType": U8 },
            "values": { "bufferView": self.view(F32, vectors) }
        });
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub fn instance(&mut self, attributes: Value) {
        self.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = attributes;
    }

    pub fn two_sided(mut self) -> Self {
        self.json["materials"] = json!([{ "doubleSided": true }]);
        self.primitive()["material"] = 0.into();
        self
    }

    /// Gives the first corner to a hip, the second to a knee, and the third to both. The knee is
    /// bound 1 m above the hip and stands 3 m above it.
    pub fn skinned(mut self) -> Self {
        let joints = [0., 9., 9., 9., 1., 0., 0., 0., 0., 1., 0., 0.];
        let weights = [255., 0., 0., 0., 255., 0., 0., 0., 127., 127., 0., 0.];
        let lift = |y| {
            [
                1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., 0., y, 0., 1.,
            ]
        };
        let binds = self.accessor(16, F32, [lift(0.0), lift(-1.0)].as_flattened());
        self.primitive()["attributes"]["JOINTS_0"] = self.accessor(4, U8, &joints).into();
        self.primitive()["attributes"]["WEIGHTS_0"] = self.normalized(4, U8, &weights).into();
        self.json["skins"] = json!([{ "joints": [1, 2], "inverseBindMatrices": binds }]);
        self.json["nodes"][0]["skin"] = 0.into();
        self.push(
            "nodes",
            json!({ "translation": [10, 0, 0], "children": [2] }),
        );
        self.push("nodes", json!({ "translation": [0, 3, 0] }));
        self
    }

    pub fn bytes(&self) -> Vec<u8> {
        super::pack(self.json.to_string().into_bytes(), &self.buffer)
    }

    pub fn geometry(&self) -> Result<Geometry, LevelError> {
        Geometry::from_gltf(&self.bytes(), Units::default())
    }
}
