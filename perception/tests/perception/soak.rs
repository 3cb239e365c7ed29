use crate::level::Wall;
use crate::rig::Rig;
use foeman_core::{Damage, Noise, Rng, Seconds, Team};
use foeman_perception::{AwarenessLevel, PerceptionEvent, SenseInput};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::{BTreeMap, BTreeSet};

const EVERYTHING: &str = "
senses:
  sight: { awareness: 1, memory: 1 }
  hearing: { awareness: 0.4, memory: 0.5, along_navmesh: true }
  damage: { memory: 2 }
  touch: { memory: 0 }
  team: { relay: true, detects: hostile }
  awareness: { hold: 0.3, decay: 0.8 }
threat: { half_life: 0.5, margin: 1.1 }
";

fn restored<T: Serialize + DeserializeOwned>(state: &T) -> T {
    postcard::from_bytes(&postcard::to_stdvec(state).unwrap()).unwrap()
}

fn chaos(seed: u64, is_restored_each_tick: bool) -> Rig {
    let (mut rig, mut rng) = (Rig::new(EVERYTHING), Rng::new(seed));
    rig.wall = Some(Wall::at(3.0));
    rig.rays_per_tick = seed.is_multiple_of(2).then_some(3);
    let agents = [rig.guard, rig.ally(-4.0, 2.0), rig.ally(6.0, 0.0)];
    let mut others = [(); 4].map(|()| rig.hostile(8.0, 0.0));
    for _ in 0..400 {
        let (agent, slot) = (agents[rng.below(3)], rng.below(4));
        let (source, x, z) = (others[slot], rng.range(-20.0, 20.0), rng.range(-9.0, 9.0));
        match rng.below(12) {
            0 => rig.post(agent, Damage::new(x.abs()).with_source(source)),
            1 => rig.post(agent, Noise::at([x, 0.0, z]).with_source(source)),
            2 => rig.post(agent, SenseInput::Touch(source)),
            3 => rig.post(
                agent,
                SenseInput::Taunt {
                    source,
                    duration: Seconds::from(z / 9.0),
                },
            ),
            4 => rig
                .actors
                .set_team(source, Team::new([0, 1, 255][rng.below(3)]))
                .unwrap(),
            5 if x > 10.0 => rig.kill(source),
            6 => {
                rig.actors.remove(source).unwrap();
                others[slot] = rig.hostile(x, z);
            }
            _ => rig.put(source, x, z),
        }
        if is_restored_each_tick {
            rig.minds
                .values_mut()
                .for_each(|mind| *mind = restored(mind));
            rig.budget = restored(&rig.budget);
        }
        rig.tick();
    }
    others.into_iter().for_each(|other| rig.kill(other));
    rig.look();
    rig
}

#[test]
fn events_pair_up_and_nothing_is_left_when_every_source_is_dead() {
    for seed in 0..20 {
        let rig = chaos(seed, false);
        let (mut held, mut levels, mut known) = (BTreeSet::new(), BTreeMap::new(), BTreeSet::new());
        for (agent, event) in rig.events.iter().cloned() {
            match event {
                PerceptionEvent::Sensed(sensed) => {
                    let Some(source) = sensed.source else {
                        continue;
                    };
                    known.insert((agent, source));
                    assert_eq!(held.insert((agent, source, sensed.sense)), sensed.is_new);
                }
                PerceptionEvent::Lost { source, sense, .. } => {
                    assert!(held.remove(&(agent, source, sense)))
                }
                PerceptionEvent::Forgotten { source, .. } => {
                    assert!(known.remove(&(agent, source)))
                }
                PerceptionEvent::AwarenessChanged {
                    source, old, new, ..
                } => {
                    assert_eq!(levels.insert((agent, source), new).unwrap_or_default(), old);
                }
                _ => {}
            }
        }
        assert!(
            rig.events.len() > 200 && held.is_empty() && known.is_empty(),
            "seed {seed}"
        );
        assert!(
            levels
                .values()
                .all(|level| *level == AwarenessLevel::Unaware)
        );
        assert!(
            rig.minds
                .values()
                .all(|(mind, _)| mind.threat_table().is_empty())
        );
    }
}

#[test]
fn state_that_is_saved_and_restored_carries_on_the_same() {
    for seed in 0..4 {
        assert_eq!(chaos(seed, true).events, chaos(seed, false).events);
    }
}
