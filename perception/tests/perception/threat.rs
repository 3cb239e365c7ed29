use crate::rig::{Rig, assert_near};
use foeman_core::{ActorId, Damage, Seconds, Team};
use foeman_perception::{Known, SenseInput, ThreatModifiers};

fn duel(text: &str) -> (Rig, ActorId, ActorId) {
    let mut rig = Rig::new(text);
    let (tank, rogue) = (rig.hostile(2.0, 0.0), rig.hostile(-2.0, 0.0));
    (rig, tank, rogue)
}

fn amounts(rig: &Rig) -> Vec<f32> {
    rig.state()
        .threat_table()
        .iter()
        .map(|row| row.amount)
        .collect()
}

fn taunt(source: ActorId, seconds: f64) -> SenseInput {
    let duration = Seconds::new(seconds);
    SenseInput::Taunt { source, duration }
}

#[test]
fn threat_is_off_unless_the_archetype_turns_it_on() {
    for (text, expected) in [
        ("senses: { damage: }", vec![]),
        ("threat: { enabled: false }", vec![]),
        ("threat:", vec![7.0, 5.0]),
    ] {
        let (mut rig, tank, rogue) = duel(text);
        [(tank, 3.0), (rogue, 5.0), (tank, 4.0)]
            .into_iter()
            .for_each(|(who, amount)| rig.hit(who, amount));
        assert_eq!(amounts(&rig), expected);
    }
}

#[test]
fn friendly_fire_adds_no_threat_by_default() {
    let mut rig = Rig::new("threat:");
    let friend = rig.add(Team::ENEMIES, 1.0, 0.0);
    rig.hit(friend, 5.0);
    assert!(amounts(&rig).is_empty());
}

#[test]
fn a_healer_can_be_given_threat_and_have_it_taken_away() {
    let (mut rig, tank, source) = duel("threat:");
    rig.hit(tank, 10.0);
    rig.tell(SenseInput::Threat {
        source,
        amount: 30.0,
    });
    assert_eq!(rig.state().threat_target(), Some(source));
    rig.tell(SenseInput::Threat {
        source,
        amount: -99.0,
    });
    assert_eq!(
        (amounts(&rig), rig.state().threat_target()),
        (vec![10.0, 0.0], Some(tank))
    );
}

#[test]
fn a_modifier_scales_threat_as_it_is_added_and_leaves_the_damage_alone() {
    let (mut rig, tank, rogue) = duel("senses: { damage: , threat: false }\nthreat:");
    let (boss, mut modifiers) = (rig.guard, ThreatModifiers::default());
    modifiers.set_factor(tank, 3.0);
    modifiers.set_callback(
        rogue,
        move |agent, amount| if agent == boss { amount - 4.0 } else { 0.0 },
    );
    rig.post(
        boss,
        modifiers.damage(boss, Damage::new(10.0).with_source(tank)),
    );
    rig.post(boss, modifiers.threat(boss, rogue, 10.0));
    modifiers.set_factor(tank, 0.5);
    modifiers.remove(rogue);
    rig.post(boss, modifiers.threat(boss, tank, 2.0));
    rig.tell(modifiers.threat(boss, rogue, 1.0));
    assert_eq!(amounts(&rig), [31.0, 7.0]);
    assert_eq!(rig.stimuli()[0].magnitude, 10.0);
}

#[test]
fn scores_are_shares_and_on_a_tie_the_current_target_stays() {
    let (mut rig, tank, rogue) = duel("threat:");
    assert_eq!(rig.state().threat_target(), None);
    rig.hit(tank, 10.0);
    rig.hit(rogue, 30.0);
    assert_near(rig.state().threat_score(rogue), 0.75);
    rig.hit(tank, 20.0);
    assert_eq!(rig.state().threat_target(), Some(rogue));
    assert_near(rig.state().threat_score(tank), 0.5);
}

#[test]
fn when_every_row_falls_to_zero_there_is_no_threat_target_but_the_fight_is_remembered() {
    let (mut rig, tank, _) = duel("senses: { sight: }\nthreat:");
    rig.hit(tank, 10.0);
    rig.story();
    rig.state_mut().scale_threat(None, 0.0);
    rig.tick();
    assert_eq!(rig.story(), ["new threat target"]);
    assert_eq!(
        (rig.state().threat_target(), rig.state().threat_score(tank)),
        (None, 0.0)
    );
    assert!(rig.state().aware_of().eq([tank]));
}

#[test]
fn only_a_change_of_threat_target_is_a_stimulus_and_it_carries_the_score() {
    let (mut rig, tank, rogue) = duel("senses: { threat: { awareness: 0.5 } }\nthreat:");
    [
        (tank, 10.0),
        (tank, 10.0),
        (rogue, 5.0),
        (rogue, 55.0),
        (rogue, 9.0),
    ]
    .into_iter()
    .for_each(|(who, amount)| rig.hit(who, amount));
    let stimuli: Vec<_> = rig
        .stimuli()
        .iter()
        .map(|it| (it.source, it.strength))
        .collect();
    assert_eq!(stimuli, [(Some(tank), 1.0), (Some(rogue), 0.75)]);
    assert_near(rig.state().awareness(rogue), 0.375);
}

#[test]
fn the_threat_target_keeps_its_weight_while_it_stays_on_top() {
    let (mut rig, tank, rogue) =
        duel("senses: { sight: , threat: { weight: 3, memory: 1 } }\nthreat:");
    rig.hit(rogue, 10.0);
    rig.run(30.0);
    assert_near(rig.known(rogue).relevance(), 3.0);
    assert_eq!(
        rig.known(rogue).time_since_sensed(rig.now),
        Seconds::new(30.0)
    );
    assert_eq!(rig.state().most_relevant().map(Known::source), Some(rogue));
    rig.hit(tank, 11.0);
    assert!(rig.state().known(rogue).is_none());
}

#[test]
fn a_taunt_is_a_stimulus_that_needs_no_table_and_leaves_one_alone() {
    let (mut rig, tank, _) = duel("");
    rig.tell(taunt(tank, 0.0));
    assert_eq!(rig.story(), ["threat", "aware"]);
    assert_eq!(rig.state().taunter(), None);

    let (mut rig, tank, rogue) = duel("threat:");
    rig.hit(rogue, 10.0);
    rig.tell(taunt(tank, 2.0));
    assert_eq!(
        (amounts(&rig), rig.state().threat_target()),
        (vec![10.0], Some(rogue))
    );
}

#[test]
fn a_taunt_lasts_for_its_duration_unless_it_is_replaced_or_the_taunter_dies() {
    let (mut rig, tank, rogue) = duel("");
    rig.tell(taunt(tank, 1.0));
    rig.run(0.95);
    assert_eq!(rig.state().taunter(), Some(tank));
    rig.story();
    rig.tick();
    assert_eq!(rig.story(), ["new taunter"]);
    rig.tell(taunt(tank, 9.0));
    rig.tell(taunt(rogue, 5.0));
    assert_eq!(rig.state().taunter(), Some(rogue));
    rig.kill(rogue);
    rig.look();
    assert_eq!(rig.state().taunter(), None);
}

#[test]
fn an_agent_without_the_threat_sense_cannot_be_taunted() {
    let (mut rig, tank, _) = duel("senses: { threat: false }");
    rig.tell(taunt(tank, 1.0));
    assert!(rig.story().is_empty());
}

#[test]
fn dead_and_despawned_sources_leave_the_table() {
    let (mut rig, tank, rogue) = duel("threat:");
    rig.hit(tank, 10.0);
    rig.hit(rogue, 5.0);
    rig.kill(tank);
    rig.look();
    assert_eq!(
        (amounts(&rig), rig.state().threat_target()),
        (vec![5.0], Some(rogue))
    );
    rig.actors.remove(rogue).unwrap();
    rig.look();
    assert_eq!((amounts(&rig), rig.state().threat_target()), (vec![], None));
}

#[test]
fn threat_decays_only_with_a_half_life() {
    for (text, left, in_the_end) in [
        ("threat:", 80.0, 80.0),
        ("threat: { half_life: 2 }", 20.0, 0.0),
    ] {
        let (mut rig, tank, _) = duel(text);
        rig.is_eager = true;
        rig.hit(tank, 80.0);
        rig.run(4.0);
        assert_near(amounts(&rig)[0], left);
        rig.run(40.0);
        assert_eq!(amounts(&rig), [in_the_end]);
    }
}

#[test]
fn a_challenger_must_exceed_the_margin() {
    let (mut rig, tank, rogue) = duel("threat: { margin: 1.1 }");
    rig.hit(tank, 100.0);
    for (amount, leader) in [(109.0, tank), (1.0, tank), (1.0, rogue)] {
        rig.hit(rogue, amount);
        assert_eq!(rig.state().threat_target(), Some(leader));
    }
}

#[test]
fn huge_amounts_keep_the_scores_usable() {
    let (mut rig, tank, rogue) = duel("threat:");
    [tank, tank, rogue]
        .into_iter()
        .for_each(|who| rig.hit(who, f32::MAX));
    assert_near(rig.state().threat_score(tank), 0.5);
}
