//! Why branches are not running in the shipped scenes. Small trees are in `tests/inspector/causes.rs`.

use crate::sandbox::{Sandbox, assert_says};
use foeman::record::format::{CauseKind, Fact, Frame, Reader};
use foeman::record::why::{Moment, why_not};
use std::fs::{self, File};

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples");

/// With the first seconds of a scene in `run.rec`.
fn recorded(scene: &str, seconds: u32) -> Sandbox {
    let sandbox = Sandbox::with(&[]);
    let flags = ["--seconds", &seconds.to_string(), "--record", "run.rec"];
    crate::run::events(&sandbox, &format!("{scene}/scene.yaml"), &flags);
    sandbox
}

fn frames(sandbox: &Sandbox) -> Vec<Frame> {
    let file = File::open(sandbox.path().join("run.rec")).unwrap();
    Reader::open(file).unwrap().1.collect()
}

#[test]
fn a_raider_is_held_back_by_its_cooldown_and_not_by_its_role() {
    let siege = recorded("siege", 8);
    let why = |flags: &str| siege.run(&format!("why run.rec --agent raider_2 {flags}"));
    let cooldown = "`cooldown: {seconds: 1.5, deviation: 0.5}` (raider.yaml:38)";
    let held = format!(
        "attack (raider.yaml:37) is not running at 7.60 s:
  {cooldown} holds it back, with 0.14 s left
  6.40 s  `token: token.attack` (raider.yaml:39) was denied `token.attack`: \
owner = squire, budget = 2, holders = [raider_4, raider_10]
"
    );
    for branch in ["attack", "36", "38", "raider.yaml:41"] {
        assert_eq!(why(&format!("--at 7.6 --not {branch}")).text(), held);
    }
    assert_says(
        &why("--at 7.6").text(),
        &[
            "holds it back, with 0.14 s left",
            "Cooldowns\n  attack at raider.yaml:38 (branch): 0.14 s left of 1.34 s",
            "was false: distance(self, attack_target) = 2.679, attack_target = squire",
        ],
    );
    assert_says(
        &why("--at 7.7 --tree").text(),
        &[
            "has_role('role.flanker')  (raider.yaml:37, passed at 7.70 s)",
            &format!("7.70 s  {cooldown} was cooling down, with 0.04 s left"),
        ],
    );
    assert_says(
        &why("--at 7.6 --not circle").text(),
        &["is running at 7.60 s"],
    );
    why("--not atack").assert_fails(1, "did you mean `attack`?");
    why("--not 900").assert_fails(1, "has no branch `900`");
}

#[test]
fn a_recording_of_version_1_says_that_it_has_no_causes() {
    let sandbox = Sandbox::with(&[]);
    sandbox.write(
        "yard.rec",
        include_bytes!("../../../tests/inspector/data/yard-v1.rec"),
    );
    let why = "why yard.rec --agent guard --at 1.8";
    assert_says(&sandbox.run(why).text(), &["version 1 does not say"]);
    let asked = sandbox.run(&format!("{why} --not <b>doze</b>"));
    asked.assert_fails(1, "version 1 does not say");
}

/// Counts the branches that are not running, and those of them for which no more is said than
/// that a node failed.
fn check(moment: &Moment, counts: &mut [u32; 2]) {
    let Some((branch, tree)) = moment.tree() else {
        return;
    };
    for (node, cause) in moment.causes.as_ref().unwrap() {
        assert!(!branch.running.contains(node), "{cause:?}");
        assert!(
            cause.kind != CauseKind::Unknown && Some(cause.time) <= moment.time,
            "{cause:?}"
        );
        assert!(
            !cause.text.ends_with("is running") || branch.running.contains(&cause.by),
            "{cause:?}"
        );
    }
    let mut lines: Vec<_> = tree
        .nodes
        .iter()
        .filter(|node| !node.is_inline)
        .map(|node| node.line())
        .collect();
    lines.sort_unstable();
    lines.dedup();
    for line in lines {
        let answer = why_not(moment, line).unwrap();
        counts[0] += answer.matches(" is not running at ").count() as u32;
        let is_bare = |line: &&str| line.ends_with(") failed") || line.ends_with(") refused");
        counts[1] += answer.lines().filter(is_bare).count() as u32;
    }
}

#[test]
fn in_every_shipped_scene_each_branch_that_is_not_running_has_a_cause() {
    let mut counts = [0; 2];
    for entry in fs::read_dir(EXAMPLES).unwrap().map(Result::unwrap) {
        if !entry.path().join("scene.yaml").exists() {
            continue;
        }
        let scene = entry.file_name().into_string().unwrap();
        let frames = frames(&recorded(&scene, if scene == "horde" { 2 } else { 30 }));
        let facts = frames[0].facts.iter();
        let agents = facts.filter(|(_, fact)| matches!(fact, Fact::Branch(_)));
        for &(agent, _) in agents.take(8) {
            let mut moment = Moment::default();
            for (tick, frame) in frames.iter().enumerate() {
                let own = frame.facts.iter().filter(|(who, _)| *who == agent);
                let frame = Frame {
                    time: frame.time,
                    trees: frame.trees.clone(),
                    facts: own.cloned().collect(),
                    ..Frame::default()
                };
                moment.add(frame, |who| who == agent);
                if tick % 17 == 0 {
                    check(&moment, &mut counts);
                }
            }
        }
    }
    let [asked, bare] = counts;
    println!("{asked} branches had a cause, of which {bare} only named the node that failed");
    assert!(asked > 10_000 && bare * 100 < asked, "{bare} of {asked}");
}

#[test]
fn the_boss_is_in_its_first_phase_until_it_is_hurt() {
    let boss = recorded("boss", 30);
    for (at, state) in [(1, "state: first phase"), (30, "state: second phase")] {
        assert_says(
            &boss
                .run(&format!("why run.rec --agent ogre --at {at}"))
                .text(),
            &[state],
        );
    }
}

#[test]
fn a_groups_pool_names_its_group_and_is_no_pool_of_a_target() {
    let squad = frames(&recorded("squad", 30));
    let (mut of_targets, mut notes) = (Vec::new(), Vec::new());
    for (_, fact) in squad.into_iter().flat_map(|frame| frame.facts) {
        match fact {
            Fact::Pools(pools) => of_targets.extend(pools.into_iter().map(|pool| pool.tag)),
            Fact::Tactics(tactics) => notes.extend(tactics.notes),
            _ => {}
        }
    }
    notes.retain(|(subject, _)| subject == "shared token");
    assert!(!notes.is_empty());
    for (_, note) in notes {
        let (tag, _) = note.split_once(" of ").unwrap();
        assert!(of_targets.iter().all(|other| other != tag), "{note}");
    }
}
