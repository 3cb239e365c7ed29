//! `why`, `view`, `query --svg` and `run --record`. The pages are tested in `cli/inspector/tests`.

use crate::sandbox::{Sandbox, assert_says};

/// Its story is in `tests/inspector/yard.rs`.
const YARD: &[u8] = include_bytes!("../../../tests/inspector/data/yard-v1.rec");

fn yard() -> Sandbox {
    let sandbox = Sandbox::with(&[]);
    sandbox.write("yard.rec", YARD);
    sandbox
}

#[test]
fn why_tells_the_branch_the_abort_the_scores_and_the_query() {
    let text = yard().run("why yard.rec --agent guard --at 1.8").text();
    assert_says(
        &text,
        &[
            "guard at 1.80 s",
            "state: fighting",
            "token.attack on </script><img src=x>: 1 free of 2, held by guard",
            ">     action  (",
            "1.50 s  <b>doze</b>\n    `when: state == 'fighting'` turned true: `state` went from calm to fighting",
            "* state = fighting  (was calm until 1.50 s)",
            "chose lunge from sword",
            "ahead: 15 of 25 points passed, 1 picked",
            "picked (2.00, 0.20, 0.00) with score 0.600",
        ],
    );
}

#[test]
fn why_tells_why_it_did_and_did_not_react() {
    let text = yard().run("why yard.rec --agent guard --at 0:03.7").text();
    assert_says(
        &text,
        &[
            "health: 70 of 100",
            "started parry",
            "parry (reaction): ",
            "tops the table",
            "hit a blow to the head",
        ],
    );
    let (_, second_swing) = text
        .split_once("3.50 s  stimulus.attack_telegraphed")
        .unwrap();
    assert!(
        second_swing
            .lines()
            .take(4)
            .any(|line| line.contains("cool")),
        "{second_swing}"
    );
}

#[test]
fn why_finds_the_second_of_a_name_and_refuses_what_is_not_there() {
    let yard = yard();
    assert_says(
        &yard.run("why yard.rec --agent guard#2").text(),
        &["(-10.00, 0.00, 0.00)", "removed at 4.00 s"],
    );
    assert_says(
        &yard.run("why yard.rec --agent guard --at 0 --tree").text(),
        &["guard at 0.00 s", "move_to"],
    );
    yard.run("why yard.rec --agent gaurd --at 1")
        .assert_fails(1, "did you mean `guard`?");
    yard.run("why yard.rec --agent guard --at 7")
        .assert_fails(1, "it runs from 0.00 s to 6.00 s");
    yard.run("why yard.rec --agent guard --at soon")
        .assert_fails(2, "expected seconds");
}

#[test]
fn a_cut_recording_opens_with_a_warning_and_other_files_are_refused() {
    let yard = yard();
    yard.write("cut.rec", &YARD[..YARD.len() * 2 / 3]);
    for command in ["view cut.rec", "why cut.rec --agent guard"] {
        yard.run(command)
            .assert_fails(0, "warning: cut.rec: the recording is cut off after");
    }
    yard.write("later.rec", [&YARD[..8], &[9], &YARD[9..]].concat());
    yard.run("view later.rec").assert_fails(1, "version 9");
    yard.write("text.rec", "version: 1");
    yard.run("view text.rec")
        .assert_fails(1, "not a Foeman recording");
    yard.run("view none.rec")
        .assert_fails(1, "cannot read none.rec");
    yard.run("view yard.rec --out yard.rec")
        .assert_fails(1, "it is an input");
}

#[test]
fn view_writes_a_part_and_no_name_as_markup() {
    let yard = yard();
    assert_says(
        &yard
            .run("view yard.rec --out end.html --from 4.5 --to 5")
            .text(),
        &["2 actors from 4.50 s to 5.00 s"],
    );
    assert!(!yard.read("end.html").contains("<img"));
    yard.run("view yard.rec --from 9")
        .assert_fails(1, "has no tick");
}

#[test]
fn a_query_is_drawn_with_a_mark_for_each_point() {
    let query = "version: 1\nquery: near\ngenerate: { grid: { around: self, half_size: 2, spacing: 1 } }\n\
                 tests: [{ distance: { to: target }, keep: { max: 6.5 } }]\nproject: false";
    let sandbox = Sandbox::with(&[("near.yaml", query)]);
    let command = "query near.yaml --at 0,0,0 --set target=6,0,0 --json";
    assert_eq!(
        sandbox.run(&format!("{command} --svg near.svg")).json(),
        sandbox.run(command).json()
    );
    let svg = sandbox.read("near.svg");
    assert_eq!(svg.matches("class=\"passed\"").count(), 15);
    assert_says(
        &svg,
        &[
            "15 of 25 points passed",
            "distance:4 dropped 10",
            ">target<",
        ],
    );
}

#[test]
fn a_recorded_run_has_the_same_events_and_the_same_bytes_on_any_threads() {
    let sandbox = Sandbox::with(&[]);
    let run = format!(
        "run {}/../examples/siege/scene.yaml --seconds 8",
        env!("CARGO_MANIFEST_DIR")
    );
    for flags in [
        "--events plain.jsonl",
        "--events recorded.jsonl --record one.rec --threads 1",
        "--record three.rec --threads 3 --inputs three.log",
    ] {
        sandbox.run(&format!("{run} {flags}")).text();
    }
    assert!(sandbox.read("plain.jsonl") == sandbox.read("recorded.jsonl"));
    sandbox.run("replay three.log").text();
    for name in ["one", "three"] {
        let outcome = sandbox.run(&format!("view {name}.rec"));
        assert_eq!(outcome.stderr, "");
        assert_says(&outcome.text(), &["from 0.00 s to 8.00 s"]);
    }
    assert!(sandbox.read("one.html") == sandbox.read("three.html"));
    sandbox
        .run(&format!("{run} --record no/such.rec"))
        .assert_fails(1, "cannot write no/such.rec");
}

#[test]
fn why_tells_each_of_three_rivals_the_point_that_it_got() {
    let sandbox = Sandbox::with(&[("rivals.yaml", include_str!("../data/rivals.yaml"))]);
    sandbox.run("run rivals.yaml --record rivals.rec").text();
    for (agent, outcome, point) in [
        ("rival_1", "passed, 1 picked", "(0.00, 0.00, 0.00)"),
        (
            "rival_2",
            "1 claimed by others, 1 picked",
            "(1.00, 0.00, 0.00)",
        ),
        (
            "rival_3",
            "2 claimed by others, 1 picked",
            "(0.00, 0.00, 1.00)",
        ),
    ] {
        assert_says(
            &sandbox
                .run(&format!("why rivals.rec --agent {agent}"))
                .text(),
            &[
                outcome,
                &format!("picked {point}"),
                &format!("spot = {point}"),
            ],
        );
    }
}

#[test]
fn only_the_named_agents_minds_are_recorded() {
    let sandbox = Sandbox::with(&[]);
    crate::run::events(
        &sandbox,
        "siege/scene.yaml",
        &[
            "--seconds",
            "2",
            "--record",
            "one.rec",
            "--record-agent",
            "raider_2",
        ],
    );
    let has_tree = |agent| {
        sandbox
            .run(&format!("why one.rec --agent {agent}"))
            .text()
            .contains("Running in the tree")
    };
    assert_eq!(["raider_2", "raider_3"].map(has_tree), [true, false]);
}

#[test]
fn in_a_tree_without_names_the_first_enum_is_the_state() {
    let sandbox = Sandbox::with_projects(&["yard"]);
    let why = || {
        sandbox
            .run("run yard/scene.yaml --seconds 1 --record yard.rec")
            .text();
        sandbox.run("why yard.rec --agent guard").text()
    };
    assert_says(&why(), &["state: calm"]);
    sandbox.edit(
        "yard/tree.yaml",
        "- sequence:",
        "- name: beat\n      sequence:",
    );
    assert_says(&why(), &["state: beat"]);
}
