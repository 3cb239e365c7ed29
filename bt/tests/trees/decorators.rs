use crate::rig::*;
use foeman_bt::Value;
use foeman_core::Seconds;

#[test]
fn results_are_inverted_or_forced() {
    for (decorator, after_success, after_failure) in [
        ("invert", false, true),
        ("force_success", true, true),
        ("optional", true, true),
        ("force_failure", false, false),
    ] {
        for (ok, ticks, expected) in [
            (true, 1, after_success),
            (true, 2, after_success),
            (false, 1, after_failure),
            (false, 2, after_failure),
        ] {
            let mut rig = Rig::once(&format!(
                "{{{decorator}: true, act: {{name: a, ticks: {ticks}, ok: {ok}}}}}"
            ));
            rig.ticks(2);
            assert_eq!(
                (rig.succeeded(), rig.failed()),
                (expected, !expected),
                "{decorator}"
            );
        }
    }
}

#[test]
fn optional_covers_a_guard_and_force_success_does_not() {
    for (decorator, succeeds) in [
        ("optional: true", true),
        ("optional: false", false),
        ("force_success: true", false),
    ] {
        let mut rig = Rig::once(&format!("{{if: a, {decorator}, do: idle}}"));
        rig.tick();
        assert_eq!(
            (rig.succeeded(), rig.failed()),
            (succeeds, !succeeds),
            "{decorator}"
        );
    }
}

#[test]
fn loops_end_on_their_count_or_their_result() {
    for (decorator, ok, rounds, succeeds) in [
        ("repeat: 3", "true", 3, true),
        ("repeat: 3", "n < 2", 2, false),
        ("repeat: 0", "true", 0, true),
        ("retry: 3", "false", 3, false),
        ("retry: forever", "n == 4", 4, true),
        ("until: success", "n == 2", 2, true),
        ("until: failure", "n < 3", 3, true),
        ("while: n < 2", "true", 2, true),
        ("while: n < 2", "false", 1, false),
    ] {
        for ticks in [1, 2] {
            let mut rig = Rig::once(&format!(
                "{{{decorator}, sequence: [set: n += 1, act: {{name: a, ticks: {ticks}, ok: {ok}}}]}}"
            ));
            rig.ticks(10);
            assert_eq!(
                (rig.get("n"), rig.succeeded(), rig.failed()),
                (Value::Int(rounds), succeeds, !succeeds),
                "{decorator}"
            );
        }
    }
}

#[test]
fn a_round_that_took_time_is_followed_by_the_next_at_once() {
    assert_eq!(
        Rig::once("{repeat: 2, act: {name: a, ticks: 2}}").ticks(3),
        "a+|a:ok a+|a:ok"
    );
}

#[test]
fn a_time_limit_spares_a_node_that_finishes_in_time() {
    let mut rig = Rig::once("[{time_limit: 3, wait: 2}, act: after]");
    assert_eq!(rig.ticks(5), "||after+||");
}

#[test]
fn a_delay_holds_its_node_back() {
    assert_eq!(Rig::once("{delay: 2, act: a}").ticks(4), "||a+|");
}

#[test]
fn a_cooldown_starts_when_the_branch_is_left_and_keeps_counting() {
    let mut rig = Rig::new("selector: [{when: a, cooldown: 5, act: cast}, act: wait]");
    rig.step = Seconds::new(0.5);
    assert_eq!(rig.set("a", true).ticks(2), "cast+|");
    assert_eq!(rig.set("a", false).ticks(2), "cast! wait+|");
    assert_eq!(rig.set("a", true).tick(), "", "blocked at 2 s");
    rig.set("a", false).ticks(8);
    assert_eq!(rig.set("a", true).tick(), "wait! cast+", "open at 6.5 s");
}

#[test]
fn being_blocked_does_not_prolong_a_cooldown() {
    assert_eq!(Rig::new("{cooldown: 3, log: go}").ticks(7), "go|||go|||go");
}

#[test]
fn cooldowns_with_one_tag_share_a_timer() {
    let tree = |second| {
        format!(
            "selector: [{{cooldown: {{seconds: 3, tag: spell}}, log: a}}, {{cooldown: {{seconds: 3, tag: {second}}}, log: b}}]"
        )
    };
    assert_eq!(Rig::new(&tree("spell")).ticks(4), "a|||a");
    assert_eq!(Rig::new(&tree("shout")).ticks(4), "a|b||a");
}

#[test]
fn chance_lets_its_share_through() {
    let passed = Rig::new("{chance: 0.25, log: x}")
        .ticks(2000)
        .matches('x')
        .count();
    assert!((440..560).contains(&passed), "{passed}");
    assert_reports(&file("{chance: 25, do: idle}"), &["a number from 0 to 1"]);
}

#[test]
fn once_repeats_its_first_result_and_ignores_an_abort() {
    let mut rig =
        Rig::new("[{restart_on_change: n, once: true, act: {name: a, ticks: 2}}, log: then]");
    rig.tick();
    assert_eq!(rig.set("n", 1).ticks(3), "a! a+|a:ok then|then");
}

#[test]
fn max_runs_fails_once_it_is_used_up() {
    let mut rig = Rig::new("{max_runs: 2, log: x}");
    assert_eq!(rig.ticks(4), "x|x||");
    assert!(rig.failed());
}

#[test]
fn succeed_if_skips_its_node() {
    let mut rig = Rig::new("[{succeed_if: a, log: x}, log: y]");
    assert_eq!(rig.tick(), "x y");
    assert_eq!(rig.set("a", true).tick(), "y");
}

#[test]
fn skip_unless_passes_over_its_node_once_the_condition_is_false() {
    let mut rig = Rig::new("[{skip_unless: a, sequence: [log: x, idle]}, log: y]");
    assert_eq!(rig.tick(), "y");
    assert_eq!(rig.set("a", true).ticks(2), "x|");
    assert_eq!(rig.set("a", false).tick(), "y");
}

#[test]
fn hooks_set_keys_at_each_end_of_a_run() {
    let hooks = "on_start: n = 1, on_success: n += 1, on_failure: n += 2, on_abort: n += 3, on_end: n *= 10";
    for (node, expected) in [("succeed", 20), ("fail", 30), ("idle", 40)] {
        let mut rig = Rig::once(&format!("{{{hooks}, do: {node}}}"));
        rig.tick();
        rig.stop();
        assert_eq!(rig.get("n"), Value::Int(expected));
    }
}
