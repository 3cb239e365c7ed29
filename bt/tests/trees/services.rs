use crate::rig::*;
use foeman_bt::*;

#[test]
fn a_service_runs_at_its_interval_while_its_node_is_active() {
    let mut rig = Rig::once("[{services: [{log: s, every: 2}], wait: 5}, idle]");
    assert_eq!(rig.ticks(8), "s||s||s|||");
    assert_eq!(rig.agent.next_due(), None);
}

#[test]
fn a_service_need_not_run_on_entry_and_may_run_every_tick() {
    assert_eq!(
        Rig::new("{services: [{log: s, every: 0, on_entry: false}], do: idle}").ticks(3),
        "|s|s"
    );
}

#[test]
fn services_run_in_their_order_and_before_the_guards_below() {
    let mut rig =
        Rig::new("{services: [set: n = 1, set: n *= 5], selector: [{if: n == 5, act: top}, idle]}");
    assert_eq!(rig.tick(), "top+");
}

#[test]
fn deviation_spreads_a_services_intervals() {
    let mut rig = Rig::new("{services: [{log: s, every: 1, deviation: 0.5}], do: idle}");
    assert_eq!(rig.gaps_in_tenths(), (6, 15));
}

#[test]
fn guards_see_what_a_woken_service_writes_in_the_same_tick() {
    let mut registry = registry();
    let sense = |cx: &mut Tick<Game>| {
        let (run, key) = (cx.run_id(), cx.blackboard().key("a").unwrap());
        cx.host.runs.insert("sense".into(), run);
        cx.host.log.push("sense".into());
        cx.write(key, (cx.host.danger > 0.0).into());
    };
    registry
        .add("game.sense", NodeType::service_fn("Senses.", sense))
        .unwrap();
    for root in [
        "{services: {game.sense: , every: 4}, selector: [{when: a, act: flee}, act: graze]}",
        "selector: [{when: a, act: flee}, {services: {game.sense: , every: 4}, act: graze}]",
    ] {
        let mut rig = Rig::with(&file(root), &registry);
        rig.tick();
        rig.wake("sense");
        assert_eq!(
            rig.ticks(4),
            "sense|||sense",
            "a wake leaves the interval as it was"
        );
        rig.stage.danger = 1.0;
        rig.wake("sense");
        assert_eq!(rig.tick(), "sense graze! flee+");
    }
}
