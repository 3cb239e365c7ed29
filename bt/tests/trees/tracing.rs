use crate::rig::*;
use foeman_bt::Message;

fn lines(rig: &mut Rig) -> Vec<String> {
    rig.tick();
    rig.stage.traces.drain(..).map(|(.., line)| line).collect()
}

fn traced(root: &str) -> Rig {
    let mut rig = Rig::new(root);
    rig.agent.set_tracing(true);
    lines(&mut rig);
    rig
}

#[test]
fn an_abort_names_the_guard_the_key_and_both_values() {
    let mut rig =
        traced("selector: [{when: state == angry, restart_on_change: n, act: fight}, wait: 9]");
    let cause = "(`when: state == angry` turned true: `state` went from calm to angry)";
    assert_eq!(
        lines(rig.set("state", "angry")),
        [
            "wait: 9: aborted",
            "when: state == angry: started",
            "act: fight: started"
        ]
        .map(|what| format!("{what} {cause}"))
    );
    assert_eq!(
        lines(rig.set("n", 2))[0],
        "act: fight: aborted (`when: state == angry` restarted its branch: `n` went from 0 to 2)"
    );
    assert_eq!(
        lines(rig.set("state", "wary"))[0],
        "act: fight: aborted (`when: state == angry` turned false: `state` went from angry to wary)"
    );
}

#[test]
fn every_other_way_of_waking_is_named() {
    let mut rig = traced(
        "[wait: 1, act: a, wait_for_event: bell, wait_until: b, {when: danger() < 1, do: idle}]",
    );
    assert_eq!(lines(&mut rig)[0], "wait: 1: succeeded (timer)");
    rig.wake("a");
    assert_eq!(lines(&mut rig)[0], "act: a: succeeded (woken by the host)");
    rig.agent.deliver(Message::new("bell"));
    assert_eq!(
        lines(&mut rig)[0],
        "wait_for_event: bell: succeeded (event `bell`)"
    );
    assert_eq!(
        lines(rig.set("b", true))[0],
        "wait_until: b: succeeded (`b` went from false to true)"
    );
    rig.stage.danger = 1.0;
    assert_eq!(
        lines(&mut rig)[0],
        "idle: aborted (`when: danger() < 1` turned false)"
    );
    lines(&mut rig);
    rig.stop();
    assert_eq!(
        lines(&mut rig)[0],
        "wait: 1: aborted (the tree was stopped)"
    );
}

#[test]
fn a_slow_abort_keeps_its_cause_to_the_end() {
    let mut rig = traced("selector: [{when: a, act: top}, act: {name: low, ticks: 4, linger: 9}]");
    lines(rig.set("a", true));
    lines(&mut rig);
    let lines = lines(&mut rig);
    assert!(
        lines.len() == 3
            && lines
                .iter()
                .all(|line| line.ends_with("`a` went from false to true)")),
        "{lines:?}"
    );
}

#[test]
fn nothing_is_traced_unless_asked_for() {
    let mut rig = Rig::new("[wait: 1]");
    assert!(lines(&mut rig).is_empty());
}
