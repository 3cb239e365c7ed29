//! Hits, bumps and the host's mistakes.

use crate::rig::{Rig, assert_near};
use foeman_core::{Damage, GameTime, Noise, Seconds, Tag, Team, Vec3};
use foeman_perception::{AwarenessLevel, SenseInput, Signal};

#[test]
fn damage_reveals_its_source_at_once_from_any_direction_and_distance() {
    let mut rig = Rig::new("senses: { damage: }");
    let sniper = rig.hostile(-900.0, 0.0);
    rig.hit(sniper, 1.0);
    assert_eq!(rig.known(sniper).level(), AwarenessLevel::Aware);
    assert_eq!(rig.known(sniper).last_position(), Vec3::X * -900.0);
}

#[test]
fn every_hit_is_an_event_of_its_own() {
    let mut rig = Rig::new("senses: { damage: { full_amount: 20 } }");
    let thief = rig.hostile(-1.0, 0.0);
    rig.post(
        rig.guard,
        Damage::new(5.0).with_source(thief).with_tag("damage.melee"),
    );
    rig.hit(thief, 50.0);
    let [first, second] = &rig.stimuli()[..] else {
        panic!()
    };
    assert_eq!(first.tags[..], [Tag::new("damage.melee")]);
    assert_eq!((first.is_new, first.magnitude), (true, 5.0));
    assert_near(first.strength, 0.25);
    assert_eq!((second.is_new, second.strength), (false, 1.0));
}

#[test]
fn a_hit_from_nobody_or_from_the_dead_is_felt_and_not_remembered() {
    let mut rig = Rig::new("senses: { damage: }\nthreat:");
    let (dead, gone) = (rig.hostile(5.0, 0.0), rig.hostile(6.0, 0.0));
    rig.kill(dead);
    rig.actors.remove(gone).unwrap();
    rig.tell(Damage::new(1.0));
    rig.hit(dead, 1.0);
    rig.hit(gone, 1.0);
    let sources: Vec<_> = rig.stimuli().iter().map(|hit| hit.source).collect();
    assert_eq!(sources, [None; 3]);
    assert!(rig.state().all_known().is_empty() && rig.state().threat_table().is_empty());
}

#[test]
fn a_bump_reveals_who_it_was() {
    let mut rig = Rig::new("senses: { touch: }");
    let (thief, friend) = (rig.hostile(-0.8, 0.0), rig.add(Team::ENEMIES, 0.8, 0.0));
    rig.tell(SenseInput::Touch(friend));
    rig.tell(SenseInput::Touch(thief));
    assert_eq!(rig.story(), ["touch", "aware"]);
    assert_eq!(rig.known(thief).last_position().x, -0.8);
}

#[test]
fn a_sense_that_is_not_listed_notices_nothing_and_is_never_due() {
    let mut rig = Rig::new("senses: { sight: false }");
    let thief = rig.hostile(1.0, 0.0);
    rig.hit(thief, 1.0);
    rig.tell(SenseInput::Touch(thief));
    rig.tell(Noise::at(Vec3::X));
    assert!(rig.story().is_empty());
    assert_eq!(rig.state().next_due(), GameTime::NEVER);
}

#[test]
fn no_sense_reports_the_agent_to_itself() {
    let all = "{ detects: [friendly, neutral, hostile] }";
    let mut rig = Rig::new(&format!(
        "senses: {{ hearing: {all}, damage: {all}, touch: {all}, threat: {all} }}\n\
         threat: {{ from: friendly }}"
    ));
    let (source, duration) = (rig.guard, Seconds::new(1.0));
    rig.hit(source, 1.0);
    rig.tell(Noise::at(Vec3::ZERO).with_source(source));
    rig.tell(SenseInput::Touch(source));
    rig.tell(SenseInput::Taunt { source, duration });
    assert!(rig.story().is_empty());
}

#[test]
fn reports_with_unusable_numbers_are_ignored() {
    let mut rig = Rig::new("senses: { hearing: , damage: , touch: }\nthreat:");
    let source = rig.hostile(1.0, 0.0);
    for bad in [f32::NAN, f32::INFINITY, -1e9] {
        rig.hit(source, bad);
        rig.tell(Noise::at(Vec3::X).with_loudness(bad));
        rig.sound(Noise::at(Vec3::X).with_loudness(bad));
        rig.sound(Noise::at([bad, 0.0, 0.0]));
        rig.tell(Signal::new("touch").with_source(source).at([0.0, bad, 0.0]));
        rig.tell(SenseInput::Threat {
            source,
            amount: bad,
        });
    }
    assert_eq!(rig.story(), [""; 0]);
    assert!(rig.state().threat_table().is_empty());
}

#[test]
fn a_dead_agent_senses_nothing() {
    let mut rig = Rig::new("senses: { sight: , damage: }");
    let thief = rig.hostile(1.0, 0.0);
    rig.kill(rig.guard);
    rig.hit(thief, 1.0);
    assert!(rig.story().is_empty());
}
