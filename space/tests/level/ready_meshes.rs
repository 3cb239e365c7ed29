use crate::support::*;
use foeman_core::Vec3;
use foeman_space::*;

/// A sound square, and a second polygon with these corners.
fn with_polygon(corners: &[(f32, f32)]) -> NavMeshDef {
    let mut def = floors(&[[-9.0, -9.0, 1.0, 1.0, 0.0]]);
    def.vertices
        .extend(corners.iter().map(|&(x, z)| at(x, 0.0, z)));
    def.polygons
        .push(PolygonDef::new(4..def.vertices.len() as u32));
    def
}

#[test]
fn a_bad_polygon_is_named() {
    let cases: [(&[_], _); 7] = [
        (
            &[(0.0, 0.0), (4.0, 0.0), (1.0, 1.0), (0.0, 4.0)],
            "polygon 1 is concave at [1, 0, 1]",
        ),
        (
            &[(0.0, 0.0), (1.0, 1.0), (2.0, 2.0)],
            "polygon 1 is degenerate",
        ),
        (
            &[(0.0, 0.0), (0.0, 0.0), (2.0, 2.0)],
            "polygon 1 is degenerate",
        ),
        (&[(0.0, 0.0), (1.0, 0.0)], "polygon 1 has 2 corners"),
        (
            &[(0.0, 0.0), (1.0, 0.0), (f32::NAN, 1.0)],
            "polygon 1 has a corner at [NaN, 0, 1]",
        ),
        (
            &[
                (0.0, 3.0),
                (2.0, -3.0),
                (-3.0, 1.0),
                (3.0, 1.0),
                (-2.0, -3.0),
            ],
            "polygon 1 crosses itself",
        ),
        (
            &[(-9.0, -9.0), (-8.0, -9.0), (-8.5, -8.5)],
            "polygon 1 overlaps polygon 0",
        ),
    ];
    for (corners, message) in cases {
        assert_refused(NavMesh::new(with_polygon(corners)), message);
    }
    assert_refused(
        NavMesh::new(NavMeshDef::new([Vec3::ZERO], [[0, 1, 2]])),
        "polygon 0 uses vertex 1",
    );
    assert_refused(NavMesh::new(NavMeshDef::default()), "no polygons");
}

#[test]
fn a_bad_polygon_in_a_file_is_named_by_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let mut def = LevelDef::default();
    let path = def.navmesh.insert(folder.path().join("walk.obj"));
    std::fs::write(path, "v 0 0 0\nv 4 0 0\nv 1 0 1\nv 0 0 4\n\nf 1 2 3 4\n").unwrap();
    assert_refused(def.load(), "walk.obj:6: polygon 0 is concave");
}

#[test]
fn polygons_join_whatever_their_winding_and_wherever_their_edges_meet() {
    let mut def = floors(&[
        [0.0, 0.0, 4.0, 4.0, 0.0],
        [4.0004, 1.0, 3.0, 1.0, 0.0],
        [7.0, -5.0, 2.0, 7.0, 0.0],
    ]);
    def.polygons[1].corners.reverse();
    let path = search(
        &level_of(def),
        between(at(1.0, 0.0, 1.5), at(8.0, 0.0, -4.0)),
        ANYONE,
    );
    assert_near(path.flat_length(), 36.25f32.sqrt() + 26f32.sqrt(), 0.002);
}

#[test]
fn a_dent_that_is_only_rounding_is_let_through() {
    let level = level_of(with_polygon(&[
        (0.0, 0.0),
        (5.0, 0.0005),
        (10.0, 0.0),
        (10.0, 5.0),
        (0.0, 5.0),
    ]));
    assert_near(
        search(&level, between(Vec3::ZERO, at(10.0, 0.0, 0.0)), ANYONE).length(),
        10.0,
        1e-3,
    );
}

#[test]
fn a_volume_takes_the_polygons_whose_centres_it_holds() {
    let mut def = floors(&[
        [0.0, 0.0, 2.0, 2.0, 0.0],
        [2.0, 0.0, 2.0, 2.0, 0.0],
        [2.0, 0.0, 2.0, 2.0, 5.0],
    ]);
    def.areas
        .push(AreaDef::new("mud", 2.0).with_volume(VolumeDef::Box {
            min: at(1.5, -1.0, 0.0),
            max: at(9.0, 1.0, 9.0),
        }));
    let level = level_of(def);
    let is_mud = |point| level.area(ground(&level, point), ANYONE).is_some();
    assert_eq!(
        [at(1.9, 0.0, 1.0), at(3.0, 0.0, 1.0), at(3.0, 5.0, 1.0)].map(is_mud),
        [false, true, false]
    );
}

#[test]
fn a_pit_stops_feet_but_not_sight() {
    let level = Level::from_tiles([". .#."]).unwrap();
    let [first, second, third] = [0.5, 2.5, 4.5].map(|x| at(x, 1.0, 0.5));
    assert!(!search(&level, between(first, second), ANYONE).is_complete());
    assert_eq!(
        (
            blocked(&level, first, second),
            blocked(&level, second, third)
        ),
        (false, true)
    );
    assert_refused(Level::from_tiles(["..", ".x"]), "tile 2 of row 2 is 'x'");
    assert_refused(Level::from_tiles(["##"]), "no floor");
}

#[test]
fn a_volume_takes_just_the_tiles_whose_centres_it_holds() {
    let mut def = wet_tiles(&[".......", "......w"], 1.0);
    let middle = VolumeDef::Box {
        min: at(2.9, -1.0, 0.0),
        max: at(4.1, 1.0, 1.1),
    };
    def.areas.push(AreaDef::new("mud", 2.0).with_volume(middle));
    let level = def.load().unwrap();
    let tiles = (0..14).map(|tile| at((tile % 7) as f32 + 0.5, 0.0, (tile / 7) as f32 + 0.5));
    let initial = |area: foeman_core::Name| area.as_str()[..1].to_owned();
    let areas = tiles.map(|tile| {
        level
            .area(ground(&level, tile), ANYONE)
            .map_or(".".into(), initial)
    });
    assert_eq!(areas.collect::<String>(), "...m.........w");
}

#[test]
fn tiles_that_merge_into_too_many_rectangles_are_refused() {
    let rows = (0..502).map(|row| [".#", "#."][row % 2].repeat(250));
    assert_refused(Level::from_tiles(rows), "more than 250,000 rectangles");
}

#[test]
fn tiles_read_the_same_from_a_list_a_block_and_a_windows_text_file() {
    let clean = Level::from_tiles(["#. #.", "....."]).unwrap().to_baked();
    let windows = "\u{feff}#. #.\r\n.....\r\n".split_inclusive('\n');
    assert_eq!(Level::from_tiles(windows).unwrap().to_baked(), clean);
    let folder = tempfile::tempdir().unwrap();
    let load = |rows: &str| {
        let path = folder.path().join("keep.yaml");
        std::fs::write(
            &path,
            format!("version: 1\nlevel: keep\ntiles:\n  rows: {rows}\n"),
        )
        .unwrap();
        Level::load(path)
    };
    for rows in [r##"["#. #.", "....."]"##, "|\r\n    #. #.\r\n    ....."] {
        assert_eq!(load(rows).unwrap().to_baked(), clean);
    }
    assert_refused(load("[..x]"), "keep.yaml: tile 3 of row 1");
}
