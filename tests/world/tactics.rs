//! Squads, seats, slots, cover and shared tokens under whatever a game does to their holders.

use crate::honest_moves::yard;
use crate::host::{Host, assets, builder, enemy_at};
use foeman::base::Rng;
use foeman::{
    Actor, ActorId, AgentStatus, Error, Name, Seconds, Spawn, Stamp, Value, Vec3, Workers, World,
};
use std::collections::BTreeMap;

const TROOP: &str = "settings: s
tokens: { token.fire: { budget: 2, reissue_delay: 0.1 }, token.attack: 1 }
influence: { danger: { half_life: 1 } }
barks: { lines: { go: { reply: yes_sir, cooldown: 1 }, yes_sir: { seconds: 0.3 } } }
---
squad: troop
jobs: [{ tag: job.a, limit: 1, priority: 1 }, { tag: job.b, limit: 2, when: { morale: { min: 0.3 } } }]
---
object: bench
seats: [at: [1, 0, 0], at: [-1, 0, 0]]
ability: sit
stay: 0.5
effect: { add_tags: state.warm }
---
query: shelter
generate: { cover_points: { radius: 15 } }
tests: [{ distance: { to: self }, score: inverse }]
---
archetype: trooper
tree: main
squad: troop
senses: { sight: { radius: 40, half_angle: 180, detects: hostile, notices: [thing.body, state.warm] } }
targeting: { selector: closest }
---
tree: main
blackboard: { keeper: { type: actor, shared: true } }
root:
  repeat: forever
  optional: true
  sequence:
    - wait: 0.1
    - optional: true
      time_limit: 3
      random_selector:
        - { token: { tag: token.fire, scope: group, wait: true }, do: [bark: go, wait: 0.6] }
        - { token: { tag: token.fire, scope: world }, wait: 0.4 }
        - { token: { tag: token.attack, wait: true }, wait: 0.4 }
        - { hold_slot: { radius: 3 }, do: keep_slot }
        - { hold_slot: { anchor: leader(), shape: wedge }, do: keep_slot }
        - { cover: shelter, do: [hide, peek, idle] }
        - { hold_key: keeper, wait: 0.5 }
        - [use: bench, decline_job: 1]
        - stamp: { layer: danger, radius: 3, speed: 2 }
---
tree: still
root: idle";

const GROUPS: [&str; 2] = ["red", "blue"];

fn camp(seed: u64, workers: Workers) -> Host {
    let level = yard(&[
        [[10.0, 0.0, 4.0], [10.5, 1.1, 9.0]],
        [[12.0, 0.0, 13.0], [14.0, 3.0, 15.0]],
    ]);
    let world = builder(&assets(TROOP))
        .level(level)
        .seed(seed)
        .workers(workers);
    let mut host = Host::of(world.build().unwrap());
    host.player(24.0, 10.0);
    (0..8).for_each(|index| recruit(&mut host.world, index));
    furnish(&mut host.world);
    host
}

fn recruit(world: &mut World, index: usize) {
    let spawn = Spawn::new(
        "trooper",
        enemy_at(3.0 + (index % 2) as f32, 2.0 + 2.0 * (index % 8) as f32),
    );
    world.spawn_with(spawn.in_group(GROUPS[index % 2])).unwrap();
}

fn furnish(world: &mut World) {
    world
        .add_thing(
            Actor::new("bench")
                .at([6.0, 0.0, 10.0])
                .with_tag("object.bench"),
        )
        .unwrap();
}

fn agents(world: &World) -> Vec<ActorId> {
    world.agents().map(|(id, _)| id).collect()
}

fn meddle(world: &mut World, rng: &mut Rng) {
    let all = agents(world);
    let id = all[rng.below(all.len())];
    match rng.below(12) {
        0 => world.kill(id).unwrap(),
        1 | 2 => world.revive(id).unwrap(),
        3 => world.set_paused(id, true).unwrap(),
        4 | 5 => all
            .iter()
            .for_each(|&id| world.set_paused(id, false).unwrap()),
        6 => world.reset(id).unwrap(),
        7 => world
            .set_group(
                id,
                [None, Some("red".into()), Some("blue".into())][rng.below(3)].clone(),
            )
            .unwrap(),
        8 => {
            world.despawn(id).unwrap();
            recruit(world, rng.below(8));
        }
        9 => {
            world
                .despawn(world.actors().named("bench").unwrap())
                .unwrap();
            furnish(world);
        }
        10 => {
            let edited = TROOP.replace("wait: 0.6", ["wait: 0.6", "wait: 0.7"][rng.below(2)]);
            world.reload(&assets(&edited)).unwrap();
        }
        _ => {
            let saved = world.save_agent(id).unwrap();
            world.despawn(id).unwrap();
            world.restore_agent(saved).unwrap();
        }
    }
}

fn token_holders(world: &World) -> Vec<Vec<(ActorId, u32)>> {
    let pools = GROUPS.map(Name::new).map(Some).into_iter().chain([None]);
    pools
        .map(|group| world.shared_token_holders(group, "token.fire"))
        .collect()
}

#[track_caller]
fn assert_sound(world: &World) {
    let is_active = |id: ActorId| {
        world
            .mind(id)
            .is_ok_and(|mind| mind.status() == AgentStatus::Active)
    };
    for pool in token_holders(world) {
        assert!(
            pool.len() <= 2 && pool.iter().all(|&(id, _)| is_active(id)),
            "{pool:?}"
        );
    }
    let (mut seats, mut jobs) = (Vec::new(), BTreeMap::<_, usize>::new());
    for (id, mind) in world.agents() {
        let held = world.tactics(id).unwrap();
        assert!(is_active(id) || held == Default::default(), "{held:?}");
        assert_eq!(
            world.squad_of(id).is_some(),
            mind.status() != AgentStatus::Dead
        );
        assert!(
            held.seat
                .is_none_or(|seat| !seats.contains(&seat) && world.actor(seat.0).is_ok())
        );
        assert!(
            held.slot
                .is_none_or(|(anchor, _)| world.actors().living(anchor).is_some())
        );
        seats.extend(held.seat);
        held.job
            .into_iter()
            .for_each(|job| *jobs.entry((mind.group(), job)).or_default() += 1);
    }
    assert!(
        jobs.iter()
            .all(|((_, job), count)| *count <= if job.as_str() == "job.a" { 1 } else { 2 })
    );
    let speakers = agents(world)
        .into_iter()
        .filter(|&id| world.tactics(id).unwrap().line.is_some());
    let places: Vec<_> = speakers
        .map(|id| world.actor(id).unwrap().position())
        .collect();
    assert!(places.len() < 2 || places[0].distance(places[1]) > 10.0);
}

#[test]
fn no_seat_slot_job_cover_key_or_shared_token_leaks_whatever_happens() {
    let mut seen = BTreeMap::<&str, usize>::new();
    for seed in 0..12 {
        let (mut host, mut rng) = (camp(seed, Workers::inline()), Rng::new(seed));
        for _ in 0..400 {
            if rng.chance(0.1) {
                meddle(&mut host.world, &mut rng);
            }
            host.tick();
            assert_sound(&host.world);
        }
        for id in agents(&host.world) {
            host.world.set_tree(id, Some("still".into())).unwrap();
        }
        host.run(0.2);
        assert_eq!(token_holders(&host.world).concat(), []);
        for id in agents(&host.world) {
            let held = host.world.tactics(id).unwrap();
            assert_eq!(
                (held.slot, held.cover, held.seat),
                (None, None, None),
                "seed {seed}"
            );
        }
        for (taken, left) in [
            ("seat_taken", "seat_left"),
            ("cover_taken", "cover_left"),
            ("shared_token_claimed", "shared_token_released"),
        ] {
            assert_eq!(host.count(taken), host.count(left), "seed {seed}: {taken}");
        }
        for group in GROUPS {
            assert_eq!(
                host.world.group_key(group, "keeper").unwrap_or_default(),
                Value::Unset,
                "seed {seed}"
            );
        }
        host.events
            .iter()
            .for_each(|event| *seen.entry(event.name()).or_default() += 1);
    }
    for event in [
        "object_used",
        "peeked",
        "slot_changed",
        "job_changed",
        "bark_started",
        "noticed",
        "shared_token_claimed",
    ] {
        assert!(seen.get(event) > Some(&12), "{event}: {seen:?}");
    }
}

#[test]
fn saves_snapshots_and_threads_change_nothing() {
    let [plain, restored] = [false, true].map(|is_interrupted| {
        let workers = if is_interrupted {
            Workers::with_threads(2)
        } else {
            Workers::inline()
        };
        let (mut host, mut rng) = (camp(3, workers), Rng::new(3));
        for tick in 0..400 {
            if rng.chance(0.05) {
                meddle(&mut host.world, &mut rng);
            }
            host.tick();
            let mut bytes = Vec::new();
            match tick % 14 {
                0 if is_interrupted => bytes = host.world.save().unwrap(),
                7 if is_interrupted => host.world.snapshot(&mut bytes).unwrap(),
                _ => continue,
            }
            assert_eq!(host.world.restore(bytes).unwrap(), []);
        }
        host.events
    });
    plain
        .iter()
        .zip(&restored)
        .for_each(|(one, other)| assert_eq!(one, other));
    assert_eq!(plain.len(), restored.len());
}

#[test]
fn a_stamp_goes_round_walls_spreads_at_its_speed_holds_and_fades() {
    let level = yard(&[[[10.0, 0.0, 0.0], [10.2, 3.0, 16.0]]]);
    let mut host = Host::of(builder(&assets(TROOP)).level(level).build().unwrap());
    let mut stamp = Stamp::new("danger", [8.5, 0.0, 12.5], 12.0);
    (stamp.speed, stamp.hold) = (Some(4.0), Seconds::new(5.0));
    host.world.stamp_influence(stamp).unwrap();
    let read = |host: &Host, x: f32, z: f32| host.world.influence("danger", [x, 0.0, z]).unwrap();
    host.run(1.2);
    assert!((read(&host, 4.5, 12.5) - 2.0 / 3.0).abs() < 0.01);
    assert_eq!(read(&host, 11.5, 12.5), 0.0);
    host.run(1.8);
    // It is 3 m away through the wall, and 9 m round its end.
    assert!((0.2..0.3).contains(&read(&host, 11.5, 12.5)));
    assert_eq!(read(&host, 11.5, 8.5), 0.0);
    host.run(3.0);
    assert!((read(&host, 8.5, 12.5) - 0.5).abs() < 0.01);
    assert_eq!(
        host.world.influence("danger", [8.5, 4.0, 12.5]).unwrap(),
        0.0
    );
}

#[test]
fn a_bad_stamp_or_line_is_refused() {
    let mut host = camp(0, Workers::inline());
    let (id, before) = (agents(&host.world)[0], host.world.save().unwrap());
    for (layer, centre, radius) in [
        ("dnager", Vec3::ZERO, 1.0),
        ("danger", Vec3::NAN, 1.0),
        ("danger", Vec3::ZERO, 65.0),
        ("danger", Vec3::ZERO, 0.0),
    ] {
        assert!(
            host.world
                .stamp_influence(Stamp::new(layer, centre, radius))
                .is_err()
        );
    }
    assert!(matches!(
        host.world.bark(id, "og", 0, Seconds::ZERO),
        Err(Error::Unknown { .. })
    ));
    assert!(host.world.save().unwrap() == before);
}
