//! Every file that a command writes takes the old one's place in one step.

use crate::query::{FLOOR, WALK};
use crate::sandbox::Sandbox;
use std::fs;

const TREE: &str = r#"{"Sequence": [{"Action": "Sit"}, {"Wait": 1.0}]}"#;

/// Commands, and a file that each writes.
const WRITERS: [(&str, &str); 10] = [
    ("bake floor.obj --navmesh-out out", "out"),
    ("bake floor.obj --out out", "out"),
    ("schema --out out", "out"),
    ("run game/scene.yaml --seconds 9 --events out", "out"),
    ("run game/scene.yaml --seconds 1 --inputs out", "out"),
    ("run game/scene.yaml --seconds 1 --record out", "out"),
    ("view run.rec --out out", "out"),
    (
        "query walk.yaml --navmesh floor.obj --at 0,0,0 --set target=9,0,0 --svg out",
        "out",
    ),
    (
        "bench game/scene.yaml --rounds 5 --save-baseline out",
        "out",
    ),
    ("import dog.json --out . --force", "dog.yaml"),
];

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::with(&[
        ("floor.obj", FLOOR),
        ("walk.yaml", WALK),
        ("dog.json", TREE),
    ]);
    sandbox.run("new game").text();
    sandbox
        .run("run game/scene.yaml --seconds 1 --record run.rec")
        .text();
    sandbox
}

#[test]
fn whoever_has_the_old_file_open_keeps_all_of_it() {
    let sandbox = sandbox();
    for (arguments, file) in WRITERS {
        sandbox.write(file, "old");
        let old = fs::File::open(sandbox.path().join(file)).unwrap();
        sandbox.run(arguments).text();
        assert_eq!(std::io::read_to_string(old).unwrap(), "old", "{arguments}");
        assert!(
            fs::read(sandbox.path().join(file)).unwrap().len() > 3,
            "{arguments}"
        );
    }
}

#[test]
fn a_write_that_fails_leaves_the_old_file_and_nothing_else() {
    let sandbox = sandbox();
    let count_files = || fs::read_dir(sandbox.path()).unwrap().count();
    for (arguments, file) in WRITERS {
        sandbox.write(file, "old");
        let before = count_files();
        // As on a full disk.
        sandbox
            .run_under("trap '' XFSZ; ulimit -f 0", arguments)
            .assert_fails(1, "cannot write");
        assert_eq!(
            (sandbox.read(file).as_str(), count_files()),
            ("old", before),
            "{arguments}"
        );
    }
}
