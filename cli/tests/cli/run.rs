//! `foeman run`, and the scenes that ship.

use crate::query::FLOOR;
use crate::sandbox::{Sandbox, assert_says};
use serde_json::Value;
use std::collections::BTreeSet;
use std::path::Path;

/// The fields of events that other programs rely on.
const FIXED_FIELDS: [(&str, &[&str]); 9] = [
    ("key_changed", &["key", "value"]),
    ("query_finished", &["query", "picked"]),
    ("ability_started", &["ability", "target"]),
    ("ability_ended", &["ability", "target"]),
    ("token_claimed", &["target", "tag", "cost"]),
    ("token_released", &["target", "tag", "cost"]),
    ("reaction_started", &["reaction"]),
    ("role_changed", &["target", "old", "new"]),
    ("threat_target_changed", &["target"]),
];

/// Plays a scene of `examples`, and gives its summary. Its events are left in `events.jsonl`.
#[track_caller]
fn play(sandbox: &Sandbox, scene: &str, flags: &[&str]) -> String {
    let scene = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../examples")
        .join(scene);
    let output = sandbox
        .command("run --events events.jsonl")
        .arg(scene)
        .args(flags)
        .output()
        .unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && stderr.is_empty(), "{stderr}");
    String::from_utf8(output.stdout).unwrap()
}

fn read_events(sandbox: &Sandbox) -> Vec<Value> {
    let lines = sandbox.read("events.jsonl");
    lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[track_caller]
pub fn events(sandbox: &Sandbox, scene: &str, flags: &[&str]) -> Vec<Value> {
    play(sandbox, scene, flags);
    read_events(sandbox)
}

fn named<'a>(events: &'a [Value], name: &'a str) -> impl Iterator<Item = &'a Value> {
    events.iter().filter(move |event| event["event"] == name)
}

#[test]
fn the_sieges_events_have_the_fixed_fields_and_keep_to_the_token_budget() {
    let events = events(&Sandbox::with(&[]), "siege/scene.yaml", &[]);
    assert!(
        events
            .iter()
            .map(|event| event["time"].as_f64().unwrap())
            .is_sorted()
    );
    for (name, fields) in FIXED_FIELDS {
        assert!(named(&events, name).count() > 0, "no {name}");
        for event in named(&events, name) {
            assert!(
                event["agent"].as_str().unwrap().starts_with("raider_"),
                "{event}"
            );
            assert!(
                fields.iter().all(|field| event.get(field).is_some()),
                "{event}"
            );
            assert!(
                event["target"].is_string() || event["target"].is_null(),
                "{event}"
            );
        }
    }
    assert!(named(&events, "query_finished").all(|event| event["picked"].is_u64()));
    for player in ["knight", "squire"] {
        let own = events
            .iter()
            .filter(|event| event["target"] == player && event["tag"] == "token.attack");
        let held = own.scan(0, |held, event| {
            let cost = event["cost"].as_i64().unwrap_or(0);
            *held += match event["event"].as_str() {
                Some("token_claimed") => cost,
                Some("token_released") => -cost,
                _ => 0,
            };
            Some(*held)
        });
        assert_eq!(held.max(), Some(2), "{player}");
    }
}

#[test]
fn the_melee_enemy_goes_through_five_states_by_name() {
    let sandbox = Sandbox::with(&[]);
    let summary = play(&sandbox, "melee/scene.yaml", &[]);
    assert_says(
        &summary,
        &[
            "guard's state is now attacking",
            "agents 1",
            "expectations hold",
        ],
    );
    let events = read_events(&sandbox);
    let changes = named(&events, "key_changed").filter(|event| event["key"] == "state");
    let states: BTreeSet<_> = changes
        .map(|event| event["value"].as_str().unwrap())
        .collect();
    assert_eq!(
        states,
        ["attacking", "being_hit", "dead", "investigating", "passive"].into()
    );
}

#[test]
fn the_seed_decides_the_events_and_the_threads_do_not() {
    let sandbox = Sandbox::with(&[]);
    for scene in ["siege/scene.yaml", "melee/roam.yaml"] {
        let [alone, shared, other] = [("5", "1"), ("5", "2"), ("6", "1")].map(|(seed, threads)| {
            let summary = play(
                &sandbox,
                scene,
                &["--seconds", "6", "--seed", seed, "--threads", threads],
            );
            assert_says(&summary, &["seconds 6.0, ticks 180"]);
            (summary, sandbox.read("events.jsonl"))
        });
        assert!(alone == shared, "{scene}");
        assert!(alone.1 != other.1, "{scene}");
    }
}

#[test]
#[ignore = "it needs FOEMAN_TEST_DATA"]
fn the_roaming_scene_is_a_fight_on_levels_from_other_games() {
    let data = std::env::var_os("FOEMAN_TEST_DATA").expect("FOEMAN_TEST_DATA is not set");
    let data = std::path::absolute(data).unwrap();
    let sandbox = Sandbox::with(&[]);
    for (flag, file, scale) in [
        ("--level", "levels/dungeon.obj", "1"),
        ("--level", "levels/nav_test.obj", "1"),
        ("--level", "levels/pandora.obj", "0.1"),
        ("--navmesh", "navmeshes/dungeon.navmesh.obj", "1"),
    ] {
        let level = data.join(file);
        let flags = [
            flag,
            level.to_str().unwrap(),
            "--scale",
            scale,
            "--seconds",
            "20",
        ];
        let summary = play(&sandbox, "melee/roam.yaml", &flags);
        assert_says(
            &summary,
            &["agents 40", "stuck: nobody; off the navmesh: nobody"],
        );
        let events = read_events(&sandbox);
        assert!(named(&events, "hit").count() > 0, "{file}");
        assert!(
            named(&events, "query_finished").any(|event| event["picked"] == 1),
            "{file}"
        );
    }
}

#[test]
fn a_missed_expectation_fails_the_run_unless_its_length_was_changed() {
    let sandbox = Sandbox::with_projects(&["yard"]);
    sandbox.edit("yard/guard.yaml", "radius: 10", "radius: 1");
    sandbox
        .run("run yard/scene.yaml --events events.jsonl")
        .assert_fails(1, "expected that the guard patrols");
    assert!(named(&read_events(&sandbox), "route_point_reached").count() > 2);
    sandbox.run("run yard/scene.yaml --seconds 3").text();
}

#[test]
fn bad_input_is_status_1_and_wrong_usage_is_status_2() {
    let sandbox = Sandbox::with_projects(&["yard", "broken"]);
    let place = sandbox.edit("broken/tree.yaml", "patrol:", "patorl:");
    sandbox.write("noise.yaml", [0xFF, 0, 0xC3, 0x28]);
    sandbox.write("empty.obj", "");
    for (words, status, cause) in [
        ("none.yaml", 1, "none.yaml:1:1: error: cannot read"),
        ("noise.yaml", 1, "noise.yaml"),
        ("yard/tree.yaml", 1, "holds no scene"),
        ("broken/scene.yaml", 1, &place),
        ("yard/scene.yaml --level none.obj", 1, "none.obj"),
        ("yard/scene.yaml --navmesh empty.obj", 1, "empty.obj"),
        ("yard/scene.yaml --scale -1", 1, "above 0"),
        (
            "yard/scene.yaml --record a.rec --record-agent gaurd",
            1,
            "did you mean `guard`?",
        ),
        ("", 2, "<SCENE>"),
        ("yard/scene.yaml --seconds -1", 2, "--seconds"),
        ("yard/scene.yaml --seconds nan", 2, "--seconds"),
        ("yard/scene.yaml --seed many", 2, "--seed"),
        ("yard/scene.yaml --threads -2", 2, "--threads"),
        ("yard/scene.yaml --colour", 2, "--colour"),
    ] {
        sandbox.write("events.jsonl", "earlier");
        sandbox
            .run(&format!("run {words} --events events.jsonl"))
            .assert_fails(status, cause);
        assert_eq!(sandbox.read("events.jsonl"), "earlier", "{words}");
    }
}

const PACER: &str = "version: 1
scene: pacer
seconds: 4
actors:
  - { name: '=pacer', at: [0, 0, 0], body: pacer, plan: [walk_to: [0, 0, 100]] }
script: [{ at: 1, every: 1, times: 3, do: { note: tick } }]
---
version: 1
body: pacer
walk: 2";

#[test]
fn positions_are_a_row_for_each_tick_with_names_as_text() {
    let sandbox = Sandbox::with(&[("scene.yaml", PACER)]);
    sandbox.run("run scene.yaml --positions tracks.csv").text();
    let table = sandbox.read("tracks.csv");
    let rows: Vec<Vec<_>> = table.lines().map(|row| row.split(',').collect()).collect();
    assert_eq!(
        rows[0],
        ["time", "actor", "x", "y", "z", "facing_x", "facing_z"]
    );
    assert_eq!(rows.len(), 1 + 4 * 30);
    let z = |tick: usize| rows[tick][4].parse::<f32>().unwrap();
    assert!((z(120) - z(60) - 4.0).abs() < 0.01, "{table}");
    assert_eq!(rows[120][..2], ["4.000", "'=pacer"]);
    assert_eq!(rows[120][6], "1.000");
}

#[test]
fn the_story_folds_repeated_lines_unless_all_is_asked_for() {
    let sandbox = Sandbox::with(&[("scene.yaml", PACER)]);
    assert_says(
        &sandbox.run("run scene.yaml").text(),
        &["tick (3 times, until 3.0 s)"],
    );
    let whole = sandbox.run("run scene.yaml --all").text();
    assert_eq!(whole.matches("tick\n").count(), 3, "{whole}");
}

#[test]
fn why_tells_an_agents_squad_job_and_cover() {
    let sandbox = Sandbox::with(&[]);
    play(
        &sandbox,
        "squad/scene.yaml",
        &["--seconds", "6", "--record", "squad.rec"],
    );
    let text = sandbox.run("why squad.rec --agent sergeant").text();
    assert_says(
        &text,
        &["squad: ", "job: job.", "cover point at ", "peek point at "],
    );
}

#[test]
fn no_output_replaces_an_input_or_another_output() {
    let sandbox = Sandbox::with_projects(&["yard"]);
    sandbox.write("floor.obj", FLOOR);
    let inputs =
        || ["yard/scene.yaml", "yard/tree.yaml", "floor.obj"].map(|file| sandbox.read(file));
    let before = inputs();
    for (command, cause) in [
        (
            "run yard/scene.yaml --events yard/scene.yaml",
            "it is an input",
        ),
        (
            "run yard/scene.yaml --record ./yard/../yard/tree.yaml",
            "it is an input",
        ),
        (
            "run yard/scene.yaml --navmesh floor.obj --inputs floor.obj",
            "it is an input",
        ),
        (
            "query yard/tree.yaml --svg yard/tree.yaml",
            "it is an input",
        ),
        (
            "schema yard/tree.yaml --out yard/tree.yaml",
            "it is an input",
        ),
        (
            "run yard/scene.yaml --events both --record ./both",
            "two flags name it",
        ),
        (
            "run yard/scene.yaml --events yard",
            "not a file in a folder",
        ),
        (
            "run yard/scene.yaml --events no/such.jsonl",
            "not a file in a folder",
        ),
    ] {
        sandbox.run(command).assert_fails(1, cause);
    }
    assert_eq!(inputs(), before);
}
