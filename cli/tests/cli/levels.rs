//! `path`, `trace` and `bake`.

use crate::sandbox::{Sandbox, assert_says};

/// A floor 20 m square, with a wall from the middle of one side to its centre.
const ROOM: &str = "v 0 0 0\nv 0 0 20\nv 20 0 20\nv 20 0 0\nf 1 2 3 4\n\
                    v 10 0 0\nv 10 4 0\nv 10 4 10\nv 10 0 10\nf 5 6 7 8\n";
const SLOPE: &str = "v 0 0 0\nv 0 0 1\nv 4 3 1\nv 4 3 0\nf 1 2 3 4\n";
const PAIRS: &str = "sx,sy,sz,ex,ey,ez\n5,1,5,15,1,5\n5,1,15,15,1,15\n5,1,5,-9,1,5\n";

fn room() -> Sandbox {
    Sandbox::with(&[
        ("room.obj", ROOM),
        ("slope.obj", SLOPE),
        ("pairs.csv", PAIRS),
    ])
}

#[test]
fn path_prints_both_lengths_for_each_row() {
    let sandbox = room();
    sandbox.write(
        "up.csv",
        "ez,note,sx,sy,sz,ex,ey\n0,a,0,0,0,4,3\n0,b,0,0,0,9,0\n",
    );
    let table = sandbox
        .run("path --navmesh slope.obj --pairs up.csv")
        .text();
    assert_eq!(
        table,
        "reachable,length,flat_length\n1,5.0000,4.0000\n0,,\n"
    );
}

#[test]
fn trace_prints_whether_each_row_is_blocked() {
    let sandbox = room();
    assert_eq!(
        sandbox
            .run("trace --level room.obj --pairs pairs.csv")
            .text(),
        "blocked\n1\n0\n0\n"
    );
    assert_eq!(
        sandbox
            .run("trace --level room.obj --scale 0.1 --pairs pairs.csv")
            .text(),
        "blocked\n0\n0\n0\n"
    );
    sandbox
        .run("trace --navmesh slope.obj --pairs pairs.csv")
        .assert_fails(1, "rays need geometry");
}

#[test]
fn a_baked_level_and_its_exported_navmesh_answer_as_the_geometry_does() {
    let sandbox = room();
    let report = sandbox
        .run("bake room.obj --out room.level --navmesh-out walk.obj")
        .text();
    assert!(report.starts_with("4 triangles\n"), "{report}");
    let answer = |command: &str| sandbox.run(&format!("{command} --pairs pairs.csv")).text();
    let paths = answer("path --level room.obj");
    assert!(
        paths.contains("\n1,15.") && paths.ends_with("1,10.0000,10.0000\n0,,\n"),
        "{paths}"
    );
    assert_eq!(answer("path --level room.level"), paths);
    assert_eq!(answer("path --navmesh walk.obj"), paths);
    assert_eq!(
        answer("trace --level room.level"),
        answer("trace --level room.obj")
    );
    assert_ne!(answer("path --level room.obj --agent-radius 2"), paths);
}

#[test]
fn a_door_in_a_level_file_can_be_closed() {
    let level = "version: 1\nlevel: hall\ntiles: { size: 7, rows: ['.D.'], legend: { D: gate } }\n";
    let sandbox = Sandbox::with(&[("hall.yaml", level), ("pairs.csv", PAIRS)]);
    let first_row = |flags: &str| {
        let table = sandbox
            .run(&format!("path --level hall.yaml --pairs pairs.csv {flags}"))
            .text();
        table.lines().nth(1).unwrap().to_owned()
    };
    assert_eq!(
        [first_row(""), first_row("--close gate")],
        ["1,10.0000,10.0000", "0,,"]
    );
}

#[test]
fn pairs_read_the_same_as_spreadsheets_save_them() {
    let sandbox = room();
    let utf16 = format!("\u{feff}{PAIRS}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let texts = [
        format!("\u{feff}{}", PAIRS.replace('\n', "\r\n")),
        PAIRS.replace(',', ";").replace(";1;", ";1,0;"),
        PAIRS.replace(',', "\t").to_uppercase(),
        format!(
            "Sight lines\n\n{}# the end\n,,,,,\n",
            PAIRS.replace(',', " , ")
        ),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        sandbox.write("saved.csv", bytes);
        assert_eq!(
            sandbox
                .run("trace --level room.obj --pairs saved.csv")
                .text(),
            "blocked\n1\n0\n0\n"
        );
    }
}

#[test]
fn a_bad_row_is_named_and_nothing_is_printed() {
    let sandbox = room();
    let cases = [
        (
            format!("{PAIRS}\n1,2,NaN,4,5,6\n"),
            "bad.csv:6: `sz` is \"NaN\"",
        ),
        (
            format!("{PAIRS}#N/A,2,3,4,5,6\n"),
            "bad.csv:5: `sx` is \"#N/A\"",
        ),
        (format!("{PAIRS}1,2,3\n"), "bad.csv:5: `ex` is missing"),
        (
            format!("{PAIRS}1,5,2,3,4,5,6\n"),
            "bad.csv:5: the row has 7 values",
        ),
        (
            "sx,sy,sz,ex,ey\n".into(),
            "bad.csv:1: there is no column `ez`",
        ),
    ];
    for (text, cause) in cases {
        sandbox.write("bad.csv", text);
        let outcome = sandbox.run("trace --level room.obj --pairs bad.csv");
        assert_eq!(outcome.stdout, "");
        outcome.assert_fails(1, cause);
    }
}

#[test]
fn a_bad_level_is_status_1_and_wrong_usage_is_2() {
    let sandbox = room();
    sandbox.write("cut.glb", b"glTF\x02\0\0\0\xff\0\0\0");
    let cases = [
        (
            "path --level slope.obj --pairs pairs.csv",
            1,
            "slope.obj: the level has no floor",
        ),
        (
            "path --navmesh room.obj --pairs pairs.csv",
            1,
            "room.obj:10: polygon 1 is degenerate",
        ),
        (
            "path --level cut.glb --pairs pairs.csv",
            1,
            "cut.glb: the GLB is cut off",
        ),
        (
            "path --level room.obj --scale -1 --pairs pairs.csv",
            1,
            "the scale is -1",
        ),
        (
            "bake room.obj --scale 1000 --out big.level",
            1,
            "too large to bake",
        ),
        (
            "bake room.obj --out room.obj",
            1,
            "room.obj: it is an input",
        ),
        ("path --pairs pairs.csv", 2, "--level"),
        ("bake room.obj", 2, "--out"),
    ];
    for (arguments, status, cause) in cases {
        sandbox.run(arguments).assert_fails(status, cause);
    }
    assert_eq!(sandbox.read("room.obj"), ROOM);
}

#[test]
fn bake_names_an_island_the_step_that_cuts_it_off_and_cells_that_are_too_coarse() {
    let stage = "v 20 0.5 0\nv 20 0.5 20\nv 26 0.5 20\nv 26 0.5 0\nf -4 -3 -2 -1\n";
    let sandbox = Sandbox::with(&[("hall.obj", &format!("{ROOM}{stage}"))]);
    let bake = |flags| sandbox.run(&format!("bake hall.obj --out hall.level {flags}"));

    let short_legs = bake("--agent-climb 0.4");
    assert_says(&short_legs.stderr, &["warning: a step of 0.50 m"]);
    assert_says(&short_legs.text(), &["an island of", ",0.50,"]);

    let coarse = bake("--agent-climb 0.6 --cell-size 0.5");
    assert_says(&coarse.stderr, &["warning: cells 0.5 m wide cannot hold"]);

    let fitting = bake("--agent-climb 0.6");
    assert_eq!(fitting.stderr, "");
    assert!(!fitting.text().contains("island"));
}

#[test]
fn check_warns_of_a_body_that_fits_no_navmesh() {
    let sandbox = room();
    for (radius, is_warned) in [(0.6, false), (1.5, true)] {
        let scene = "version: 1\nscene: s\nseconds: 1\nassets: [ogre.yaml]\nlevel: room.obj\n\
             actors: [{ name: ogre, body: ogre, at: [5, 0, 5] }]";
        sandbox.write(
            "ogre.yaml",
            format!("version: 1\nbody: ogre\nradius: {radius}"),
        );
        sandbox.write("scene.yaml", scene);
        let outcome = sandbox.run("check scene.yaml");
        let said = outcome.stderr.clone() + &outcome.text();
        assert_eq!(said.contains("fits no navmesh"), is_warned, "{said}");
    }
}
