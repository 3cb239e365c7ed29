//! Ticks, time and waking.

use crate::rig::*;
use foeman_bt::*;
use foeman_core::{GameTime, Rng, Seconds};
use std::sync::Arc;

#[test]
fn agents_share_a_tree_but_no_values_or_timers() {
    fn crosses_threads<T: Send + Sync + Clone>(_: &T) {}
    let mut rig = Rig::new("{cooldown: 5, sequence: [set: n += 1, wait: 2]}");
    let mut other = TreeState::new(rig.agent.tree(), Rng::new(1));
    crosses_threads(&other);
    assert!(Arc::ptr_eq(other.tree(), rig.agent.tree()));
    rig.ticks(4);
    assert_eq!(other.blackboard().get("n"), Some(&Value::Int(0)));
    other.tick(&mut rig.stage, rig.now);
    assert_eq!(other.blackboard().get("n"), Some(&Value::Int(1)));
    assert!(rig.failed() && other.result().is_none());
}

#[test]
fn instant_nodes_chain_within_one_tick() {
    let mut rig = Rig::once("[log: a, selector: [fail, log: b], log: c]");
    assert_eq!(rig.tick(), "a b c");
    assert!(rig.succeeded());
}

#[test]
fn a_loop_of_instant_tasks_goes_on_next_tick_and_sees_its_condition_flip() {
    for looped in [
        "{while: not a, log: x}",
        "{when: not a, repeat: forever, log: x}",
    ] {
        let mut rig = Rig::once(looped);
        assert_eq!(rig.ticks(3), "x|x|x");
        assert_eq!(rig.set("a", true).tick(), "");
        assert!(rig.agent.result().is_some());
    }
}

#[test]
fn branches_that_keep_handing_over_to_each_other_let_the_tick_return() {
    let mut rig = Rig::new(
        "selector: [{when: a, sequence: [set: a = false; n += 1, idle]}, [set: a = true, idle]]",
    );
    rig.tick();
    let first = rig.get("n").to::<i64>().unwrap();
    rig.tick();
    assert!((1..20).contains(&first) && rig.get("n").to::<i64>().unwrap() > first);
}

#[test]
fn the_root_restarts_on_the_tick_after_it_ends() {
    let mut rig = Rig::new("act: {name: a, ticks: 2}");
    assert_eq!(rig.ticks(2), "a+|a:ok");
    assert!(rig.succeeded());
    assert_eq!(rig.tick(), "a+");
    assert_eq!(rig.agent.result(), None);
}

#[test]
fn a_tree_that_is_run_once_keeps_reporting_its_result() {
    let mut rig = Rig::once("act: {name: a, ticks: 1, ok: false}");
    assert_eq!(rig.ticks(3), "a+ a:fail||");
    assert!(rig.failed() && !rig.agent.is_running());
    rig.agent.restart(&mut rig.stage, rig.now);
    assert_eq!(rig.tick(), "a+ a:fail");
}

#[test]
fn a_loop_inside_a_sequence_restarts_only_itself() {
    let mut rig = Rig::new("[log: A, {repeat: forever, log: B}]");
    assert_eq!(rig.ticks(10), "A B|B|B|B|B|B|B|B|B|B");
}

#[test]
fn timers_keep_their_precision_after_weeks() {
    let mut rig = Rig::once("[wait: 0.5, log: done]");
    (rig.now, rig.step) = (
        GameTime::new(6.0 * 7.0 * 86_400.0),
        Seconds::from(1.0 / 60.0),
    );
    assert_eq!(rig.ticks(30).replace('|', ""), "");
    assert_eq!(rig.tick(), "done");
}

#[test]
fn a_sleeping_agent_runs_no_node_until_it_is_woken() {
    let mut rig = Rig::once("{when: not a, sequence: [act: sleeper, wait: 100]}");
    rig.ticks(5);
    assert_eq!((rig.agent.next_due(), rig.stage.resumes), (None, 0));
    assert!(rig.wake("sleeper") && rig.agent.is_due(rig.now));
    assert_eq!(rig.tick(), "sleeper:ok");
    assert!(!rig.agent.is_due(GameTime::new(104.9)) && rig.agent.is_due(GameTime::new(105.0)));
}

#[test]
fn a_stale_wake_is_harmless() {
    let mut rig = Rig::new("{restart_on_change: n, act: a}");
    rig.tick();
    let first = rig.stage.runs["a"];
    assert_eq!(rig.set("n", 1).tick(), "a! a+");
    assert!(!rig.agent.wake(first) && !rig.agent.wake(RunId::from_bits(0)));
    assert_eq!(rig.tick(), "");
}

#[test]
fn an_agent_that_ticks_rarely_loses_neither_time_nor_events() {
    let mut rig = Rig::once(
        "[wait: 3, wait_for_event: one, log: got one, wait_for_event: two, log: got two]",
    );
    rig.step = Seconds::new(4.0);
    rig.ticks(2);
    rig.agent.deliver(Message::new("one"));
    rig.agent.deliver(Message::new("two"));
    assert_eq!(rig.tick(), "got one got two");
}

#[test]
fn events_behind_one_that_ends_the_root_wait_for_its_restart() {
    let mut rig = Rig::new("[wait_for_event: hit, log: ouch]");
    for _ in 0..2 {
        rig.agent.deliver(Message::new("hit"));
    }
    assert_eq!(rig.ticks(3), "ouch|ouch|");
}

#[test]
fn the_queue_of_events_is_bounded() {
    let mut rig = Rig::new("idle");
    let queued = (0..2000)
        .filter(|_| rig.agent.deliver(Message::new("noise")))
        .count();
    assert_eq!(queued, MAX_QUEUED_EVENTS);
}
