//! Damaged files, and small files that ask for a great deal.

use super::builder::*;
use crate::support::*;
use foeman_core::Rng;
use foeman_space::*;
use serde_json::{Value, json};

#[track_caller]
fn assert_refused_before_it_is_read(file: &File, message: &str) {
    let bytes = file.bytes();
    let read = || assert_refused(Geometry::from_gltf(&bytes, Units::default()), message);
    let most = allocation_counter::measure(read).bytes_max;
    assert!(most < 20_000_000, "it took {most} bytes");
}

#[test]
fn copies_past_the_limit_are_refused_before_any_is_made() {
    let mut file = File::with_triangles(&FLOOR.repeat(2000));
    let mut nodes = file.clone();
    nodes.json["nodes"] = vec![json!({ "mesh": 0 }); 2001].into();
    assert_refused_before_it_is_read(&nodes, "4 million triangles");
    for copies in [2001, 11_000_000, usize::MAX] {
        let attributes = json!({ "TRANSLATION": file.zeros(copies) });
        file.instance(attributes);
        assert_refused_before_it_is_read(&file, "4 million triangles");
    }
}

#[test]
fn endless_morph_targets_are_refused_before_any_is_read() {
    let mut file = File::with_triangles(&FLOOR.repeat(10_000));
    file.primitive()["targets"] = vec![json!({ "POSITION": 0 }); 1000].into();
    file.json["meshes"][0]["weights"] = vec![1; 1000].into();
    file.json["nodes"] = vec![json!({ "mesh": 0 }); 100].into();
    assert_refused_before_it_is_read(&file, "256 million numbers");
}

fn with_every_feature() -> File {
    let mut file = File::with_triangles(&FLOOR).two_sided().skinned();
    let (zeros, turns) = (file.zeros(3), [0., 127., 0., 0.].repeat(3));
    file.replace(zeros, &[0., 2.], &[1., 2., 3., 4., 5., 6.]);
    let attributes = json!({ "TRANSLATION": zeros, "ROTATION": file.normalized(4, I8, &turns) });
    file.instance(attributes);
    file.primitive()["indices"] = file.accessor(1, U16, &[0., 2., 1.]).into();
    file.primitive()["mode"] = 4.into();
    file.primitive()["targets"] = json!([{ "POSITION": zeros }]);
    file.json["meshes"][0]["weights"] = json!([0.5]);
    file.json["bufferViews"][0]["byteStride"] = 12.into();
    file.json["accessors"][0]["byteOffset"] = 0.into();
    file.json["nodes"][0]["name"] = "floor".into();
    file.json["scenes"] = json!([{ "nodes": [0, 1] }]);
    file.json["scene"] = 0.into();
    file
}

fn list_pointers(value: &Value, pointer: String, all: &mut Vec<String>) {
    for (key, field) in value.as_object().into_iter().flatten() {
        list_pointers(field, format!("{pointer}/{key}"), all);
    }
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        list_pointers(item, format!("{pointer}/{index}"), all);
    }
    all.push(pointer);
}

#[test]
fn a_damaged_file_loads_or_is_refused_and_never_panics() {
    let (sound, mut pointers) = (with_every_feature(), Vec::new());
    assert!(sound.geometry().unwrap().triangles().len() >= 3);
    list_pointers(&sound.json, String::new(), &mut pointers);
    let odd = json!([
        null,
        true,
        -1,
        0,
        1,
        2,
        3,
        4,
        5,
        6,
        13,
        0.5,
        1e39,
        -1e300,
        5120,
        5121,
        5122,
        5125,
        5126,
        u32::MAX,
        1u64 << 32,
        1u64 << 62,
        u64::MAX,
        "",
        "SCALAR",
        "VEC4",
        "MAT4",
        [],
        [0, 0],
        {}
    ]);
    let odd = odd.as_array().unwrap();
    let (mut loaded, rounds) = (0, 10_000);
    for seed in 0..rounds {
        let (mut rng, mut file) = (Rng::new(seed), sound.clone());
        for _ in 0..rng.below(4) {
            if let Some(value) = file.json.pointer_mut(&pointers[rng.below(pointers.len())]) {
                *value = odd[rng.below(odd.len())].clone();
            }
        }
        let mut bytes = file.bytes();
        for _ in 0..rng.below(3) {
            let (buffer, all) = (bytes.len() - file.buffer.len(), bytes.len());
            let (start, end) = [(0, 20), (0, all), (buffer, all), (buffer, all)][rng.below(4)];
            bytes[start + rng.below(end - start)] = rng.next_u64() as u8;
        }
        let read = std::panic::catch_unwind(|| {
            let _ = NavMeshDef::from_gltf(&bytes, Units::default()).and_then(NavMesh::new);
            Geometry::from_gltf(&bytes, Units::default())
        });
        loaded += u64::from(read.unwrap_or_else(|_| panic!("seed {seed}")).is_ok());
    }
    // Either extreme would mean that the damage never got past the first check.
    assert!((rounds / 10..rounds * 9 / 10).contains(&loaded), "{loaded}");
}
