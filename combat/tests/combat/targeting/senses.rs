//! Where perception feeds the selectors.

use super::field::{Field, rules};
use foeman_core::{ActorId, Damage, Seconds, Team};
use foeman_perception::{SenseInput, SenseRegistry, Senses};

fn raid(section: &str) -> (Field, ActorId, [ActorId; 3]) {
    let mut field = Field::new();
    let party = ["tank", "rogue", "priest"].map(|name| field.target(name, 5.0));
    let orc = field.agent_with_senses(&rules(section));
    field.tick();
    field.story();
    (field, orc, party)
}

fn hit(source: ActorId, amount: f32) -> Damage {
    Damage::new(amount).with_source(source)
}

fn taunt(source: ActorId) -> SenseInput {
    let duration = Seconds::new(1.0);
    SenseInput::Taunt { source, duration }
}

#[test]
fn the_threat_selector_starts_as_first_and_follows_the_threat_target_in_the_same_tick() {
    let (mut field, orc, [tank, rogue, priest]) =
        raid("{ selector: threat, ignore_redistribution: true }");
    assert_eq!(field.target_of(orc), Some(tank));
    for (source, amount, target) in [
        (priest, 5.0, priest),
        (rogue, 5.0, priest),
        (rogue, 1.0, rogue),
    ] {
        field.tell(orc, hit(source, amount));
        assert_eq!(field.target_of(orc), Some(target));
    }
    field.kill(rogue);
    field.assign().tick();
    assert_eq!(
        field.target_of(orc),
        Some(priest),
        "before perception knows of the death"
    );
}

#[test]
fn the_threat_selector_passes_over_a_source_that_is_no_target() {
    let (mut field, orc, [_, rogue, _]) = raid("selector: threat");
    let turret = field.actor("turret", Team::PLAYERS, 0.0);
    field.tell(orc, hit(rogue, 1.0));
    field.tell(orc, hit(turret, 9.0));
    assert_eq!(field.target_of(orc), Some(rogue));
}

#[test]
fn an_agent_stays_in_the_fight_when_every_row_falls_to_zero() {
    let (mut field, orc, [_, rogue, _]) = raid("selector: threat");
    field.tell(orc, hit(rogue, 1.0));
    field
        .minds
        .perception
        .get_mut(&orc)
        .unwrap()
        .0
        .scale_threat(None, 0.0);
    field.tick();
    assert_eq!(field.target_of(orc), Some(rogue));
}

#[test]
fn a_taunt_holds_an_agent_from_the_tick_it_starts_to_the_tick_it_ends() {
    for (selector, afterwards) in [("threat", "orc fights rogue"), ("first", "orc fights tank")] {
        let (mut field, orc, [_, rogue, priest]) = raid(&format!("selector: {selector}"));
        field.tell(orc, taunt(priest));
        assert_eq!(field.story(), ["orc fights priest"]);
        field.tell(orc, hit(rogue, 99.0));
        field.run_until(1.1);
        assert!(field.story().is_empty());
        field.tick();
        assert_eq!(field.story(), [afterwards]);
    }
}

#[test]
fn two_players_cannot_bounce_an_aware_only_agent_between_them() {
    let (mut field, orc, [tank, rogue, _]) = raid("aware_only: true");
    assert_eq!(field.target_of(orc), None);
    for _ in 0..50 {
        field.tell(orc, hit(rogue, 1.0));
        field.tell(orc, hit(tank, 2.0));
    }
    assert_eq!(field.story(), ["orc fights rogue"]);
}

#[test]
fn an_aware_only_agent_loses_its_target_when_awareness_fades() {
    let (mut field, orc, [tank, rogue, _]) = raid("aware_only: true");
    field.tell(orc, hit(rogue, 1.0));
    field.run_until(2.0);
    field.tell(orc, hit(tank, 1.0));
    field.story();
    field.run_until(4.0);
    assert_eq!(
        field.story(),
        ["orc lost: AwarenessFaded", "orc fights tank"]
    );
    field.run_until(6.0);
    assert_eq!(field.story(), ["orc lost: AwarenessFaded", "orc fights -"]);
    assert_eq!(field.assign().assign_all(tank), Ok(0));
}

#[test]
fn an_aware_only_agent_takes_someone_it_knows_when_they_are_registered() {
    let (mut field, orc, _) = raid("aware_only: true");
    let stranger = field.actor("stranger", Team::PLAYERS, 0.0);
    field.tell(orc, hit(stranger, 1.0));
    field.assign().register(stranger, true).unwrap();
    assert_eq!(field.target_of(orc), Some(stranger));
}

#[test]
fn an_aware_only_agent_turns_to_its_threat_target_once_it_is_aware_of_it() {
    let (mut field, orc, [tank, rogue, _]) = raid("{ selector: threat, aware_only: true }");
    let text = "senses: { damage: , threat: { awareness: 0 } }\nthreat:";
    field.senses = Senses::from_text(text, &SenseRegistry::default()).unwrap();
    field.tell(orc, hit(tank, 1.0));
    field.tell(
        orc,
        SenseInput::Threat {
            source: rogue,
            amount: 9.0,
        },
    );
    assert_eq!(field.target_of(orc), Some(tank));
    field.tell(orc, hit(rogue, 1.0));
    assert_eq!(field.target_of(orc), Some(rogue));
}
