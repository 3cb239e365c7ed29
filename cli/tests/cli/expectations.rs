//! `foeman test`

use crate::sandbox::{Sandbox, assert_says};

const IDLE: &str = "version: 1\nscene: idle\nassets: []";
/// Its expectation holds on some seeds only.
const COIN: &str = "version: 1\nscene: coin\nseconds: 1\nactors: [{ name: a, archetype: a }]\n\
    expect: [happens: { event: log }]\n---\nversion: 1\narchetype: a\ntree: a\n---\n\
    version: 1\ntree: a\nroot: { sequence: [wait: { seconds: 1, deviation: 0.9 }, log: heads] }";

#[test]
fn the_current_folder_is_searched_and_a_scene_without_expectations_is_skipped() {
    let sandbox = Sandbox::with_projects(&["yard"]);
    sandbox.write("yard/idle.yaml", IDLE);
    assert_says(
        &sandbox.run("test --seeds 2").text(),
        &[
            "idle.yaml: it has no expectations",
            "scene.yaml: 2 expectations hold on 2 seeds",
        ],
    );
}

#[test]
fn a_miss_names_a_seed_that_repeats_it_on_any_threads() {
    let sandbox = Sandbox::with(&[("coin.yaml", COIN)]);
    let misses =
        |seed: &u32| sandbox.run(&format!("run coin.yaml --seed {seed}")).status == Some(1);
    let missed: Vec<u32> = (3..13).filter(misses).collect();
    assert!((1..10).contains(&missed.len()), "{missed:?}");
    for threads in [1, 2] {
        let outcome = sandbox.run(&format!(
            "test coin.yaml --seed 3 --seeds 10 --threads {threads}"
        ));
        assert_says(
            &outcome.stdout,
            &["FAILED", &format!("on {} of 10 seeds", missed.len())],
        );
        assert_eq!(outcome.stderr.matches("error: coin.yaml:5:").count(), 1);
        outcome.assert_fails(1, &format!("seed {}, at", missed[0]));
    }
    let lucky = (3..13).find(|seed| !missed.contains(seed)).unwrap();
    assert_says(
        &sandbox
            .run(&format!("test coin.yaml --seed {lucky}"))
            .text(),
        &["1 expectation holds on 1 seed\n"],
    );
}

#[test]
fn a_scene_that_fails_or_does_not_load_hides_no_other() {
    let sandbox = Sandbox::with_projects(&["broken", "blind", "sound"]);
    let place = sandbox.edit("broken/tree.yaml", "patrol:", "patorl:");
    sandbox.edit("blind/guard.yaml", "radius: 10", "radius: 1");
    let outcome = sandbox.run("test broken blind sound --seeds 1");
    let verdicts: Vec<_> = outcome
        .stdout
        .lines()
        .filter_map(|line| line.split(' ').next())
        .collect();
    assert_eq!(verdicts, ["FAILED", "FAILED", "ok"]);
    assert_says(&outcome.stderr, &[&place]);
    outcome.assert_fails(1, "expected that the guard patrols");
}

#[test]
fn testing_nothing_is_no_pass() {
    let sandbox = Sandbox::with_projects(&["yard"]);
    sandbox.write("idle.yaml", IDLE);
    sandbox.write("open.yaml", "version: 1\nscene: [a");
    for (words, status, cause) in [
        ("idle.yaml", 1, "found no scene with expectations"),
        ("yard/tree.yaml", 1, "holds no scene"),
        ("none.yaml", 1, "cannot read"),
        (".", 1, "open.yaml:2:"),
        ("yard --level none.obj", 1, "none.obj"),
        ("yard --seeds 0", 2, "--seeds"),
    ] {
        sandbox
            .run(&format!("test {words}"))
            .assert_fails(status, cause);
    }
}
