use crate::sandbox::Sandbox;

const DOOR: &str = r#"<root BTCPP_format="4">
  <BehaviorTree ID="Door">
    <Sequence colour="red"><OpenDoor force="2"/></Sequence>
  </BehaviorTree>
</root>"#;

#[test]
fn import_writes_the_files_and_says_what_it_left_out() {
    let sandbox = Sandbox::with(&[("door.xml", DOOR)]);
    let outcome = sandbox.run("import door.xml --out ai/doors --prefix robot");
    assert!(
        outcome
            .stderr
            .starts_with("door.xml:3:23: warning: `Sequence` has no port `colour`")
    );
    assert!(
        outcome
            .text()
            .ends_with("robot.nodes.yaml\nthe main tree is `door`\n")
    );
    assert!(
        sandbox
            .read("ai/doors/door.yaml")
            .contains("- robot.open_door: { force: 2 }")
    );
}

#[test]
fn importing_again_replaces_only_what_the_same_source_wrote() {
    let sandbox = Sandbox::with(&[("door.xml", DOOR)]);
    sandbox.run("import door.xml --out ai").text();
    sandbox.write("door.xml", DOOR.replace('2', "3"));
    sandbox.run("import door.xml --out ai").text();
    assert!(sandbox.read("ai/door.yaml").contains("force: 3"));

    sandbox.write("ai/game.nodes.yaml", "mine");
    sandbox.write("door.xml", DOOR);
    sandbox
        .run("import door.xml --out ai")
        .assert_fails(1, "nothing was written");
    assert!(sandbox.read("ai/door.yaml").contains("force: 3"));

    sandbox.write("door.xml", DOOR.replace("\"Door", "\"Gate"));
    let forced = sandbox.run("import door.xml --out ai --force");
    assert!(
        forced
            .stderr
            .contains("door.yaml is left from an earlier import")
    );
    assert!(
        sandbox
            .read("ai/game.nodes.yaml")
            .contains("game.open_door")
    );
}

#[test]
fn a_source_that_cannot_be_imported_gives_its_place() {
    let sandbox = Sandbox::with(&[("bad.json", "{\"Sequence\": [\n{\"Wiat\": 1}]}")]);
    sandbox
        .run("import bad.json --out ai")
        .assert_fails(1, "bad.json:2:2: error: unknown bonsai-bt behavior `Wiat`");
    sandbox
        .run("import none.xml --out ai")
        .assert_fails(1, "none.xml");
    sandbox.run("import bad.json").assert_fails(2, "--out");
}
