//! `foeman check`

use crate::sandbox::{Sandbox, assert_says};

#[test]
fn the_examples_are_sound_without_a_warning() {
    let mut check = Sandbox::with(&[]).command("check examples --strict");
    let output = check
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_says(
        &String::from_utf8_lossy(&output.stdout),
        &["files are sound"],
    );
}

#[test]
fn every_error_in_every_folder_is_reported_once_at_its_place() {
    let sandbox = Sandbox::with_projects(&["one", "two"]);
    // A second scene loads the same files.
    sandbox.write("one/again.yaml", "version: 1\nscene: again");
    let places = [
        sandbox.edit("one/guard.yaml", "radius", "raduis"),
        sandbox.edit("one/tree.yaml", "wait: 2", "wiat: 2"),
        sandbox.edit(
            "one/tree.yaml",
            "last_seen\n        - wiat",
            "last_sene\n        - wiat",
        ),
        sandbox.edit("two/scene.yaml", "guard\n    at", "gaurd\n    at"),
    ];
    let outcome = sandbox.run("check one two ./one/tree.yaml");
    let errors = outcome
        .stderr
        .lines()
        .filter_map(|line| line.split_once(": error: "));
    let mut found: Vec<_> = errors.map(|(place, _)| place.replace('\\', "/")).collect();
    let mut places = places.to_vec();
    found.sort();
    places.sort();
    assert_eq!(found, places, "{}", outcome.stderr);
    assert_eq!(outcome.stdout, "");
    outcome.assert_fails(1, "did you mean `wait`?");
}

#[test]
fn a_file_alone_may_name_what_lies_beside_it() {
    let sandbox = Sandbox::with_projects(&["yard"]);
    assert_eq!(
        sandbox.run("check yard/tree.yaml").text(),
        "1 file is sound\n"
    );
    let place = sandbox.edit("yard/tree.yaml", "guard_senses", "no_senses");
    sandbox.run("check yard/tree.yaml").assert_fails(1, &place);
}

#[test]
fn a_scene_is_held_against_its_level() {
    let sandbox = Sandbox::with_projects(&["yard"]);
    let place = sandbox.edit("yard/scene.yaml", "[22, 0, 3]", "[220, 0, 3]");
    sandbox
        .run("check yard")
        .assert_fails(1, &format!("{place}: error: the level has no ground"));
}

#[test]
fn files_from_windows_give_the_same_run() {
    let sandbox = Sandbox::with_projects(&["yard"]);
    let plain = sandbox.run("run yard/scene.yaml").text();
    for name in ["scene", "tree", "guard", "senses"] {
        let file = format!("yard/{name}.yaml");
        sandbox.write(
            &file,
            format!("\u{FEFF}{}", sandbox.read(&file).replace('\n', "\r\n")),
        );
    }
    assert_eq!(
        sandbox.run("check yard --strict").text(),
        "4 files are sound\n"
    );
    assert_eq!(sandbox.run("run yard/scene.yaml").text(), plain);
}

#[test]
fn what_is_no_asset_is_refused() {
    let sandbox = Sandbox::with(&[
        ("open.yaml", "version: 1\ntree: [a"),
        ("later.yaml", "version: 9\narchetype: a"),
    ]);
    std::fs::create_dir(sandbox.path().join("empty")).unwrap();
    for (path, status, cause) in [
        ("open.yaml", 1, "open.yaml:2:"),
        ("later.yaml", 1, "later.yaml:1:10: error"),
        ("none.yaml", 1, "none.yaml:1:1: error: cannot read"),
        ("empty", 1, "holds no YAML or JSON file"),
        ("", 2, "<PATH>"),
    ] {
        sandbox
            .run(&format!("check {path}"))
            .assert_fails(status, cause);
    }
}
