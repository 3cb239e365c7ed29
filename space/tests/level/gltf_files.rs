mod builder;
mod filters;
mod hostile;
mod standard;

use crate::support::*;
use base64::Engine;
use foeman_core::Vec3;
use foeman_space::*;
use serde_json::{Value, json};

/// One triangle: three positions with four bytes of padding each, then three indices.
fn buffer() -> Vec<u8> {
    let positions = [
        0.0f32, 0.0, 0.0, 9.0, 0.0, 0.0, 1.0, 9.0, 1.0, 0.0, 0.0, 9.0,
    ];
    positions
        .into_iter()
        .flat_map(f32::to_le_bytes)
        .chain([0, 0, 1, 0, 2, 0, 0, 0])
        .collect()
}

fn document() -> Value {
    json!({
        "asset": { "version": "2.0" },
        "extensionsRequired": ["KHR_texture_basisu"],
        "scenes": [{ "nodes": [0] }],
        "nodes": [
            { "translation": [10, 0, 0], "rotation": [0, 1, 0, 0], "children": [1] },
            { "matrix": [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 5, 0, 1], "mesh": 0 },
            { "name": "in no scene", "mesh": 0 }
        ],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" },
            { "bufferView": 1, "componentType": 5123, "count": 3, "type": "SCALAR" }
        ],
        "bufferViews": [
            { "buffer": 0, "byteLength": 48, "byteStride": 16 },
            { "buffer": 0, "byteOffset": 48, "byteLength": 6 }
        ],
        "buffers": [{ "byteLength": 56 }]
    })
}

fn glb(document: &Value) -> Vec<u8> {
    pack(document.to_string().into_bytes(), &buffer())
}

fn pack(mut json: Vec<u8>, buffer: &[u8]) -> Vec<u8> {
    json.resize(json.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    let whole = 28 + json.len() + buffer.len();
    [
        b"glTF",
        &word(2)[..],
        &word(whole),
        &word(json.len()),
        b"JSON",
        &json,
        &word(buffer.len()),
        b"BIN\0",
        buffer,
    ]
    .concat()
}

fn corners(geometry: Result<Geometry, LevelError>) -> Vec<Vec3> {
    geometry
        .unwrap()
        .triangles()
        .flat_map(|(corners, _)| corners)
        .collect()
}

fn changed(pointer: &str, value: Value) -> Result<Geometry, LevelError> {
    let mut document = document();
    *document.pointer_mut(pointer).unwrap() = value;
    Geometry::from_gltf(&glb(&document), Units::default())
}

#[test]
fn every_packaging_gives_the_scenes_triangles_with_their_transforms() {
    let folder = tempfile::tempdir().unwrap();
    let with_uri = |uri: String| {
        let mut document = document();
        document["buffers"][0]["uri"] = uri.into();
        document.to_string().into_bytes()
    };
    let embedded = base64::engine::general_purpose::STANDARD.encode(buffer());
    std::fs::write(folder.path().join("my level.bin"), buffer()).unwrap();
    let files = [
        ("level.glb", glb(&document())),
        ("beside.GLTF", with_uri("my%20level.bin".into())),
        (
            "embedded.gltf",
            with_uri(format!("data:application/octet-stream;base64,{embedded}")),
        ),
    ];
    for (name, bytes) in files {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        let found = corners(Geometry::load(folder.path().join(name), Units::default()));
        assert_eq!(
            found,
            [at(10.0, 5.0, 0.0), at(10.0, 5.0, -2.0), at(8.0, 5.0, 0.0)],
            "{name}"
        );
    }
}

#[test]
fn a_mirrored_floor_still_faces_up() {
    let found = corners(changed("/nodes/1/matrix/0", json!(-2)));
    assert!((found[1] - found[0]).cross(found[2] - found[0]).y > 0.0);
}

#[test]
fn a_glb_that_is_cut_off_anywhere_says_so() {
    let bytes = glb(&document());
    for length in 4..bytes.len() {
        assert_refused(
            Geometry::from_gltf(&bytes[..length], Units::default()),
            "cut off",
        );
    }
}

#[test]
fn a_document_that_points_at_nothing_is_refused() {
    let cases = [
        ("/accessors/0/count", json!(u64::MAX), "runs past the end"),
        (
            "/bufferViews/1/byteOffset",
            json!(u64::MAX),
            "runs past the end",
        ),
        (
            "/accessors/0/count",
            json!(2),
            "uses vertex 2 of a mesh that has 2",
        ),
        ("/accessors/0/type", json!("VEC2"), "must be a VEC3"),
        ("/nodes/0/children", json!([0]), "its own ancestor"),
        ("/nodes/1/mesh", json!(4), "mesh 4 is used"),
        ("/nodes/0/translation/0", json!(1e30), "not within 1,000 km"),
        ("/scenes/0/nodes", json!([]), "no triangles"),
        (
            "/buffers/0",
            json!({ "uri": "/level.bin" }),
            "neither embedded nor named by a path",
        ),
        (
            "/extensionsRequired/0",
            json!("KHR_draco_mesh_compression"),
            "export it without that",
        ),
    ];
    for (pointer, value, message) in cases {
        assert_refused(changed(pointer, value), message);
    }
}

#[test]
fn flaws_that_move_no_triangle_are_let_through() {
    let expected = corners(Geometry::from_gltf(&glb(&document()), Units::default()));
    let flaws = [
        ("", "images", json!([{ "mimeType": 7 }])),
        ("", "animations", json!([{ "channels": "none" }])),
        ("", "materials", Value::Null),
        ("", "materials", json!([{ "doubleSided": "yes" }, 5])),
        ("", "skins", json!([{}])),
        ("", "skins", json!({})),
        ("/nodes/1", "extensions", json!([])),
        ("", "scene", json!(0.0)),
        ("", "scenes", json!([{ "nodes": [0.0] }, {}])),
        ("", "buffers", json!([{}])),
        ("/accessors/0", "count", json!(3.0)),
        ("/accessors/0", "min", json!("low")),
        ("/bufferViews/1", "byteStride", json!(0)),
        ("/bufferViews/1", "byteStride", json!(1)),
        ("/bufferViews/1", "target", json!("indices")),
        ("/meshes/0", "weights", json!([1])),
        ("/meshes/0/primitives/0", "material", json!(-1)),
        ("/meshes/0/primitives/0", "material", json!(9)),
        ("/meshes/0/primitives/0", "targets", Value::Null),
        ("/meshes/0/primitives/0/attributes", "NORMAL", json!(-1)),
        ("/nodes/1", "name", json!(5)),
        ("/nodes/1", "skin", json!(3)),
        ("/nodes/1", "camera", json!(-1)),
        ("/nodes/1", "extensions", json!({ "ACME_tags": [1] })),
    ];
    for (pointer, field, value) in flaws {
        let mut document = document();
        document.pointer_mut(pointer).unwrap()[field] = value;
        let found = Geometry::from_gltf(&glb(&document), Units::default());
        assert_eq!(corners(found), expected, "{pointer}/{field}");
    }
}

#[test]
fn a_glb_may_have_bytes_to_spare_and_json_in_any_encoding() {
    let read = |bytes: &[u8]| corners(Geometry::from_gltf(bytes, Units::default()));
    let clean = glb(&document());
    assert_eq!(read(&[&clean[..], b"\n"].concat()), read(&clean));
    for ending in ["", " ", "\n", "\r\n"] {
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let text = format!("{}{ending}", document());
            let json = text.encode_utf16().flat_map(to_bytes).collect();
            assert_eq!(read(&pack(json, &buffer())), read(&clean));
        }
    }
}

#[test]
fn offsets_that_cancel_lose_no_precision() {
    let mut document = document();
    document["nodes"] = json!([
        { "translation": [6_000_000.125, 0, 0], "children": [1] },
        { "translation": [-6_000_000, 0, 0], "mesh": 0 }
    ]);
    let found = corners(Geometry::from_gltf(&glb(&document), Units::default()));
    assert_eq!(found[0], at(0.125, 0.0, 0.0));
}

#[test]
fn a_required_extension_is_refused_by_name_unless_it_moves_no_triangle() {
    let with = |name: &str| changed("/extensionsRequired/0", json!(name));
    for name in [
        "KHR_materials_pbrSpecularGlossiness",
        "KHR_lights_punctual",
        "KHR_texture_transform",
        "EXT_texture_webp",
        "KHR_node_visibility",
        "KHR_mesh_quantization",
        "EXT_mesh_gpu_instancing",
    ] {
        assert_eq!(corners(with(name)).len(), 3, "{name}");
    }
    for name in [
        "ACME_packed_positions",
        "EXT_meshopt_compression",
        "CESIUM_RTC",
    ] {
        assert_refused(with(name), name);
    }
}
