//! The example files of each release, unchanged, given to today's program.

use crate::sandbox::{Outcome, Sandbox, assert_says};
use std::fs;
use std::path::Path;

/// Runs a command in the copy of each release.
fn in_each_release(arguments: &str) -> Vec<Outcome> {
    let copies = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/released/copies");
    let outcomes: Vec<_> = fs::read_dir(copies)
        .unwrap()
        .map(|release| {
            let mut command = Sandbox::with(&[]).command(arguments);
            command.current_dir(release.unwrap().path());
            Outcome::of(command)
        })
        .collect();
    assert!(!outcomes.is_empty());
    outcomes
}

/// Warnings are allowed, since a later release may advise against what it still accepts.
#[test]
fn every_released_file_loads() {
    for outcome in in_each_release("check examples cli/template combat/examples") {
        assert_says(&outcome.text(), &["files are sound"]);
    }
}

#[test]
fn every_released_scene_meets_its_expectations() {
    for outcome in in_each_release("test examples cli/template --seeds 1") {
        let report = outcome.text();
        let passed = report.lines().filter(|line| line.starts_with("ok "));
        assert!(
            passed.count() >= 7 && !report.contains("skipped"),
            "{report}"
        );
    }
}

#[test]
fn every_released_query_picks_a_point_on_the_released_level() {
    for (query, context) in [
        ("flank", "attack_target"),
        ("flee", "threats"),
        ("search", "last_seen"),
        ("strafe", "attack_target"),
        ("take_cover", "threats"),
        ("vantage", "target"),
    ] {
        for outcome in in_each_release(&format!(
            "query examples/queries/{query}.yaml --level examples/levels/courtyard.yaml \
             --at 2,0,2 --set {context}=6,0,4 --json"
        )) {
            let answer = outcome.json();
            assert_eq!(answer["picked"].as_array().unwrap().len(), 1, "{query}");
        }
    }
}
