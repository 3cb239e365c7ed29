use crate::rig::*;
use foeman_bt::{SlotError, Value};
use foeman_core::Name;

pub fn with_subtrees(root: &str, subtrees: &[&str]) -> String {
    subtrees.iter().fold(file(root), |text, subtree| {
        format!("{text}---\n{{version: 1, {subtree}}}\n")
    })
}

const COUNTER: &str = "tree: counter, arguments: {total: int, step: {type: int, default: 1}}, \
    blackboard: {calls: {type: int, default: 0}}, root: [set: calls += 1; total += step, log: $calls/$total]";

#[test]
fn a_key_is_passed_down_three_subtrees() {
    let mut rig = Rig::from_text(&with_subtrees(
        "{subtree: outer, with: {p: n}}",
        &[
            "tree: outer, arguments: {p: int}, root: {subtree: middle, with: {q: p}}",
            "tree: middle, arguments: {q: int}, root: {subtree: counter, with: {total: q, step: 5}}",
            COUNTER,
        ],
    ));
    assert_eq!(rig.set("n", 10).tick(), "1/15");
    assert_eq!(rig.get("n"), Value::Int(15));
}

#[test]
fn two_uses_of_one_subtree_stay_apart() {
    let root =
        "[{subtree: counter, with: {total: n}}, {subtree: counter, with: {total: 100, step: n}}]";
    let mut rig = Rig::from_text(&with_subtrees(root, &[COUNTER]));
    assert_eq!(rig.ticks(2), "1/1 1/101|2/2 2/103");
    assert_eq!(rig.agent.blackboard().get("calls"), None);
}

#[test]
fn arguments_are_checked() {
    for (root, expected) in [
        ("subtree: counter", "`counter` needs the argument `total`"),
        (
            "{subtree: counter, with: {totl: n}}",
            "did you mean `total`?",
        ),
        (
            "{subtree: counter, with: {total: foe}}",
            "expected int, but `foe` has the type actor",
        ),
        (
            "{subtree: counter, with: {total: n + 1}}",
            "an argument is a key or a constant",
        ),
        ("subtree: countre", "unknown tree `countre`"),
    ] {
        assert_reports(&with_subtrees(root, &[COUNTER]), &[expected]);
    }
}

#[test]
fn a_subtree_cannot_see_its_callers_keys_and_is_checked_on_its_own() {
    assert_reports(
        &with_subtrees("subtree: nosy", &["tree: nosy, root: {set: n = 1}"]),
        &["unknown key `n`"],
    );
    assert_reports(
        &with_subtrees("idle", &["tree: unused, root: wiat"]),
        &["did you mean `wait`?"],
    );
}

#[test]
fn a_cycle_is_an_error_that_lists_the_chain() {
    let text = with_subtrees(
        "subtree: p",
        &["tree: p, root: {subtree: q}", "tree: q, root: [subtree: p]"],
    );
    assert_reports(&text, &["subtrees form a cycle: p -> q -> p"]);
}

#[test]
fn a_guard_at_the_root_of_a_subtree_pre_empts_in_the_callers_selector() {
    let mut rig = Rig::from_text(&with_subtrees(
        "selector: [{subtree: flee, with: {scared: a}}, act: graze]",
        &["tree: flee, arguments: {scared: bool}, root: {when: scared, act: run}"],
    ));
    rig.tick();
    assert_eq!(rig.set("a", true).tick(), "graze! run+");
}

#[test]
fn a_slot_is_filled_at_run_time_and_only_its_branch_is_disturbed() {
    let mut rig = Rig::from_text(&with_subtrees(
        "parallel: [act: steady, {slot: job, subtree: rest, with: {total: n, spare: x}}]",
        &["tree: rest, root: {act: rest}", COUNTER],
    ));
    assert_eq!(rig.tick(), "steady+ rest+");
    let plain = rig.agent.tree().clone();
    let filled = rig
        .trees
        .fill_slot(&plain, "job", Some("counter"), &())
        .unwrap();
    rig.agent.reload(&filled, &mut rig.stage, rig.now);
    assert_eq!(rig.tick(), "rest! 1/1");
    assert_eq!(
        filled.filled_slots(),
        [(Name::new("job"), Name::new("counter"))]
    );
    assert!(std::sync::Arc::ptr_eq(
        &filled,
        &rig.trees
            .fill_slot(&plain, "job", Some("counter"), &())
            .unwrap()
    ));
    assert!(std::sync::Arc::ptr_eq(
        &plain,
        &rig.trees.fill_slot(&filled, "job", None, &()).unwrap()
    ));
}

#[test]
fn an_empty_slot_fails_and_a_filling_that_does_not_fit_is_refused() {
    let mut rig = Rig::from_text(&with_subtrees("slot: job", &[COUNTER]));
    rig.tick();
    assert!(rig.failed());
    let fill = |slot, subtree| {
        rig.trees
            .fill_slot(rig.agent.tree(), slot, Some(subtree), &())
            .unwrap_err()
    };
    assert!(matches!(fill("jbo", "counter"), SlotError::UnknownSlot(_)));
    assert!(
        fill("job", "counter")
            .to_string()
            .contains("needs the argument `total`")
    );
    assert!(fill("job", "main").to_string().contains("cycle"));
    assert!(
        fill("job", "nothing")
            .to_string()
            .contains("unknown tree `nothing`")
    );
}

#[test]
fn a_subtree_may_read_a_narrower_key_but_not_write_what_it_cannot_hold() {
    let text = |root| {
        with_subtrees(
            "{subtree: s, with: {p: n}}",
            &[&format!("tree: s, arguments: {{p: float}}, root: {root}")],
        )
    };
    assert_eq!(report(&text("{wait: p}")), "");
    assert_reports(&text("{set: p = 0.5}"), &["expected int"]);
    assert_reports(&text("{set: {p: 0.5}}"), &["expected a whole number"]);
}
