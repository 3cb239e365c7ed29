//! Random trees, beside what BehaviorTree.CPP 4.8.2 did with each: the leaves that it started and halted,
//! its result, and the keys `a` and `n` afterwards.

use crate::rig::{Rig, import, text, xml};

#[test]
fn trees_that_import_without_a_warning_do_what_they_did_in_the_original() {
    let answers = std::env::var("ANSWERS").map(|path| std::fs::read_to_string(path).unwrap()).unwrap_or(include_str!("btcpp_answers.tsv").into());
    let (mut compared, mut bad) = (0, 0);
    for line in answers.lines() {
        let [root, subtree, expected] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let root = format!("<Sequence><Script code=\"a:=false; n:=0\"/>{root}</Sequence>");
        let imported = import(&xml(&root, &format!("<BehaviorTree ID=\"Sub\">{subtree}</BehaviorTree>"))).unwrap();
        if imported.warnings().iter().any(|warning| !warning.message().contains("can never run")) {
            continue;
        }
        let mut rig = Rig::of(&imported);
        let found = format!("{} a={} n={}", rig.run(200), rig.get("a"), rig.get("n"));
        if found != expected { bad += 1; eprintln!("BAD {line}\t{found}"); let _ = text(&imported); } else { eprintln!("GOOD {line}"); }
        compared += 1;
    }
    assert!(compared >= 100 && bad == 0, "{compared} {bad}");
}
