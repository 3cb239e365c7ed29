//! `run --watch`, with files that are edited while it plays.

use crate::sandbox::Sandbox;
use std::io::{BufRead, BufReader, pipe};
use std::process::Child;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

struct Watching {
    child: Child,
    lines: Receiver<String>,
}

impl Watching {
    fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        let ((output, input), (sender, lines)) = (pipe().unwrap(), channel());
        let child = sandbox
            .command(arguments)
            .stderr(input.try_clone().unwrap())
            .stdout(input)
            .spawn()
            .unwrap();
        std::thread::spawn(move || {
            BufReader::new(output)
                .lines()
                .try_for_each(|line| sender.send(line.unwrap()))
        });
        Self { child, lines }
    }

    /// All that it prints, up to and with the line that holds `wanted`.
    #[track_caller]
    fn until(&self, wanted: &str) -> String {
        let (mut printed, deadline) = (String::new(), Instant::now() + PATIENCE);
        while !printed.contains(wanted) {
            let left = deadline.checked_duration_since(Instant::now());
            let line = left.and_then(|left| self.lines.recv_timeout(left).ok());
            printed += &(line.unwrap_or_else(|| panic!("no `{wanted}` in:\n{printed}")) + "\n");
        }
        printed
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

fn scene(seconds: u32, actor: &str) -> String {
    format!(
        "{{version: 1, scene: s, seconds: {seconds}, actors: [{{name: {actor}, archetype: crier, at: [0, 0, 0]}}]}}"
    )
}

fn crier(cry: &str) -> String {
    format!(
        "{{version: 1, archetype: crier, tree: crier}}\n---\n\
         {{version: 1, tree: crier, blackboard: {{n: {{type: int, default: 0}}}},\n\
         root: [set: n += 1, log: began $n, {{repeat: forever, sequence: [{cry}, wait: 0.2]}}]}}"
    )
}

#[test]
fn a_good_edit_is_taken_up_in_mid_run_and_a_broken_one_changes_nothing() {
    let sandbox = Sandbox::with(&[
        ("scene.yaml", &scene(9999, "tom")),
        ("crier.yaml", &crier("log: oyez")),
    ]);
    let run = Watching::start(&sandbox, "run scene.yaml --watch");
    assert!(run.until("tom: oyez").contains("began 1"));

    sandbox.write("crier.yaml", crier("log: hark $n"));
    let printed = run.until("tom: hark 1");
    assert!(
        printed.contains("-- reloaded") && !printed.contains("began"),
        "{printed}"
    );

    sandbox.write("crier.yaml", crier("subtree: song"));
    assert!(run.until("nothing has changed").contains("crier.yaml:4:"));
    assert!(!run.until("tom: hark 1").contains("began"));

    sandbox.write("song.yaml", "{version: 1, tree: song, root: {log: tra-la}}");
    assert!(!run.until("tom: tra-la").contains("began"));

    sandbox.write(
        "crier.yaml",
        crier("log: oyez").replace("wait: 0.2", "wait: 0.3"),
    );
    run.until("the branch `wait: 0.2` was aborted (agents: 1)");

    sandbox.write("scene.yaml", scene(9999, "ann"));
    assert!(run.until("ann: began 1").contains("playing from the start"));
}

#[test]
fn a_scene_that_is_over_plays_again_after_an_edit() {
    let sandbox = Sandbox::with(&[
        ("scene.yaml", &scene(1, "tom")),
        ("crier.yaml", &crier("log: oyez")),
    ]);
    let run = Watching::start(&sandbox, "run scene.yaml --watch --speed 100");
    run.until("waiting for an edit");
    sandbox.write("crier.yaml", crier("log: hark $n"));
    assert!(run.until("waiting for an edit").contains("tom: hark 1"));
}

#[test]
fn with_seconds_it_ends_and_gives_the_events_of_a_plain_run() {
    let sandbox = Sandbox::with(&[
        ("scene.yaml", &scene(9999, "tom")),
        ("crier.yaml", &crier("log: oyez")),
    ]);
    sandbox
        .run("run scene.yaml --seconds 2 --events plain.jsonl")
        .text();
    sandbox
        .run("run scene.yaml --seconds 2 --events watched.jsonl --watch --speed 100")
        .text();
    assert_eq!(sandbox.read("watched.jsonl"), sandbox.read("plain.jsonl"));
    sandbox
        .run("run scene.yaml --watch --speed 0")
        .assert_fails(2, "from 0.01 to 1000");
    sandbox
        .run("run none.yaml --watch")
        .assert_fails(1, "none.yaml");
}
