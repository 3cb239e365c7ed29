use crate::support::*;
use foeman_space::*;

const SQUARE: &str = "v 0 0 0\nv 0 0 2\nv 2 0 2\nv 2 0 0\nf 1 2 3\nf 1 3 4\n";

fn read(text: impl AsRef<[u8]>) -> Result<Geometry, LevelError> {
    Geometry::from_obj(text.as_ref(), Units::default())
}

#[test]
fn the_ways_that_exporters_write_a_square_all_give_the_same_triangles() {
    let vertices = &SQUARE[..32];
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{SQUARE}")
            .encode_utf16()
            .flat_map(to_bytes)
            .collect()
    };
    let texts = [
        format!("{vertices}f 1 2 3 4"),
        format!("{vertices}f -4 -3 -2 -1\n"),
        format!("{vertices}vt 0 0\nvn 0 1 0\nf 1/1/1 2//1 3/1 4\nl 1 2\n"),
        format!("{vertices}f 1 2 \\\n 3 4 # the floor\n"),
        format!("f 1 2 3 4\n{vertices}"),
        format!(
            "# from C:\\levels\\\nmtllib missing.mtl\no room\ng\nusemtl stone\ns off\n\n{SQUARE}"
        ),
        format!("\u{feff}{SQUARE}"),
        SQUARE.replace('\n', "\r\n"),
        SQUARE.replace('\n', "\r"),
        SQUARE.replace(' ', " \t"),
        SQUARE.replace("v 2 0 2", "  v +2.0 0 0.2E1 0.5 0.5 0.5"),
    ];
    for bytes in texts
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
    {
        assert_eq!(
            read(&bytes),
            read(SQUARE),
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn a_concave_face_keeps_its_notch() {
    let geometry =
        read("v 4 0 0\nv 0 0 0\nv 0 0 4\nv 1 0 4\nv 1 0 1\nv 4 0 1\nf 1 2 3 4 5 6").unwrap();
    let level = Level::new(Some(geometry), vec![]).unwrap();
    let is_covered = |(x, z)| blocked(&level, at(x, 1.0, z), at(x, -1.0, z));
    assert_eq!(
        [(0.5, 3.5), (3.5, 0.5), (0.5, 0.5), (1.5, 1.5)].map(is_covered),
        [true, true, true, false]
    );
}

#[test]
fn the_scale_and_up_axis_are_applied() {
    let geometry = Geometry::from_obj(
        b"v 0 0 50\nv 100 0 50\nv 0 100 50\nf 1 2 3",
        Units::new(0.5, UpAxis::Z),
    );
    let (corners, _) = geometry.unwrap().triangles().next().unwrap();
    assert_eq!(
        corners,
        [
            at(0.0, 25.0, 0.0),
            at(50.0, 25.0, 0.0),
            at(0.0, 25.0, -50.0)
        ]
    );
    assert_refused(
        Geometry::from_obj(SQUARE.as_bytes(), Units::new(0.0, UpAxis::Y)),
        "the scale is 0",
    );
}

#[test]
fn a_bad_line_is_named() {
    let cases = [
        ("v 1 2", "line 7: a vertex needs three numbers"),
        ("v 1 nan 2", "line 7: `nan` is not a finite number"),
        (
            "v 1,5 0 2",
            "line 7: `1,5` is not a number; OBJ has decimal points",
        ),
        ("v 1e20 0 0", "line 7: the vertex is at"),
        ("f 1 2", "line 7: the face has 2 corners"),
        (
            "f 1 2 9",
            "line 7: the face uses vertex 9, but the file has 4",
        ),
        ("f 0 1 2", "line 7: `0` names no vertex"),
        ("f -5 1 2", "line 7: `-5` names no vertex"),
    ];
    for (line, message) in cases {
        assert_refused(read(format!("{SQUARE}{line}")), message);
    }
    assert_refused(read(""), "no faces");
    assert_refused(read([0xc3, 0, 0, 0, 9]), "not text");
    assert_refused(
        Level::load("no/such.obj"),
        "no/such.obj: cannot read the file",
    );
}

#[test]
fn too_many_triangles_are_refused_before_the_rest_is_read() {
    let faces = format!("f{}\n", " 1".repeat(1002)).repeat(4001);
    assert_refused(
        read(format!("{SQUARE}{faces}f junk")),
        "more than 4 million triangles",
    );
}

#[test]
fn lines_are_counted_alike_whatever_ends_them() {
    for ending in ["\n", "\r\n", "\r"] {
        let text = format!("{SQUARE}\nf 1 2\n").replace('\n', ending);
        assert_refused(read(text), "line 8: the face has 2 corners");
    }
}
