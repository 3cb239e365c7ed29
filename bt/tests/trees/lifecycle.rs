//! Every start has one end.

use crate::rig::*;
use foeman_bt::*;
use std::panic::{AssertUnwindSafe, catch_unwind};

#[test]
fn a_guard_that_turns_false_aborts_once_before_the_sibling_starts() {
    let mut rig = Rig::new("selector: [{when: not a, act: move}, act: other]");
    assert_eq!(rig.ticks(2), "move+|");
    assert_eq!(rig.set("a", true).ticks(2), "move! other+|");
}

#[test]
fn a_sequence_of_slow_and_instant_tasks_finishes_each_and_aborts_none() {
    let mut rig =
        Rig::once("[act: {name: a, ticks: 4}, act: {name: b, ticks: 1}, act: {name: c, ticks: 3}]");
    assert_eq!(rig.ticks(7), "a+|||a:ok b+ b:ok c+||c:ok|");
}

#[test]
fn every_decorator_passes_an_abort_on_exactly_once() {
    let written = [
        "optional: true",
        "succeed_if: b",
        "skip_unless: not b",
        "chance: 1",
        "cooldown: 1",
        "max_runs: 3",
        "once: true",
        "hold_key: foe",
        "on_start: n = 1",
        "on_end: n = 1",
        "on_success: n = 1",
        "on_failure: n = 1",
        "on_abort: n = 1",
        "force_success: true",
        "force_failure: true",
        "delay: 1",
        "time_limit: 9",
        "repeat: 2",
        "while: not b",
        "until: failure",
        "retry: 2",
        "invert: true",
        "if: not b",
        "when: not b",
        "restart_on_change: x",
        "services: [set: n = 1]",
    ];
    for node in registry()
        .descriptions()
        .iter()
        .filter(|node| node.category() == Category::Decorator)
    {
        let key = format!("{}:", node.description().name());
        assert!(
            written.iter().any(|written| written.starts_with(&key)),
            "{key} is not covered"
        );
    }
    for decorator in written {
        let mut rig = Rig::new(&format!(
            "selector: [{{when: a, act: top}}, {{{decorator}, sequence: [act: leaf]}}]"
        ));
        assert_eq!(rig.ticks(3).replace('|', ""), "leaf+", "{decorator}");
        assert_eq!(rig.set("a", true).ticks(2), "leaf! top+|", "{decorator}");
    }
}

#[test]
fn a_sequence_can_be_pre_empted_on_every_tick() {
    for ticks in 0..12 {
        let mut rig = Rig::new(
            "selector: [{when: a, act: top}, [act: {name: p, ticks: 2}, act: {name: q, ticks: 1}, act: {name: r, ticks: 3}]]",
        );
        let log = rig.ticks(ticks) + &rig.set("a", true).tick();
        assert!(log.ends_with("top+"), "{log}");
        assert_eq!(
            log.matches('+').count(),
            log.matches([':', '!']).count() + 1,
            "{log}"
        );
    }
}

#[test]
fn aborts_run_innermost_first() {
    let mut rig = Rig::new("{time_limit: 9, parallel: [[act: a], act: b]}");
    rig.agent.set_tracing(true);
    rig.tick();
    rig.stage.traces.clear();
    rig.stop();
    let order: Vec<_> = rig
        .stage
        .traces
        .iter()
        .map(|(node, ..)| node.index())
        .collect();
    assert_eq!(order, [4, 3, 2, 1, 0]);
}

#[test]
fn stopping_ends_everything_and_releases_what_it_held() {
    let mut rig = Rig::new("parallel: [act: a, act: {name: b, linger: 5}]");
    rig.tick();
    assert_eq!(rig.stage.held.len(), 2);
    assert_eq!(rig.stop(), "b! a!");
    assert!(rig.stage.held.is_empty() && !rig.agent.deliver(Message::new("late")));
    assert_eq!((rig.stop(), rig.ticks(2)), (String::new(), "|".into()));
}

#[test]
fn the_tree_waits_for_a_slow_abort() {
    let mut rig =
        Rig::new("selector: [{when: a, act: flee}, act: {name: swing, ticks: 4, linger: 10}]");
    rig.tick();
    assert_eq!(rig.set("a", true).ticks(3), "||swing! flee+");
}

#[test]
fn a_slow_abort_is_cut_off_at_its_limit() {
    let mut rig =
        Rig::new("selector: [{when: not a, act: {name: swing, ticks: 99, linger: 2}}, act: next]");
    rig.tick();
    assert_eq!(rig.set("a", true).ticks(3), "||swing! next+");
}

#[test]
fn the_branch_that_follows_a_slow_abort_is_chosen_when_it_is_over() {
    let mut rig = Rig::new(
        "selector: [{when: a, act: first}, {when: b, act: second}, act: {name: swing, ticks: 4, linger: 9}]",
    );
    rig.tick();
    rig.set("b", true).tick();
    assert_eq!(rig.set("a", true).ticks(2), "|swing! first+");
}

#[test]
fn a_restart_waits_for_the_slow_abort_of_the_same_node() {
    let mut rig =
        Rig::new("{restart_on_change: n, sequence: [act: {name: swing, ticks: 3, linger: 9}]}");
    rig.tick();
    assert_eq!(rig.set("n", 1).ticks(2), "|swing! swing+");
}

#[test]
fn a_guard_that_turns_true_again_during_its_slow_abort_gets_its_branch_back() {
    let mut rig =
        Rig::new("selector: [{when: not a, act: {name: swing, ticks: 4, linger: 9}}, act: next]");
    rig.tick();
    rig.set("a", true).tick();
    assert_eq!(rig.set("a", false).ticks(2), "|swing! swing+");
}

#[test]
fn an_agent_can_be_used_again_after_a_node_panics() {
    let mut registry = registry();
    let bomb = |cx: &mut Tick<Game>| {
        if cx.host.danger > 0.0 {
            panic!("boom")
        } else {
            Status::Running
        }
    };
    registry
        .add("game.bomb", NodeType::task_fn("Panics.", bomb))
        .unwrap();
    let mut rig = Rig::with(
        &file("{repeat: 2, parallel: [act: a, game.bomb]}"),
        &registry,
    );
    rig.stage.danger = 1.0;
    assert!(catch_unwind(AssertUnwindSafe(|| rig.tick())).is_err());
    rig.agent.abandon(&mut rig.stage);
    assert!(rig.stage.held.is_empty());
    rig.stage = Stage::default();
    rig.agent.restart(&mut rig.stage, rig.now);
    assert_eq!(rig.ticks(2), "a+|");
}

#[test]
fn a_reset_returns_keys_and_memories_to_how_they_began() {
    let mut rig = Rig::new("{max_runs: 1, sequence: [set: n += 5, act: a]}");
    rig.tick();
    rig.agent.reset(&mut rig.stage, rig.now);
    assert_eq!(rig.get("n"), Value::Int(0));
    assert_eq!(rig.tick(), "a! a+");
}
