use crate::rig::*;
use foeman_bt::*;

#[test]
fn a_good_edit_keeps_the_running_task_and_a_broken_one_changes_nothing() {
    let mut rig = Rig::once("[set: n = 4, act: {name: a, ticks: 4}, log: old]");
    rig.ticks(2);
    assert_eq!(
        rig.reload(&file("[set: n = 4, act: {name: a, ticks: 4}, log: new $n]")),
        ""
    );
    assert_eq!(rig.tick(), "");
    let (broken, errors) = load(&file("[act: a, lgo: newer]"), &registry());
    assert!(errors.has_errors() && broken.get("main").is_none());
    assert_eq!(rig.tick(), "a:ok new 4");
}

#[test]
fn a_run_id_and_its_lease_survive_a_reload() {
    let mut rig = Rig::new("selector: [fail, act: a]");
    rig.tick();
    rig.reload(&file("selector: [[fail, idle], act: a, idle]"));
    assert!(rig.stage.held.len() == 1 && rig.wake("a"));
    assert_eq!(rig.tick(), "a:ok");
    assert!(rig.stage.held.is_empty());
}

#[test]
fn only_the_running_node_that_changed_is_restarted() {
    let mut rig = Rig::new("[log: first, parallel: [act: a, act: b]]");
    rig.tick();
    assert_eq!(
        rig.reload(&file("[log: first, parallel: [act: a, act: c]]")),
        "b!"
    );
    assert_eq!(rig.tick(), "c+");
}

#[test]
fn a_change_above_a_running_node_restarts_from_there() {
    for edited in [
        "{when: not b, act: a}",
        "{when: not a, time_limit: 9, act: a}",
        "{when: not a, restart_on_change: n, act: a}",
    ] {
        let mut rig = Rig::new("[log: first, {when: not a, act: a}]");
        rig.tick();
        assert_eq!(
            rig.reload(&file(&format!("[log: first, {edited}]"))),
            "a!",
            "{edited}"
        );
        assert_eq!(rig.tick(), "a+");
    }
}

#[test]
fn a_node_with_an_id_survives_being_moved() {
    for (id, on_reload, next) in [("id: keep, ", "", ""), ("", "a!", "new a+")] {
        let mut rig = Rig::new(&format!("[{{{id}act: a}}]"));
        rig.tick();
        assert_eq!(
            rig.reload(&file(&format!("[log: new, {{{id}name: renamed, act: a}}]"))),
            on_reload
        );
        assert_eq!(rig.tick(), next);
    }
}

#[test]
fn removing_the_running_child_restarts_its_parent() {
    let mut rig = Rig::new("[log: first, act: a]");
    rig.tick();
    assert_eq!(rig.reload(&file("[log: first]")) + &rig.tick(), "a!first");
}

#[test]
fn guards_old_and_new_watch_after_a_reload() {
    let mut rig = Rig::new("selector: [{when: a, act: top}, {id: low, act: low}]");
    rig.set("b", true).tick();
    rig.reload(&file(
        "selector: [{when: a, act: top}, {when: b, act: middle}, {id: low, act: low}]",
    ));
    assert_eq!(rig.tick(), "low! middle+");
    assert_eq!(rig.set("a", true).tick(), "middle! top+");
}

#[test]
fn timers_cooldowns_and_watched_keys_survive_a_reload_that_renumbers_keys() {
    let text = file(
        "parallel: [[wait: 3, log: timer], [wait_until: a, log: key], {retry: forever, do: [{cooldown: 4, log: cool}, fail]}]",
    );
    let mut rig = Rig::from_text(&text);
    rig.tick();
    rig.reload(&text.replace("blackboard: {", "blackboard: {first: int, "));
    assert_eq!(rig.set("a", true).ticks(4), "key||timer|cool");
}

fn keyed(keys: &str) -> String {
    format!("{{version: 1, tree: main, blackboard: {{{keys}}}, root: {{act: a}}}}")
}

#[test]
fn keys_that_kept_their_name_and_type_keep_their_values() {
    let after = keyed(
        "kept: {enum: [r, q]}, lost: {enum: [p], default: p}, retyped: {type: float, default: 9}, n: int",
    );
    for swaps in [false, true] {
        let mut rig = Rig::from_text(&keyed(
            "n: int, retyped: int, kept: {enum: [p, q]}, lost: {enum: [p, q]}, gone: int",
        ));
        rig.set("n", 1)
            .set("retyped", 2)
            .set("kept", "q")
            .set("lost", "q")
            .set("gone", 3)
            .tick();
        let trees = Trees::from_text(&after, &registry(), &()).unwrap();
        let tree = trees.get("main").unwrap();
        if swaps {
            rig.agent.swap(tree, &mut rig.stage, rig.now)
        } else {
            rig.agent.reload(tree, &mut rig.stage, rig.now)
        }
        assert_eq!(
            format!("{:?}", rig.agent.blackboard()),
            r#"{"kept": Name("q"), "lost": Name("p"), "retyped": Float(9.0), "n": Int(1)}"#
        );
        assert_eq!(rig.tick(), if swaps { "a! a+" } else { "" });
    }
}

#[test]
fn an_edited_constant_argument_takes_effect() {
    let text = |value| {
        crate::subtrees::with_subtrees(
            &format!("{{subtree: say, with: {{what: {value}}}}}"),
            &["tree: say, arguments: {what: int}, root: [log: $what, idle]"],
        )
    };
    let mut rig = Rig::from_text(&text(1));
    assert_eq!(rig.tick(), "1");
    rig.reload(&text(2));
    assert_eq!(rig.tick(), "2");
}

#[test]
fn a_stopped_or_finished_tree_stays_so_through_a_reload() {
    let mut rig = Rig::once("log: old");
    rig.tick();
    rig.reload(&file("log: new"));
    assert!(rig.tick().is_empty() && rig.succeeded());
    rig.agent.set_run_once(false);
    assert_eq!(rig.tick(), "new");
    rig.stop();
    assert_eq!(rig.reload(&file("log: newer")) + &rig.tick(), "");
}

const SAVED_TREE: &str = "{cooldown: 9, repeat: 3, sequence: [set: n += 1, wait: 2, log: $n]}";

#[test]
fn a_snapshot_of_the_first_format_can_be_restored() {
    let mut rig = Rig::once(SAVED_TREE);
    rig.ticks(3);
    let snapshot = serde_json::from_str(include_str!("snapshot_1.json")).unwrap();
    rig.agent = TreeState::restore(&Rig::new(SAVED_TREE).agent.tree().clone(), &snapshot).unwrap();
    assert_eq!(rig.ticks(5), "|2||3|");
}

#[test]
fn a_snapshot_that_does_not_fit_is_refused() {
    let rig = Rig::new(SAVED_TREE);
    let restore = |tree, from, to| {
        let text = include_str!("snapshot_1.json").replace(from, to);
        TreeState::restore(tree, &serde_json::from_str(&text).unwrap()).unwrap_err()
    };
    let (tree, other) = (rig.agent.tree(), Rig::new("idle").agent);
    assert!(matches!(
        restore(other.tree(), " ", " "),
        SnapshotError::OtherTree(_)
    ));
    assert_eq!(
        restore(tree, "\"version\":1", "\"version\":2"),
        SnapshotError::Version(2)
    );
    assert_eq!(
        restore(tree, "\"node\":4", "\"node\":400"),
        SnapshotError::Damaged
    );
    assert_eq!(
        restore(tree, "\"cells\":[", "\"cells\":[0,"),
        SnapshotError::Damaged
    );
}

/// Saves hold the fingerprint, and the first release gave this one.
#[test]
fn the_fingerprint_of_a_tree_with_every_type_of_key_never_changes() {
    let text = r#"
version: 1
enum: mood
values: [calm, angry]
---
version: 1
tree: leaf
arguments: { to: point, word: name, far: float }
root: { log: $to $word $far }
---
version: 1
tree: main
blackboard:
  a: { type: bool, default: true, shared: true }
  b: { type: int, default: -3 }
  c: { type: float, default: 0.00001 }
  d: { type: float, default: 3e20 }
  e: { type: float, default: -0.25 }
  f: { type: name, default: "it's \"ü\"\tกิ" }
  g: { enum: mood, default: angry }
  h: { enum: [one, two] }
  i: { type: point, default: [1, 0, 2.5] }
  j: actor
  k: place
  l: { type: tag, default: state.busy }
  m: { type: route, default: { points: [[0, 0, 1], [2, 0, 3]], mode: back_and_forth, spline: true } }
  n: { type: route, default: [[0, 0, 1]] }
  o: { type: points, default: [[1, 2, 3]] }
  p: actors
  q: any
root: { subtree: leaf, with: { to: [4, 5, 6], word: hello, far: 100 } }
"#;
    assert_eq!(
        Rig::from_text(text).agent.tree().fingerprint(),
        12313458711484715434
    );
}
