use crate::level::Wall;
use crate::rig::{Rig, assert_near, senses, words};
use foeman_core::{Attitude, Name, Noise, Seconds, Team, Vec3};
use foeman_perception::Known;

#[test]
fn the_last_known_position_follows_a_target_and_freezes_when_it_hides() {
    let mut rig = Rig::new("senses: { sight: }");
    rig.wall = Some(Wall::at(8.0));
    let thief = rig.hostile(4.0, 0.0);
    for (x, remembered) in [(4.0, 4.0), (6.0, 6.0), (9.0, 6.0), (11.0, 6.0)] {
        rig.put(thief, x, 0.0);
        rig.look();
        assert_eq!(rig.known(thief).last_position().x, remembered);
        let unseen_for = rig.known(thief).time_since_sensed(rig.now);
        assert_eq!(unseen_for.is_zero(), x == remembered);
    }
}

#[test]
fn the_predicted_position_carries_on_for_the_prediction_time() {
    let mut rig = Rig::new("senses: { damage: , prediction: 2 }");
    let thief = rig.hostile(0.0, 0.0);
    (rig.actors.set_pose(thief, Vec3::X, Vec3::X, Vec3::Z * 3.0)).unwrap();
    rig.hit(thief, 1.0);
    for expected in [3.0, 6.0, 6.0] {
        rig.run(1.0);
        assert_near(
            rig.known(thief).predicted_position(rig.now, &rig.senses).z,
            expected,
        );
    }
}

#[test]
fn a_target_that_is_seen_then_only_heard_is_forgotten_once() {
    let mut rig = Rig::new(
        "senses: { sight: { memory: 2 }, hearing: { memory: 3 }, awareness: { decay: 0 } }",
    );
    let thief = rig.hostile(5.0, 0.0);
    rig.look();
    rig.put(thief, -5.0, 0.0);
    rig.look();
    rig.sound(Noise::at([-5.0, 0.0, 0.0]).with_source(thief));
    let place = |sense| Some(rig.known(thief).trace(&Name::new(sense))?.position.x);
    assert_eq!((place("sight"), place("hearing")), (Some(5.0), Some(-5.0)));
    assert_eq!(rig.known(thief).last_position().x, -5.0);
    assert_eq!(rig.known(thief).attitude(), Attitude::Hostile);
    assert_eq!(rig.story(), ["sight", "aware", "lost sight", "hearing"]);

    rig.run(2.95);
    assert_eq!(rig.known(thief).traces().len(), 1);
    assert!(rig.story().is_empty());
    rig.tick();
    assert_eq!(rig.story(), ["lost hearing", "unaware", "forgotten"]);
    rig.run(10.0);
    assert!(rig.story().is_empty());
}

#[test]
fn every_sense_lets_go_of_a_source_that_turns_friendly() {
    let mut rig = Rig::new("senses: { sight: , damage: }\nthreat:");
    let thief = rig.hostile(5.0, 0.0);
    rig.hit(thief, 1.0);
    rig.story();
    rig.actors.set_team(thief, Team::ENEMIES).unwrap();
    rig.look();
    let expected = [
        "lost sight",
        "lost damage",
        "lost threat",
        "new threat target",
        "unaware",
        "forgotten",
    ];
    assert_eq!(rig.story(), expected);
}

#[test]
fn a_noise_does_not_move_a_source_that_is_in_sight() {
    let mut rig = Rig::new("senses: { sight: , hearing: }");
    let thief = rig.hostile(5.0, 0.0);
    rig.sound(Noise::at([-5.0, 0.0, 0.0]).with_source(thief));
    assert_eq!(rig.known(thief).last_position().x, 5.0);
}

#[test]
fn a_source_that_despawns_is_lost_and_forgotten_and_not_taken_for_its_successor() {
    let mut rig = Rig::new("senses: { sight: }");
    let thief = rig.hostile(5.0, 0.0);
    rig.look();
    rig.story();
    rig.actors.remove(thief).unwrap();
    let successor = rig.hostile(5.0, 0.0);
    assert_eq!(successor.index(), thief.index());
    rig.look();
    assert_eq!(
        rig.story(),
        ["lost sight", "unaware", "forgotten", "sight", "aware"]
    );
    assert!(rig.state().sees(successor) && rig.state().known(thief).is_none());
}

#[test]
fn an_agent_without_sight_also_learns_of_a_death() {
    let mut rig = Rig::new("senses: { damage: }");
    let thief = rig.hostile(5.0, 0.0);
    rig.hit(thief, 1.0);
    rig.kill(thief);
    rig.look();
    assert_eq!(
        rig.story(),
        ["damage", "aware", "lost damage", "unaware", "forgotten"]
    );
}

#[test]
fn weighted_strengths_rank_the_sources_and_fade_with_memory() {
    let mut rig = Rig::new(
        "senses: { sight: { far_strength: 0, radius: 10 }, damage: { weight: 2, memory: 4 } }",
    );
    let [far, near, archer] = [8.0, 4.0, -30.0].map(|x| rig.hostile(x, 0.0));
    let ranking = |rig: &Rig| rig.state().ranked().map(Known::source).collect::<Vec<_>>();
    rig.hit(archer, 1.0);
    assert_eq!(ranking(&rig), [archer, near, far]);
    assert_near(rig.known(archer).relevance(), 2.0);
    rig.run(3.2);
    assert_eq!(ranking(&rig), [near, archer, far]);
    assert_eq!(rig.state().most_relevant().map(Known::source), Some(near));
}

#[test]
fn forgetting_takes_the_threat_too_and_raises_the_events() {
    let mut rig = Rig::new("senses: { damage: , threat: false }\nthreat:");
    let [first, second] = [1.0, 2.0].map(|x| rig.hostile(x, 0.0));
    rig.hit(first, 9.0);
    rig.hit(second, 1.0);
    let mut events = Vec::new();
    rig.state_mut().forget(first, &mut events);
    let story: Vec<_> = events.iter().map(words).collect();
    assert_eq!(
        story,
        ["lost damage", "unaware", "forgotten", "new threat target"]
    );
    rig.tick();
    assert_eq!(rig.state().threat_target(), Some(second));
    rig.state_mut().forget_all(&mut events);
    assert!(rig.state().all_known().is_empty() && rig.state().threat_table().is_empty());
}

#[test]
fn memory_survives_senses_being_reordered_added_and_removed() {
    let mut rig = Rig::new("senses: { damage: , touch: }\nthreat:");
    let thief = rig.hostile(5.0, 0.0);
    rig.hit(thief, 1.0);
    rig.story();
    let mut reload = |text| {
        rig.senses = senses(text);
        rig.state_mut().wake();
        rig.tick();
        rig.story()
    };
    assert!(reload("senses: { touch: , hearing: , damage: }\nthreat:").is_empty());
    assert_eq!(reload("senses: { sight: , damage: }\nthreat:"), ["sight"]);
    assert_eq!(
        reload("senses: { damage: }"),
        ["lost sight", "new threat target"]
    );
    let hit = rig.known(thief).trace(&Name::new("damage")).unwrap();
    assert_eq!(hit.time.elapsed(), Seconds::new(0.05));
}
