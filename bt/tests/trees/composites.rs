use crate::rig::*;

#[test]
fn a_sequence_stops_at_a_failure_and_a_selector_at_a_success() {
    let mut rig = Rig::once("[log: a, act: {name: b, ticks: 2, ok: false}, log: c]");
    assert_eq!(rig.ticks(2), "a b+|b:fail");
    assert!(rig.failed());
    let mut rig = Rig::once(
        "selector: [act: {name: a, ticks: 2, ok: false}, act: {name: b, ticks: 1}, log: c]",
    );
    assert_eq!(rig.ticks(2), "a+|a:fail b+ b:ok");
    assert!(rig.succeeded());
}

#[test]
fn an_earlier_child_of_a_reactive_sequence_that_starts_running_aborts_the_later_one() {
    let mut rig = Rig::new("reactive_sequence: [act: {name: a, ticks: n}, act: b]");
    assert_eq!(rig.ticks(3), "a+ a:ok b+|a+ a:ok|a+ a:ok");
    assert_eq!(rig.set("n", 3).ticks(3), "a+ b!||a:ok b+");
}

#[test]
fn a_reactive_composite_ends_when_an_earlier_child_changes_its_answer() {
    let mut rig = Rig::once("reactive_sequence: [condition: not a, act: b]");
    rig.tick();
    assert_eq!(rig.set("a", true).tick(), "b!");
    assert!(rig.failed());
    let mut rig = Rig::once("reactive_selector: [condition: a, act: b]");
    rig.tick();
    assert_eq!(rig.set("a", true).tick(), "b!");
    assert!(rig.succeeded());
}

#[test]
fn a_resuming_sequence_goes_on_from_the_step_that_failed() {
    let mut rig = Rig::new("resuming_sequence: [log: one, condition: a, log: three]");
    assert_eq!(rig.ticks(2), "one|");
    assert_eq!(rig.set("a", true).ticks(2), "three|one three");
}

#[test]
fn a_random_selector_draws_by_weight_and_falls_back_on_failure() {
    let tree = "random_selector: [{weight: 3, log: a}, log: b, {weight: 0, log: c}, {weight: 50, do: fail}]";
    let log = Rig::new(tree).ticks(2000);
    let [a, b, c] = ['a', 'b', 'c'].map(|name| log.matches(name).count());
    assert!(
        (1420..1580).contains(&a) && a + b == 2000 && c == 0,
        "{a} {b} {c}"
    );
}

#[test]
fn a_shuffled_sequence_runs_each_child_once_in_every_order() {
    let log = Rig::new("shuffled_sequence: [log: a, log: b, log: c]").ticks(200);
    let orders: std::collections::BTreeSet<_> = log.split('|').collect();
    assert_eq!(
        Vec::from_iter(orders),
        ["a b c", "a c b", "b a c", "b c a", "c a b", "c b a"]
    );
}

#[test]
fn utility_follows_the_best_score_once_it_beats_the_inertia() {
    let mut rig =
        Rig::new("utility: {inertia: 2, children: [{score: 5, act: rest}, {score: n, act: eat}]}");
    assert_eq!(rig.tick(), "rest+");
    assert_eq!(rig.agent.next_due(), None);
    assert_eq!(rig.set("n", 7).tick(), "");
    assert_eq!(rig.set("n", 8).tick(), "rest! eat+");
    assert_eq!(rig.set("n", 3).tick(), "");
    assert_eq!(rig.set("n", 2).tick(), "eat! rest+");
}

#[test]
fn utility_tries_the_next_best_and_polls_scores_that_read_the_world() {
    let mut rig =
        Rig::once("utility: [{score: 1, act: b}, {score: 2, do: fail}, {score: danger(), act: c}]");
    assert_eq!(rig.tick(), "b+");
    rig.stage.danger = 9.0;
    assert_eq!(rig.tick(), "b! c+");
    let mut rig = Rig::once("utility: [{score: 0, log: never}, {score: x, log: never}]");
    assert!(rig.tick().is_empty() && rig.failed());
}

#[test]
fn a_switch_follows_its_key() {
    let mut rig =
        Rig::new("switch: {key: state, cases: {angry: {act: fight}}, default: {act: rest}}");
    assert_eq!(rig.tick(), "rest+");
    assert_eq!(rig.set("state", "wary").tick(), "");
    assert_eq!(rig.set("state", "angry").tick(), "rest! fight+");
    let mut rig = Rig::once("switch: {key: n, cases: {'0': {act: zero}}}");
    assert_eq!(rig.tick(), "zero+");
    assert_eq!(rig.set("n", 1).tick(), "zero!");
    assert!(rig.failed());
    let mut rig = Rig::once("switch: {key: n, watch: false, cases: {0: {act: zero}}}");
    rig.tick();
    assert_eq!(rig.set("n", 1).tick(), "");
}

#[test]
fn if_else_runs_one_branch_and_can_follow_its_test() {
    let tree = |reactive| {
        format!(
            "if_else: {{test: {{condition: a}}, then: {{act: yes}}, else: {{act: no}}, reactive: {reactive}}}"
        )
    };
    for (reactive, after) in [(false, "|"), (true, "no! yes+|")] {
        let mut rig = Rig::new(&tree(reactive));
        assert_eq!(rig.ticks(2), "no+|");
        assert_eq!(rig.set("a", true).ticks(2), after);
    }
    let mut rig = Rig::once("if_else: {test: {act: {name: t, ticks: 2, ok: false}}, then: idle}");
    assert!(rig.ticks(2) == "t+|t:fail" && rig.failed());
}

const TWO_AND_THREE: &str = "[act: {name: a, ticks: 2}, act: {name: b, ticks: 3}]";

#[test]
fn a_parallel_starts_each_child_once_and_succeeds_with_the_last() {
    let mut rig = Rig::once(&format!("parallel: {TWO_AND_THREE}"));
    assert_eq!(rig.ticks(3), "a+ b+|a:ok|b:ok");
    assert!(rig.succeeded());
}

#[test]
fn a_parallel_under_a_time_limit_aborts_each_child_once() {
    let mut rig = Rig::once(&format!("{{time_limit: 0.5, parallel: {TWO_AND_THREE}}}"));
    assert_eq!(rig.ticks(3), "a+ b+|b! a!|");
    assert!(rig.failed());
}

#[test]
fn a_parallel_ends_as_soon_as_its_counts_decide() {
    let children =
        "[act: {name: a, ticks: 2, ok: false}, act: {name: b, ticks: 3}, act: {name: c, ticks: 4}]";
    for (policy, log, succeeds) in [
        ("succeed: all", "a:fail c! b!||", false),
        ("succeed: any", "a:fail|b:ok c!|", true),
        ("succeed: 2", "a:fail|b:ok|c:ok", true),
        ("succeed: any, fail: 1", "a:fail c! b!||", false),
        ("wait_for_all: not a", "a:fail|b:ok|c:ok", false),
    ] {
        let mut rig = Rig::once(&format!("parallel: {{{policy}, children: {children}}}"));
        rig.tick();
        assert_eq!(
            (rig.ticks(3).as_str(), rig.succeeded()),
            (log, succeeds),
            "{policy}"
        );
    }
    assert_reports(
        &file("parallel: {succeed: 3, children: [idle]}"),
        &["a number from 1 to 1"],
    );
}

#[test]
fn a_race_ends_as_its_first_finisher_does() {
    let mut rig = Rig::once("race: [act: a, act: {name: b, ticks: 2, ok: false}]");
    assert_eq!(rig.ticks(2), "a+ b+|b:fail a!");
    assert!(rig.failed());
}

#[test]
fn a_background_branch_is_aborted_or_awaited() {
    for (wait, log) in [(false, "m+ b+|m:ok b!|"), (true, "m+ b+|m:ok|b:fail")] {
        let mut rig = Rig::once(&format!(
            "with_background: {{wait: {wait}, main: {{act: {{name: m, ticks: 2}}}}, background: {{act: {{name: b, ticks: 3, ok: false}}}}}}"
        ));
        assert_eq!(rig.ticks(3), log);
        assert!(rig.succeeded());
    }
}

#[test]
fn a_disabled_child_is_as_if_it_were_not_written() {
    let root = "[log: a, { disabled: true, lgo: missing }, { disabled: false, log: c }]";
    assert_eq!(Rig::once(root).tick(), "a c");
    let root = "random_selector: { children: [{ disabled: true, weight: 9, log: a }, log: b] }";
    assert_eq!(Rig::new(root).ticks(3), "b|b|b");
    assert_reports(
        &file("{ disabled: true, log: a }"),
        &["only a node in a list of children"],
    );
    assert_reports(&file("[{ disabled: true, log: a }]"), &["has no children"]);
    assert_reports(&file("[{ disabled: maybe, log: a }]"), &["maybe"]);
}
