use crate::rig::{Rig, assert_near};
use foeman_core::Noise;
use foeman_perception::AwarenessLevel;

#[test]
fn awareness_is_instant_by_default_however_faint_the_stimulus() {
    let mut rig = Rig::new("senses: { sight: { far_strength: 0 } }");
    let thief = rig.hostile(15.0, 0.0);
    rig.tick();
    assert_eq!(rig.state().awareness(thief), 1.0);
    assert_eq!(rig.stimuli()[0].level, Some(AwarenessLevel::Aware));
}

#[test]
fn sight_adds_awareness_by_the_second_scaled_by_strength() {
    let mut rig =
        Rig::new("senses: { sight: { radius: 10, far_strength: 0, awareness: 0.5, interval: 0 } }");
    let thief = rig.hostile(5.0, 0.0);
    rig.tick();
    rig.run(1.0);
    assert_near(rig.state().awareness(thief), 0.25);
    assert_eq!(rig.story(), ["sight"]);
    rig.run(2.95);
    assert_eq!(rig.story(), ["suspicious"]);
    rig.tick();
    assert_eq!(rig.story(), ["aware"]);
    rig.run(5.0);
    assert_eq!(rig.state().awareness(thief), 1.0);
}

#[test]
fn other_senses_add_awareness_by_the_event_scaled_by_strength() {
    let mut rig = Rig::new("senses: { hearing: { range: 10, far_strength: 0, awareness: 0.2 } }");
    let thief = rig.hostile(5.0, 0.0);
    for step in 1..=10 {
        assert_eq!(rig.state().aware_of().count(), 0);
        rig.sound(Noise::at([5.0, 0.0, 0.0]).with_source(thief));
        assert_near(rig.state().awareness(thief), 0.1 * step as f32);
    }
    assert_eq!(rig.state().aware_of().collect::<Vec<_>>(), [thief]);
}

#[test]
fn awareness_holds_and_then_decays_through_the_thresholds() {
    let mut rig = Rig::new(
        "senses: { damage: , awareness: { hold: 1, decay: 0.25, aware: 0.75, suspicious: 0.5 } }",
    );
    let thief = rig.hostile(5.0, 0.0);
    rig.hit(thief, 1.0);
    rig.story();
    rig.run(1.0);
    assert_eq!(rig.state().awareness(thief), 1.0);
    for (seconds, story) in [
        (0.95, vec![]),
        (0.3, vec!["suspicious"]),
        (1.0, vec!["unaware"]),
    ] {
        rig.run(seconds);
        assert_eq!(rig.story(), story);
    }
    rig.run(3.0);
    assert_eq!(rig.known(thief).awareness(), 0.0);
}

#[test]
fn awareness_does_not_depend_on_how_often_the_agent_is_updated() {
    let [lazy, eager] = [false, true].map(|is_eager| {
        let mut rig = Rig::new("senses: { sight: { awareness: 0.3 }, awareness: { hold: 0.5 } }");
        rig.is_eager = is_eager;
        let thief = rig.hostile(5.0, 0.0);
        rig.run(2.0);
        rig.put(thief, -5.0, 0.0);
        rig.run(2.0);
        rig.state().awareness(thief)
    });
    assert!(lazy > 0.2 && lazy < 0.5);
    assert_near(lazy, eager);
}
