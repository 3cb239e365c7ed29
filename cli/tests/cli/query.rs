use crate::sandbox::Sandbox;
use serde_json::json;

const AWAY: &str = "version: 1
query: away
parameters: { step: 2 }
generate: { grid: { half_size: step, spacing: step } }
project: false
tests:
  - distance: { to: rivals }
    keep: { min: 1 }
    score: { of: min }
";

pub const WALK: &str = "version: 1
query: walk
generate: { circle: { around: target, radius: 4, points: 4 } }
tests:
  - path_length: { from: self }
    score: inverse
pick: all
";

pub const FLOOR: &str = "v -30 0 -30\nv -30 0 30\nv 30 0 30\nv 30 0 -30\nf 1 2 3 4\n";

fn sandbox() -> Sandbox {
    Sandbox::with(&[
        ("away.yaml", AWAY),
        ("walk.yaml", WALK),
        ("floor.obj", FLOOR),
    ])
}

#[test]
fn json_gives_the_picked_points_for_lists_parameters_and_negative_numbers() {
    let printed = sandbox().run(
        "query away.yaml --at -1,0,-1 --set rivals=-4,0,1 --set rivals=1,0,-4 --set step=3 --json",
    );
    assert_eq!(
        printed.json(),
        json!({ "picked": [{ "position": [2.0, 0.0, 2.0], "score": 1.0 }] })
    );
}

#[test]
fn a_navmesh_alone_serves_a_query_that_casts_no_ray() {
    let printed = sandbox()
        .run("query walk.yaml --navmesh floor.obj --at 0,0,0 --set target=28,0,0")
        .text();
    assert!(
        printed.starts_with("Picked 3:\n    1  24.00, 0.00, "),
        "{printed}"
    );
}

#[test]
fn nothing_surviving_is_a_success() {
    let printed =
        sandbox().run("query walk.yaml --navmesh floor.obj --at 0,0,0 --set target= --json");
    assert_eq!(printed.json(), json!({ "picked": [] }));
}

#[test]
fn explain_tells_why_each_point_won_or_lost() {
    let command = "query away.yaml --at 0,0,0 --set rivals=-2,0,-2 --explain";
    let table = sandbox().run(command).text();
    let count = |start| table.lines().filter(|line| line.starts_with(start)).count();
    assert_eq!(
        ["picked 1", "not picked", "dropped by distance:7"].map(count),
        [1, 7, 1],
        "{table}"
    );

    let printed = sandbox().run(&format!("{command} --json")).json();
    assert_eq!(printed["items"].as_array().unwrap().len(), 9);
    assert_eq!(printed["items"][0]["fate"], json!({ "dropped": 0 }));
    assert_eq!(
        printed["items"][1]["readings"][0],
        json!({ "value": 2.0, "score": 0.0 })
    );
    assert_eq!(printed["tests"][0]["seen"], 9);
}

#[test]
fn a_file_with_a_byte_order_mark_and_crlf_gives_the_same_answer() {
    let sandbox = sandbox();
    sandbox.write(
        "WINDOWS.YAML",
        format!("\u{feff}{}", AWAY.replace('\n', "\r\n")),
    );
    let [clean, windows] = ["away.yaml", "WINDOWS.YAML"].map(|file| {
        sandbox
            .run(&format!("query {file} --at 0,0,0 --set rivals=1,0,3"))
            .text()
    });
    assert_eq!(clean, windows);
}

#[test]
fn bad_input_names_its_cause() {
    let sandbox = sandbox();
    for (arguments, status, cause) in [
        (
            "away.yaml --at 0,0,0",
            1,
            "away.yaml:7:21: error: the context `rivals` is not set",
        ),
        ("away.yaml --set rivals=", 1, "pass --at X,Y,Z"),
        ("away.yaml --at NaN,0,0 --set rivals=", 1, "NaN"),
        (
            "away.yaml --at 0,0,0 --set rivals= --set step=0",
            1,
            "`step` is 0",
        ),
        ("away.yaml --set rival=0,0,0", 1, "did you mean `rivals`?"),
        ("away.yaml --set rivals=3", 1, "is a context"),
        ("away.yaml --set step=1,2,3", 1, "is a number"),
        (
            "walk.yaml --at 0,0,0 --set target=1,0,0",
            1,
            "needs a level",
        ),
        ("missing.yaml", 1, "missing.yaml"),
        ("away.yaml --at 1,2", 2, "expected three numbers"),
        ("away.yaml --set rivals", 2, "NAME=X,Y,Z"),
    ] {
        sandbox
            .run(&format!("query {arguments}"))
            .assert_fails(status, cause);
    }
}

#[test]
fn spots_come_from_a_level_file_and_from_its_baked_form() {
    let level = "version: 1\nlevel: yard\nnavmesh: floor.obj\nspots:
  - { position: [4, 0, 2], facing: [0, 0, 1], tags: [sniper.nest] }
  - { position: [1, 0, 1], tags: [bench] }\n";
    let query = "version: 1\nquery: nest\ngenerate: { spots: { tags: sniper } }\npick: all\n";
    let sandbox = Sandbox::with(&[
        ("yard.yaml", level),
        ("nest.yaml", query),
        ("floor.obj", FLOOR),
    ]);
    sandbox.run("bake yard.yaml --out yard.level").text();
    let nest = json!({ "position": [4.0, 0.0, 2.0], "score": 1.0, "facing": [0.0, 0.0, 1.0] });
    for level in ["yard.yaml", "yard.level"] {
        let printed = sandbox.run(&format!(
            "query nest.yaml --at 0,0,0 --json --level {level}"
        ));
        assert_eq!(printed.json(), json!({ "picked": [nest] }));
    }
}

#[test]
fn a_dropped_point_names_the_limit_that_it_broke() {
    let query = "version: 1\nquery: near\nparameters: { reach: 9 }\nproject: false\n\
                 generate: { grid: { around: self, half_size: 2, spacing: 1 } }\n\
                 tests: [{ distance: { to: target }, keep: { min: 1, max: reach } }]";
    let sandbox = Sandbox::with(&[("near.yaml", query)]);
    let explain = "query near.yaml --explain --at 0,0,0 --set reach=2.5 --set target=1,0,0";
    crate::sandbox::assert_says(
        &sandbox.run(explain).text(),
        &["0.00 (must be at least 1)", "3.00 (must be at most 2.5)"],
    );
    crate::sandbox::assert_says(
        &sandbox
            .run(&format!("{explain} --set target=-1,0,0"))
            .text(),
        &["(must be from 1 to 2.5 for every member)"],
    );
}
