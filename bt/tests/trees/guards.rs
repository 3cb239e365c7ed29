use crate::rig::*;

#[test]
fn if_is_checked_on_entry_only() {
    let mut rig = Rig::new("selector: [{if: a, act: top}, {if: not b, act: low}]");
    assert_eq!(rig.tick(), "low+");
    assert_eq!(rig.set("a", true).set("b", true).tick(), "");
}

#[test]
fn when_aborts_its_own_branch_and_lower_ones_unless_narrowed() {
    for (abort, on_true, on_false) in [
        ("both", "low! top+", "top! low+"),
        ("self", "", "top! low+"),
        ("lower", "low! top+", ""),
    ] {
        let tree = format!("selector: [{{when: a, abort: {abort}, act: top}}, act: low]");
        let mut rig = Rig::new(&tree);
        rig.tick();
        assert_eq!(rig.set("a", true).tick(), on_true, "{abort}");
        let mut rig = Rig::new(&tree);
        rig.set("a", true).tick();
        assert_eq!(rig.set("a", false).tick(), on_false, "{abort}");
    }
}

#[test]
fn lower_outside_a_selector_is_a_load_error() {
    for root in [
        "[{when: a, abort: lower, do: idle}]",
        "selector: [{when: a, abort: lower, optional: true, do: idle}, idle]",
    ] {
        assert_reports(&file(root), &["error: there is no lower branch to abort"]);
    }
}

#[test]
fn a_guard_whose_branch_failed_pre_empts_only_on_turning_true_again() {
    let mut rig =
        Rig::new("selector: [{when: n > 0, act: {name: top, ticks: 1, ok: false}}, act: low]");
    assert_eq!(rig.set("n", 1).tick(), "top+ top:fail low+");
    assert_eq!(rig.set("n", 2).tick(), "");
    assert_eq!(rig.set("n", 0).tick(), "");
    assert_eq!(rig.set("n", 1).tick(), "low! top+ top:fail low+");
}

#[test]
fn a_guard_does_not_interrupt_for_a_branch_that_would_refuse_to_run() {
    for refusal in ["if: b", "max_runs: 0"] {
        let mut rig = Rig::new(&format!(
            "selector: [{{when: a, {refusal}, act: top}}, act: low]"
        ));
        rig.tick();
        assert_eq!(rig.set("a", true).tick(), "", "{refusal}");
    }
}

#[test]
fn restart_on_change_restarts_the_running_branch() {
    let mut rig =
        Rig::new("{when: not a, restart_on_change: [n, x], sequence: [log: top, act: stun]}");
    assert_eq!(rig.set("n", 1).ticks(2), "top stun+|");
    assert_eq!(rig.set("n", 2).set("x", 1.0).ticks(2), "stun! top stun+|");
    assert_eq!(rig.set("n", 2).set("b", true).tick(), "");
    assert_eq!(rig.set("n", 3).set("a", true).tick(), "stun!");
}

#[test]
fn a_write_that_ends_the_branch_keeps_the_next_step_from_starting() {
    let mut rig =
        Rig::new("selector: [{when: not a, sequence: [set: a = true, act: never]}, act: next]");
    assert_eq!(rig.tick(), "next+");
    let mut rig = Rig::new("selector: [{when: a, act: top}, [set: a = true, act: never]]");
    assert_eq!(rig.tick(), "top+");
}

#[test]
fn a_condition_on_keys_alone_is_not_polled() {
    let mut rig = Rig::new("selector: [{when: n > 3 and is_set(x), act: top}, idle]");
    rig.tick();
    assert_eq!(rig.agent.next_due(), None);
}

#[test]
fn a_condition_that_reads_the_world_is_polled_at_its_interval() {
    let mut rig = Rig::new("selector: [{when: danger() > 1, poll: 3, act: flee}, act: graze]");
    rig.tick();
    rig.stage.danger = 2.0;
    assert_eq!(rig.ticks(2), "|");
    assert_eq!(rig.stage.looks.get(), 1);
    assert_eq!(rig.tick(), "graze! flee+");
    rig.stage.danger = 0.0;
    assert_eq!(rig.ticks(3), "||flee! graze+");
}

#[test]
fn a_polled_condition_also_reacts_to_its_keys_at_once() {
    let mut rig = Rig::new("{when: 'distance(self, foe) < 5', poll: 60, act: fight}");
    rig.set("foe", actor(3)).tick();
    assert_eq!(rig.set("foe", actor(30)).tick(), "fight!");
}

#[test]
fn guards_stop_watching_when_their_selector_ends() {
    let mut rig = Rig::new("[selector: [{when: danger() > 1, act: flee}, succeed], act: after]");
    rig.tick();
    assert_eq!(rig.agent.next_due(), None);
}

#[test]
fn keys_beyond_the_sixty_fourth_are_watched_exactly() {
    let keys: Vec<_> = (0..100).map(|index| format!("k{index}: int")).collect();
    let root = "{restart_on_change: k90, act: a}";
    let mut rig = Rig::from_text(&format!(
        "{{version: 1, tree: main, blackboard: {{{}}}, root: {root}}}",
        keys.join(", ")
    ));
    rig.tick();
    assert_eq!(rig.set("k63", 1).set("k91", 1).tick(), "");
    assert_eq!(rig.set("k70", 1).set("k90", 1).tick(), "a! a+");
    assert_eq!(rig.agent.next_due(), None);
}
