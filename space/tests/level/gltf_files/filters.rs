//! Choosing nodes by name, in glTF and in OBJ.

use super::builder::*;
use crate::support::*;
use foeman_space::*;
use serde_json::json;
use tempfile::TempDir;

/// Both files have a triangle at each height from 1 to 4, and the same names over them.
fn folder() -> TempDir {
    let mut file = File::with_triangles(&FLOOR);
    let node = |name, y| json!({ "name": name, "mesh": 0, "translation": [0, y, 0] });
    file.json["nodes"] = json!([
        { "name": "House", "children": [1, 2] },
        node("Floor.001", 1), node("Rug", 2), node("Old tree", 3), node("Navmesh", 4)
    ]);
    let names = [
        "o House\ng Floor.001",
        "g Rug soft",
        "o Old tree",
        "g Navmesh\no",
    ];
    let face = |(names, y)| format!("{names}\nv 0 {y} 0\nv 0 {y} 1\nv 1 {y} 0\nf -3 -2 -1\n");
    let obj: String = names.iter().zip(1..).map(face).collect();
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("level.glb"), file.bytes()).unwrap();
    std::fs::write(folder.path().join("level.obj"), obj).unwrap();
    folder
}

const FILES: [&str; 2] = ["level.glb", "level.obj"];

fn heights(level: &Level) -> Vec<u8> {
    let triangles = level.geometry().unwrap().triangles();
    let mut heights: Vec<_> = triangles.map(|([a, ..], _)| a.y as u8).collect();
    heights.sort();
    heights
}

fn load(file: &str, include: &[&str], exclude: &[&str]) -> Result<Level, LevelError> {
    let folder = folder();
    let mut def = LevelDef::from_file(folder.path().join(file))?;
    def.nodes = include
        .iter()
        .copied()
        .fold(def.nodes, NodeFilter::including);
    def.nodes = exclude
        .iter()
        .copied()
        .fold(def.nodes, NodeFilter::excluding);
    def.load_geometry()
}

#[test]
fn children_follow_their_parent_and_exclude_wins() {
    let cases: [(&[&str], &[&str], &[u8]); 9] = [
        (&[], &[], &[1, 2, 3, 4]),
        (&["*"], &[], &[1, 2, 3, 4]),
        (&["House"], &[], &[1, 2]),
        (&["Rug", "Old tree"], &[], &[2, 3]),
        (&[], &["House"], &[3, 4]),
        (&["House"], &["Rug"], &[1]),
        (&["Rug", "Nav*"], &["House"], &[4]),
        (&["F*o*.0*1"], &[], &[1]),
        (&[], &["*tree", "*avmes*"], &[1, 2]),
    ];
    for file in FILES {
        for (include, exclude, expected) in cases {
            let found = heights(&load(file, include, exclude).unwrap());
            assert_eq!(found, expected, "{file}: {include:?} but not {exclude:?}");
        }
    }
}

#[test]
fn a_name_that_matches_nothing_is_refused_with_some_that_would() {
    for file in FILES {
        for name in ["house", "Floor", "Rug*ug", "*x*"] {
            let message = format!("{file}: no node matches `{name}`; the file has `");
            assert_refused(load(file, &["House", name], &[]), &message);
            assert_refused(load(file, &[], &[name]), "`Navmesh`");
        }
        assert_refused(load(file, &["Rug"], &["House"]), "that the filter keeps");
    }
}

#[test]
fn one_file_holds_both_geometry_and_navmesh() {
    for file in FILES {
        let (folder, text) = (folder(), "version: 1\nlevel: house\n");
        let text = format!(
            "{text}geometry: {file}\nnodes: {{ exclude: [Navmesh] }}\n\
             navmesh: {file}\nnavmesh_nodes: {{ include: [Navmesh] }}\n"
        );
        std::fs::write(folder.path().join("house.yaml"), text).unwrap();
        let level = Level::load(folder.path().join("house.yaml")).unwrap();
        assert_eq!(heights(&level), [1, 2, 3]);
        assert_eq!(level.navmeshes()[0].polygon_count(), 1);
        assert_near(ground(&level, at(0.2, 4.5, 0.2)).position.y, 4.0, 1e-5);
    }
}

#[test]
fn a_filter_with_no_nodes_to_choose_from_is_refused() {
    let (folder, filter) = (folder(), NodeFilter::default().excluding("Rug"));
    let mut tiles = wet_tiles(&[".."], 1.0);
    let baked = folder.path().join("tiles.level");
    std::fs::write(&baked, tiles.load().unwrap().to_baked()).unwrap();
    let mut baked = LevelDef::from_file(baked).unwrap();
    baked.nodes = filter.clone();
    assert_refused(baked.load(), "a baked level has no nodes");
    tiles.navmesh_nodes = filter.clone();
    assert_refused(
        tiles.load(),
        "`navmesh_nodes` chooses from the `navmesh` file",
    );
    tiles.nodes = filter;
    assert_refused(tiles.load(), "`nodes` chooses from the `geometry` file");
}
