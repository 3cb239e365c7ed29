//! What the standard says of instances, sparse and quantised data, poses and sides.

use super::builder::*;
use super::corners;
use crate::support::*;
use foeman_core::{Rng, Vec3};
use foeman_space::*;
use serde_json::json;

#[track_caller]
fn assert_corners(file: &File, expected: &[[f32; 3]]) {
    let found = corners(file.geometry());
    let is_near = |(found, &expected): (&Vec3, _)| found.distance(Vec3::from(expected)) < 1e-4;
    let all_are_near = found.iter().zip(expected).all(is_near);
    assert!(found.len() == expected.len() && all_are_near, "{found:?}");
}

fn faces_up(corners: &[Vec3]) -> bool {
    (corners[1] - corners[0]).cross(corners[2] - corners[0]).y > 0.0
}

#[test]
fn each_instance_is_placed_within_its_node() {
    let mut file = File::with_triangles(&FLOOR);
    let attributes = json!({
        "TRANSLATION": file.accessor(3, F32, &[1., 0., 0., 0., 5., 0.]),
        "ROTATION": file.normalized(4, I16, &[0., 0., 0., 32767., 0., 32767., 0., 0.]),
        "SCALE": file.accessor(3, F32, &[1., 1., 1., -3., 1., 1.]),
        "_ID": 99
    });
    file.instance(attributes);
    file.json["nodes"][0]["scale"] = json!([2, 2, 2]);
    let plain = [[2., 0., 0.], [2., 0., 2.], [4., 0., 0.]];
    let turned_and_mirrored = [[0., 10., 0.], [6., 10., 0.], [0., 10., -2.]];
    assert_corners(&file, &[plain, turned_and_mirrored].concat());

    file.json["accessors"][1]["count"] = 1.into();
    assert_refused(file.geometry(), "differ in length");
}

#[test]
fn a_sparse_accessor_replaces_some_of_a_buffer_or_of_zeros() {
    let mut file = File::with_triangles(&FLOOR);
    file.replace(0, &[2., 1.], &[7., 0., 0., 0., 0., 8.]);
    assert_corners(&file, &[[0., 0., 0.], [0., 0., 8.], [7., 0., 0.]]);

    let zeros = file.zeros(3);
    file.replace(zeros, &[1.], &[4., 5., 6.]);
    file.primitive()["attributes"]["POSITION"] = zeros.into();
    assert_corners(&file, &[[0., 0., 0.], [4., 5., 6.], [0., 0., 0.]]);

    file.replace(zeros, &[3.], &[4., 5., 6.]);
    assert_refused(file.geometry(), "replaces element 3 of 3");
}

#[test]
fn quantised_positions_span_the_range_of_their_type() {
    let types = [
        (I8, -128., 127.),
        (U8, 0., 255.),
        (I16, -32768., 32767.),
        (U16, 0., 65535.),
    ];
    for (kind, least, most) in types {
        let mut file = File::with_triangles(&FLOOR);
        let numbers = [least, 0., 0., 0., 0., most, most, 0., 0.];
        file.primitive()["attributes"]["POSITION"] = file.accessor(3, kind, &numbers).into();
        assert_corners(&file, numbers.as_chunks().0);
        file.primitive()["attributes"]["POSITION"] = file.normalized(3, kind, &numbers).into();
        assert_corners(
            &file,
            &[[least.max(-1.), 0., 0.], [0., 0., 1.], [1., 0., 0.]],
        );
    }
}

#[test]
fn morph_targets_take_the_nodes_weights_or_else_the_meshs() {
    let mut file = File::with_triangles(&FLOOR);
    let (lift, stretch) = (
        file.accessor(3, F32, &[0., 2., 0.].repeat(3)),
        file.zeros(3),
    );
    file.replace(stretch, &[2.], &[4., 0., 0.]);
    file.primitive()["targets"] = json!([{ "POSITION": lift }, {}, { "POSITION": stretch }]);
    assert_corners(&file, FLOOR.as_chunks().0);
    file.json["meshes"][0]["weights"] = json!([0.5, 1, 0.25]);
    assert_corners(&file, &[[0., 1., 0.], [0., 1., 1.], [2., 1., 0.]]);
    file.json["nodes"][0]["weights"] = json!([-1, 0, 0]);
    assert_corners(&file, &[[0., -2., 0.], [0., -2., 1.], [1., -2., 0.]]);
}

#[test]
fn a_skinned_mesh_follows_its_joints_and_not_its_node() {
    let mut file = File::with_triangles(&FLOOR).skinned();
    file.json["nodes"][0]["translation"] = json!([0, 0, 50]);
    let posed = [[10., 0., 0.], [10., 2., 1.], [11., 1., 0.]];
    assert_corners(&file, &posed);

    // The skeleton is outside this scene.
    file.json["scenes"] = json!([{ "nodes": [0] }]);
    file.json["nodes"][2]["mesh"] = 0.into();
    assert_corners(&file, &posed);

    file.json["nodes"][1]["scale"] = json!([-1, 1, 1]);
    assert!(faces_up(&corners(file.geometry())));

    file.json["skins"][0]["joints"] = json!([1]);
    assert_refused(file.geometry(), "uses joint 1 of a skin that has 1");
}

#[test]
fn only_a_two_sided_floor_that_faces_down_gets_a_twin() {
    let down = [0., 0., 0., 1., 0., 0., 0., 0., 1.];
    let leaning_wall = [0., 0., 0., 1., 0., 0., 0., 1., 0.1];
    let file = File::with_triangles(&[FLOOR, down, leaning_wall].concat());
    assert_eq!(corners(file.geometry()).len(), 9);
    let found = corners(file.clone().two_sided().geometry());
    assert_eq!(found[..9], corners(file.geometry()));
    assert_eq!(found[9..], [found[3], found[5], found[4]]);

    // With Z up, it is the wall that lies flat.
    let file = File::with_triangles(&[0., 0., 0., 0., 1., 0., 1., 0., 0.]).two_sided();
    let found = corners(Geometry::from_gltf(
        &file.bytes(),
        Units::new(1.0, UpAxis::Z),
    ));
    assert!(found.len() == 6 && faces_up(&found[3..]));
}

/// A square of 20 m, with one half wound each way.
fn mixed_square() -> File {
    let up = [0., 0., 0., 0., 0., 20., 20., 0., 0.];
    let down = [20., 0., 20., 0., 0., 20., 20., 0., 0.];
    File::with_triangles(&[up, down].concat()).two_sided()
}

fn is_crossed(def: NavMeshDef) -> bool {
    let across = between(at(3.0, 0.0, 3.0), at(17.0, 0.0, 17.0));
    search(&level_of(def), across, ANYONE).is_complete()
}

#[test]
fn a_two_sided_floor_is_walked_whichever_way_it_winds() {
    let crosses = |file: &File| {
        let (geometry, agent) = (file.geometry().unwrap(), AgentDef::default());
        is_crossed(NavMeshDef::bake(&geometry, &agent, &[], &mut |_| {}).unwrap())
    };
    let mut file = mixed_square();
    assert!(crosses(&file));
    file.json["materials"][0]["doubleSided"] = false.into();
    assert!(!crosses(&file));
}

#[test]
fn twins_change_no_ray() {
    let mut rng = Rng::new(3);
    let mut point = || scatter(&mut rng, Vec3::ZERO, Vec3::splat(9.0)).round() * 0.7;
    let soup: Vec<f32> = (0..60).flat_map(|_| point().to_array()).collect();
    let file = File::with_triangles(&soup);
    let [one, two] = [file.clone(), file.two_sided()].map(|file| file.geometry().unwrap());
    assert!(two.triangles().len() > one.triangles().len());
    let [one, two] = [one, two].map(|sides| Level::new(Some(sides), Vec::new()).unwrap());
    // On a lattice, many rays graze an edge or end on a face.
    for (from, to) in (0..5000).map(|_| (point(), point())) {
        assert_eq!(blocked(&one, from, to), blocked(&two, from, to));
    }
}

#[test]
fn a_ready_navmesh_has_one_polygon_for_each_two_sided_triangle() {
    let def = NavMeshDef::from_gltf(&mixed_square().bytes(), Units::default()).unwrap();
    assert_eq!(def.polygons.len(), 2);
    assert!(is_crossed(def));
}

#[test]
fn the_joins_of_a_strip_are_no_polygons() {
    let mut file = mixed_square();
    file.primitive()["indices"] = file.accessor(1, U16, &[0., 0., 1., 2., 3., 3.]).into();
    file.primitive()["mode"] = 5.into();
    let def = NavMeshDef::from_gltf(&file.bytes(), Units::default()).unwrap();
    assert_eq!(def.polygons.len(), 2);
    assert!(is_crossed(def));
}
