//! `foeman replay`

use crate::sandbox::Sandbox;

fn logged() -> Sandbox {
    let sandbox = Sandbox::with_projects(&["yard"]);
    sandbox
        .run("run yard/scene.yaml --seconds 12 --inputs yard.log --events events.jsonl --threads 1")
        .text();
    sandbox
}

#[test]
fn a_log_plays_back_on_any_threads_without_its_files() {
    let sandbox = logged();
    std::fs::remove_dir_all(sandbox.path().join("yard")).unwrap();
    for threads in [1, 2] {
        assert_eq!(
            sandbox
                .run(&format!("replay yard.log --threads {threads}"))
                .text(),
            "360 ticks played back the same\n"
        );
    }
}

#[test]
fn edited_assets_differ_at_the_tick_in_which_the_edit_first_matters() {
    let sandbox = logged();
    let replay = "replay yard.log --assets yard/guard.yaml --assets yard/tree.yaml --assets yard/senses.yaml";
    sandbox.run(replay).text();
    let events = sandbox.read("events.jsonl");
    let sighting = events.lines().find(|line| line.contains("\"sensed\""));
    let sighting: serde_json::Value = serde_json::from_str(sighting.unwrap()).unwrap();
    sandbox.edit("yard/guard.yaml", "radius: 10", "radius: 1");
    let time = sighting["time"].as_f64().unwrap();
    sandbox
        .run(replay)
        .assert_fails(1, &format!("at {time:.2} s, is the first that differs"));
    let place = sandbox.edit("yard/guard.yaml", "radius", "raduis");
    sandbox.run(replay).assert_fails(1, &place);
}

#[test]
fn a_log_of_the_first_release_plays_to_its_end() {
    let sandbox = Sandbox::with_projects(&[]);
    sandbox.write(
        "old.log",
        include_bytes!("../../../tests/world/samples/v1.inputs"),
    );
    assert!(
        sandbox
            .run("replay old.log")
            .text()
            .starts_with("6 ticks played back")
    );
}

#[test]
fn what_holds_no_tick_is_refused() {
    let sandbox = logged();
    let log = std::fs::read(sandbox.path().join("yard.log")).unwrap();
    for length in [0, 5, 40, log.len() - 20] {
        sandbox.write("cut.log", &log[..length]);
        sandbox
            .run("replay cut.log")
            .assert_fails(1, "error: cut.log: ");
    }
    sandbox
        .run("replay events.jsonl")
        .assert_fails(1, "not an input log");
    sandbox.run("replay none.log").assert_fails(1, "none.log");
    sandbox.run("replay").assert_fails(2, "<LOG>");
}
