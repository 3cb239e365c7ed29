use crate::rig::*;
use foeman_bt::{Message, Value};
use foeman_core::Vec3;

#[test]
fn wait_takes_its_time_from_a_constant_a_key_or_an_expression() {
    for seconds in ["2", "x", "$x", "x / 2 + 1", "{seconds: 2}"] {
        let mut rig = Rig::once(&format!("[wait: {seconds}, log: done]"));
        assert_eq!(rig.set("x", 2.0).ticks(3), "||done", "{seconds}");
    }
    let mut rig = Rig::once("wait: x");
    rig.tick();
    assert!(rig.failed());
}

#[test]
fn wait_deviates_either_way() {
    let mut rig =
        Rig::new("{repeat: forever, sequence: [log: s, wait: {seconds: 1, deviation: 0.3}]}");
    assert_eq!(rig.gaps_in_tenths(), (8, 13));
}

#[test]
fn wait_until_sleeps_on_keys_and_polls_the_world() {
    let mut rig = Rig::once("[wait_until: n == 2, log: key, wait_until: danger() > 0, log: world]");
    rig.tick();
    assert_eq!(rig.agent.next_due(), None);
    assert_eq!(rig.set("n", 1).tick(), "");
    assert_eq!(rig.set("n", 2).ticks(2), "key|");
    rig.stage.danger = 1.0;
    assert_eq!(rig.tick(), "world");
}

#[test]
fn set_takes_a_map_a_script_or_a_list_and_clear_unsets() {
    let mut rig = Rig::once(
        "
- set: {state: wary, word: state, n: n + 2, spot: [1, n, 3], foe: self}
- set: x = n * 1.5; a := x > 2
- set: [n += 1, {b: null}]
- wait: 1
- clear: [foe, spot]
- set: word = unset",
    );
    rig.tick();
    let keys = ["state", "word", "n", "spot", "foe", "x", "a", "b"];
    let expected: [Value; 8] = [
        "wary".into(),
        "state".into(),
        3.into(),
        Vec3::new(1.0, 2.0, 3.0).into(),
        actor(1).into(),
        3.0.into(),
        true.into(),
        Value::Unset,
    ];
    assert_eq!(keys.map(|key| rig.get(key)), expected);
    rig.tick();
    assert!(
        ["foe", "spot", "word"]
            .iter()
            .all(|key| !rig.get(key).is_set())
    );
}

#[test]
fn log_fills_in_keys() {
    assert_eq!(
        Rig::new("log: $state, $n hits for $$5 or $6; $x.").tick(),
        "calm, 0 hits for $5 or $6; unset."
    );
}

#[test]
fn events_are_sent_with_a_value_and_an_addressee() {
    let mut rig = Rig::once(
        "[send_event: help, send_event: {event: $word, value: n, to: self}, send_event: {event: lost, to: foe}]",
    );
    rig.set("word", "alarm").tick();
    let sent: Vec<_> = rig
        .stage
        .sent
        .iter()
        .map(|event| (event.name.as_str(), event.value.clone(), event.to))
        .collect();
    assert_eq!(
        sent,
        [
            ("help", Value::Unset, None),
            ("alarm", Value::Int(0), Some(actor(1)))
        ]
    );
    assert!(rig.failed());
}

#[test]
fn every_waiting_node_hears_each_event_once() {
    let mut rig = Rig::new(
        "parallel: [{repeat: forever, sequence: [wait_for_event: {event: hit, into: x}, log: $x]}, [wait_for_event: hit, log: first]]",
    );
    rig.tick();
    for event in [
        Message::new("miss"),
        Message::new("hit").with_value(3),
        Message::new("hit").with_value(true),
    ] {
        rig.agent.deliver(event);
    }
    assert_eq!(rig.ticks(2), "3 first unset|");
}
