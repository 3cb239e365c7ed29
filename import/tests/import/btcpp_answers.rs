//! Random trees, beside what BehaviorTree.CPP 4.8.2 did with each: the leaves that it started and halted,
//! its result, and the keys `a` and `n` afterwards. `record_btcpp_answers.py` makes the table.

use crate::rig::{Rig, import, text, xml};

/// BehaviorTree.CPP halts a parallel's children from the first, and Foeman from the last.
fn with_halts_sorted(answer: &str) -> Vec<&str> {
    let mut words: Vec<_> = answer.split(' ').collect();
    let halts = words.chunk_by_mut(|one, next| one.ends_with('!') && next.ends_with('!'));
    halts.for_each(<[_]>::sort_unstable);
    words
}

#[test]
fn trees_that_import_without_a_warning_do_what_they_did_in_the_original() {
    let (answers, mut compared) = (include_str!("btcpp_answers.tsv"), 0);
    for line in answers.lines() {
        let [root, subtree, expected] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let root = format!("<Sequence><Script code=\"a:=false; n:=0\"/>{root}</Sequence>");
        let subtree = format!("<BehaviorTree ID=\"Sub\">{subtree}</BehaviorTree>");
        let imported = import(&xml(&root, &subtree)).unwrap();
        if imported
            .warnings()
            .iter()
            .any(|warning| !warning.message().contains("can never run"))
        {
            continue;
        }
        let mut rig = Rig::of(&imported);
        let found = format!("{} a={} n={}", rig.run(200), rig.get("a"), rig.get("n"));
        assert_eq!(
            with_halts_sorted(&found),
            with_halts_sorted(expected),
            "{line}\n{}",
            text(&imported)
        );
        compared += 1;
    }
    assert!(
        compared * 100 >= answers.lines().count() * 95,
        "only {compared} had no warning"
    );
}
