use crate::query::{FLOOR, WALK};
use crate::sandbox::{Sandbox, assert_says};

const BENCH: &str = "bench walk.yaml --navmesh floor.obj --places 40 --rounds 1 --threads 2";

/// A file of version 1, which every later release must read.
fn baseline(rate: f64) -> String {
    format!(
        r#"{{"version": 1, "kind": "query", "name": "walk", "unit": "queries", "runs": 40, "seed": 0, "threads": 2,
        "rate_one_thread": {rate}, "rate_all_threads": {rate}, "median_us": 1, "p99_us": 2, "answered": 1,
        "parts": [{{"name": "generate", "mean_us": 0.1, "items": 4}}]}}"#
    )
}

fn sandbox() -> Sandbox {
    Sandbox::with(&[
        ("walk.yaml", WALK),
        ("floor.obj", FLOOR),
        ("slow.json", &baseline(1e-6)),
        ("fast.json", &baseline(1e15)),
    ])
}

#[test]
fn a_query_is_timed_from_seeded_places_with_a_part_for_each_test() {
    let report = sandbox().run(&format!("{BENCH} --json")).json();
    let figure = |name: &str| report[name].as_f64().unwrap();
    assert!(
        figure("rate_one_thread") > 0.0
            && figure("rate_all_threads") > 0.0
            && figure("median_us") <= figure("p99_us")
    );
    assert_eq!(
        ["runs", "threads", "answered"].map(figure),
        [40.0, 2.0, 1.0]
    );
    let parts: Vec<_> = report["parts"]
        .as_array()
        .unwrap()
        .iter()
        .map(|part| part["name"].as_str().unwrap())
        .collect();
    assert_eq!(
        parts,
        ["generate", "project", "path_length:5", "score and pick"]
    );
    assert!(
        sandbox()
            .run(BENCH)
            .text()
            .contains("queries a second on 2 threads")
    );
}

#[test]
fn a_bound_context_is_not_seeded() {
    assert_eq!(
        sandbox()
            .run(&format!("{BENCH} --set target=99,0,0 --json"))
            .json()["answered"],
        0.0
    );
}

#[test]
fn a_run_slower_than_its_baseline_fails_and_does_not_replace_it() {
    let sandbox = sandbox();
    sandbox
        .run(&format!(
            "{BENCH} --baseline fast.json --save-baseline fast.json"
        ))
        .assert_fails(1, "slower than the baseline");
    assert_eq!(sandbox.read("fast.json"), baseline(1e15));

    sandbox
        .run(&format!(
            "{BENCH} --baseline slow.json --save-baseline slow.json"
        ))
        .text();
    assert_ne!(sandbox.read("slow.json"), baseline(1e-6));
    sandbox
        .run(&format!("{BENCH} --baseline slow.json --margin 1e12"))
        .text();
}

#[test]
fn a_baseline_that_does_not_fit_is_refused() {
    let sandbox = sandbox();
    sandbox.write("newer.json", r#"{"version": 2}"#);
    sandbox.write("cut.json", &baseline(1.0)[..50]);
    for (flags, status, cause) in [
        (
            "--baseline slow.json --seed 1",
            1,
            "with seed 0, but this run is of",
        ),
        ("--baseline newer.json", 1, "reads version 1, not 2"),
        (
            "--baseline cut.json",
            1,
            "cut.json is not a usable baseline",
        ),
        ("--baseline slow.json --margin nan", 2, "a percentage"),
    ] {
        sandbox
            .run(&format!("{BENCH} {flags}"))
            .assert_fails(status, cause);
    }
}

const SCENE: &str = "bench yard/scene.yaml --seconds 2 --rounds 2 --threads 2";

#[test]
fn a_scene_is_timed_on_its_own_seed_with_a_part_for_each_phase() {
    let sandbox = Sandbox::with_projects(&["yard"]);
    sandbox.edit("yard/scene.yaml", "seconds: 40", "seed: 7");
    let report = sandbox.run(&format!("{SCENE} --json")).json();
    let figure = |name: &str| report[name].as_f64().unwrap();
    assert_eq!(["runs", "threads", "seed"].map(figure), [60.0, 2.0, 7.0]);
    assert_eq!([&report["kind"], &report["unit"]], ["scene", "ticks"]);
    assert!(
        figure("rate_all_threads") > 0.0
            && figure("median_us") > 0.0
            && figure("median_us") <= figure("p99_us")
    );

    let parts = report["parts"].as_array().unwrap();
    let names: Vec<_> = parts.iter().map(|part| &part["name"]).collect();
    assert_eq!(
        names,
        [
            "intake", "sense", "assign", "think", "settle", "query", "path", "emit", "steer"
        ]
    );
    let tick_us: f64 = parts
        .iter()
        .map(|part| part["mean_us"].as_f64().unwrap())
        .sum();
    assert!(
        (tick_us * figure("rate_one_thread") / 1e6 - 1.0).abs() < 0.01,
        "{report}"
    );
}

#[test]
fn a_scene_is_held_against_a_baseline_of_the_same_ticks() {
    let sandbox = Sandbox::with_projects(&["yard"]);
    let text = sandbox
        .run(&format!("{SCENE} --save-baseline before.json"))
        .text();
    assert_says(
        &text,
        &[
            "scene yard: 60 ticks",
            "ticks a second on 2 threads",
            "99th percentile",
        ],
    );
    let again = format!("{SCENE} --baseline before.json --margin 1e12");
    sandbox.run(&again).assert_fails(0, "within the margin");
    sandbox
        .run(&format!("{again} --seed 1"))
        .assert_fails(1, "with seed 0, but this run is of");
}

#[test]
fn what_cannot_be_measured_as_asked_is_refused() {
    let sandbox = sandbox();
    sandbox.run("new yard").text();
    for (words, status, cause) in [
        ("yard/scene.yaml --seconds 0", 1, "nothing to measure"),
        ("yard/scene.yaml --set target=1,0,0", 1, "are for a query"),
        ("yard/scene.yaml --places 5", 1, "are for a query"),
        ("walk.yaml --seconds 1", 1, "is for a scene"),
        ("yard/tree.yaml", 1, "holds no query or scene"),
        ("yard/scene.yaml --level none.obj", 1, "none.obj"),
        ("walk.yaml --save-baseline walk.yaml", 1, "it is an input"),
        ("yard/scene.yaml --rounds 0", 2, "--rounds"),
    ] {
        sandbox
            .run(&format!("bench {words}"))
            .assert_fails(status, cause);
    }
}
