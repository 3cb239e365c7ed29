use crate::rig::Rig;
use foeman_core::{ActorId, Team, Vec3};
use foeman_perception::AwarenessLevel;

fn knows(rig: &Rig, agent: ActorId, source: ActorId) -> bool {
    rig.minds[&agent].0.level(source) == AwarenessLevel::Aware
}

#[test]
fn allies_in_range_are_told_after_the_delay_where_the_caller_last_had_the_hostile() {
    let mut rig = Rig::new("senses: { damage: , team: { range: 10, delay: 1 } }");
    let (near, far) = (rig.ally(10.0, 0.0), rig.ally(-10.1, 0.0));
    let thief = rig.hostile(40.0, 0.0);
    rig.hit(thief, 1.0);
    rig.put(thief, 80.0, 0.0);
    rig.run(1.0);
    assert_eq!(rig.output.calls.len(), 1);
    assert!(!knows(&rig, near, thief));
    rig.tick();
    assert!(knows(&rig, near, thief) && !knows(&rig, far, thief));
    let told = rig.minds[&near].0.known(thief).unwrap();
    assert_eq!(told.last_position(), Vec3::X * 40.0);
}

#[test]
fn a_guard_that_dies_during_the_delay_tells_nobody() {
    let mut rig = Rig::new("senses: { damage: , team: }");
    let (ally, thief) = (rig.ally(5.0, 0.0), rig.hostile(1.0, 0.0));
    rig.hit(thief, 1.0);
    rig.kill(rig.guard);
    rig.run(2.0);
    assert!(!knows(&rig, ally, thief));
}

#[test]
fn neither_a_neutral_nor_a_suspicion_is_worth_a_call() {
    let mut rig = Rig::new("senses: { damage: { awareness: 0.5 }, team: }");
    let ally = rig.ally(5.0, 0.0);
    let (thief, goat) = (rig.hostile(1.0, 0.0), rig.add(Team::NONE, 1.0, 0.0));
    [thief, goat, goat]
        .into_iter()
        .for_each(|source| rig.hit(source, 1.0));
    rig.run(2.0);
    assert!(knows(&rig, rig.guard, goat));
    assert!(rig.minds[&ally].0.all_known().is_empty());
}

#[test]
fn an_alarm_spreads_only_by_relay_and_then_dies_down() {
    for relay in [false, true] {
        let mut rig = Rig::new(&format!(
            "senses: {{ damage: , team: {{ relay: {relay} }} }}"
        ));
        let (_, last) = (rig.ally(10.0, 0.0), rig.ally(20.0, 0.0));
        let thief = rig.hostile(1.0, 0.0);
        rig.hit(thief, 1.0);
        rig.run(2.0);
        assert_eq!(knows(&rig, last, thief), relay);
        rig.run(15.0);
        assert!(
            rig.minds
                .values()
                .all(|(mind, _)| mind.all_known().is_empty())
        );
    }
}

#[test]
fn an_agent_calls_once_each_time_that_it_becomes_aware() {
    let mut rig = Rig::new("senses: { damage: , team: }");
    rig.ally(5.0, 0.0);
    let thief = rig.hostile(1.0, 0.0);
    for pause in [1.0, 1.0, 5.0, 1.0] {
        rig.hit(thief, 1.0);
        rig.run(pause);
    }
    assert_eq!(
        rig.stimuli().iter().filter(|it| it.sense == "team").count(),
        2
    );
}

#[test]
fn a_relay_slower_than_awareness_fades_does_not_echo_for_ever() {
    let mut rig = Rig::new("senses: { damage: , team: { relay: true, delay: 4 } }");
    rig.ally(5.0, 0.0);
    let thief = rig.hostile(1.0, 0.0);
    rig.hit(thief, 1.0);
    rig.run(40.0);
    assert!(
        rig.minds
            .values()
            .all(|(mind, _)| mind.all_known().is_empty())
    );
}
