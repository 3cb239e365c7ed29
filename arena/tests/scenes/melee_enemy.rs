//! The shipped melee enemy, rule by rule.

use crate::support::{assert_holds, example, played};
use foeman::Level;
use foeman_arena::{Arena, Scene};

const EXTRA_BODIES: &str = "version: 1\nbody: plain\nabilities: { equip: { grants: armed }, default_attack: { wind_up: 0.3, damage: 1 } }";

fn enemy_scene(rest: &str) -> Scene {
    let files = [
        "melee/enemy.yaml",
        "melee/senses.yaml",
        "melee/tree.yaml",
        "melee/branches.yaml",
        "melee/bodies.yaml",
        "queries/strafe.yaml",
    ];
    let assets = files
        .map(|file| std::fs::read_to_string(example(file)).unwrap())
        .join("\n---\n");
    Scene::from_text(&format!(
        "version: 1\nscene: test\n{rest}\n---\n{EXTRA_BODIES}\n---\n{assets}"
    ))
    .unwrap()
}

#[track_caller]
fn holds(rest: &str) -> Arena {
    let arena = played(Arena::builder(&enemy_scene(rest)));
    assert_holds(&arena);
    arena
}

#[test]
fn seeing_a_hostile_starts_a_fight_and_a_second_one_does_not_steal_it() {
    holds(
        "seconds: 6
actors:
  - { name: guard, archetype: swordsman, at: [0, 0, 0] }
  - { name: friend, team: 1, at: [3, 0, 1] }
  - { name: first, body: wanderer, at: [20, 0, 0], plan: [run_to: [9, 0, 0]] }
  - { name: second, body: wanderer, at: [30, 0, 1], plan: [run_to: [5, 0, 1]] }
expect:
  - happens: { event: key_changed, key: attack_target, value: first }
  - happens: { event: key_changed, key: state, value: attacking }
  - happens: { event: sensed, source: second }
  - never: { event: key_changed, key: attack_target, value: [second, friend] }",
    );
}

#[test]
fn a_shot_from_behind_starts_a_fight_without_a_stun() {
    holds(
        "seconds: 3
actors: [{ name: guard, archetype: swordsman, at: [0, 0, 0] }, { name: archer, at: [-9, 0, 0] }]
script: [{ at: 1, do: { damage: { who: guard, amount: 1, source: archer } } }]
expect:
  - { happens: { event: key_changed, key: attack_target, value: archer }, after: 1, by: 1.1 }
  - { happens: { event: key_changed, key: state, value: attacking }, after: 1, by: 1.1 }
  - never: { event: key_changed, value: being_hit }",
    );
}

#[test]
fn another_hit_starts_the_stun_again_and_sight_does_not_end_it() {
    holds(
        "seconds: 4
actors: [{ name: guard, archetype: swordsman, at: [0, 0, 0] }, { name: hero, body: wanderer, at: [10, 0, 0] }]
script:
  - { at: 1, do: { damage: { who: guard, amount: 1, source: hero, tags: damage.melee } } }
  - { at: 1.6, do: { damage: { who: guard, amount: 1, source: hero, tags: damage.melee } } }
expect:
  - { happens: { event: key_changed, value: being_hit }, after: 1, by: 1.1 }
  - { never: { event: key_changed, value: attacking }, after: 1, by: 2.35 }
  - { happens: { event: key_changed, value: attacking }, after: 2.35, by: 2.6 }",
    );
}

#[test]
fn a_newer_noise_redirects_the_search() {
    let arena = holds(
        "seconds: 14
actors: [{ name: guard, archetype: swordsman, at: [0, 0, 0] }]
script: [{ at: 1, do: { noise: { at: [10, 0, 0] } } }, { at: 2, do: { noise: { at: [0, 0, 8] } } }]
expect: [in_order: [{ event: key_changed, value: investigating }, { event: key_changed, value: passive }]]",
    );
    let guard = arena.world().actor(arena.id_of("guard").unwrap()).unwrap();
    assert!(
        guard.position().distance([0.0, 0.0, 8.0].into()) < 1.1,
        "{}",
        guard.position()
    );
}

#[test]
fn a_noise_never_pulls_it_out_of_a_fight() {
    holds(
        "seconds: 5
actors: [{ name: guard, archetype: swordsman, at: [0, 0, 0] }, { name: hero, body: wanderer, at: [8, 0, 0] }]
script: [{ at: 2, do: { noise: { at: [0, 0, 5] } } }]
expect: [happens: { event: sensed, sense: hearing }, never: { event: key_changed, value: investigating }]",
    );
}

#[test]
fn after_the_grace_time_it_searches_where_the_target_was_last_seen() {
    let arena = holds(
        "seconds: 4.5
actors: [{ name: guard, archetype: swordsman, at: [0, 0, 0] }, { name: hero, body: wanderer, at: [8, 0, 0] }]
script: [{ at: 1, do: { teleport: { who: hero, to: [300, 0, 0] } } }]
expect:
  - { never: { event: key_changed, value: investigating }, by: 3.7 }
  - { happens: { event: key_changed, value: investigating }, by: 4.3 }",
    );
    let spot = arena
        .world()
        .key(arena.id_of("guard").unwrap(), "point_of_interest")
        .unwrap();
    assert_eq!(spot, foeman::Vec3::new(8.0, 0.0, 0.0).into());
}

#[test]
fn it_stands_down_when_its_target_dies_or_goes() {
    for deed in ["kill", "despawn"] {
        holds(&format!(
            "seconds: 8
actors: [{{ name: guard, archetype: swordsman, at: [0, 0, 0] }}, {{ name: hero, body: wanderer, at: [8, 0, 0] }}]
script: [{{ at: 3, do: {{ {deed}: hero }} }}]
expect:
  - {{ happens: {{ event: key_changed, value: passive }}, after: 3, by: 3.5 }}
  - never: {{ event: key_changed, value: investigating }}"
        ));
    }
}

#[test]
fn death_stops_its_swing_and_all_that_it_would_do() {
    holds(
        "seconds: 8
actors: [{ name: guard, archetype: swordsman, at: [0, 0, 0] }, { name: hero, body: wanderer, at: [4, 0, 0] }]
script: [{ at: { event: ability_started, ability: combo }, delay: 0.1, do: { kill: guard } }]
expect:
  - happens: { event: key_changed, key: state, value: dead }
  - happens: { event: ability_ended, ability: combo, reason: interrupted }
  - { never: { event: [hit, ability_started, query_finished, sensed] }, after: { event: died } }",
    );
}

#[test]
fn a_body_without_a_combo_uses_the_default_attack() {
    holds(
        "seconds: 5
actors: [{ name: guard, archetype: swordsman, body: plain, at: [0, 0, 0] }, { name: hero, body: wanderer, at: [4, 0, 0] }]
expect: [happens: { event: hit, ability: default_attack }, never: { event: ability_refused }]",
    );
}

#[test]
fn it_rejoins_its_route_where_it_left_off() {
    holds(
        "seconds: 30
actors:
  - name: guard
    archetype: swordsman
    at: [0, 0, 0]
    keys: { patrol_route: { points: [[2, 0, 0], [8, 0, 0], [8, 0, 6]], mode: back_and_forth } }
script: [{ at: { event: route_point_reached, point: 1 }, delay: 0.5, do: { noise: { at: [2, 0, 4] } } }]
expect:
  - after: { event: key_changed, value: passive }
    first: { event: route_point_reached, point: 2 }
    before: { event: route_point_reached, point: [1, 3] }
  - after: { event: route_point_reached, point: 3 }
    first: { event: route_point_reached, point: 2 }
    before: { event: route_point_reached, point: 1 }",
    );
}

#[test]
fn with_no_room_to_strafe_it_stays_and_strikes_again() {
    let scene = enemy_scene(
        "seconds: 8
actors: [{ name: guard, archetype: swordsman, at: [0.5, 0, 1.5] }, { name: hero, body: wanderer, at: [2.2, 0, 1.5] }]
expect:
  - { happens: { event: query_finished, query: strafe, picked: 0 }, times: 2 }
  - { happens: { event: ability_started, ability: combo }, times: 3 }
  - never: { event: key_changed, key: point_of_interest }",
    );
    assert_holds(&played(
        Arena::builder(&scene).level(Level::from_tiles(["...", "...", "..."]).unwrap()),
    ));
}

#[test]
fn a_stun_cuts_the_swing_short_and_turns_it_to_the_attacker() {
    let arena = holds(
        "seconds: 1.35
actors:
  - { name: guard, archetype: swordsman, at: [0, 0, 0] }
  - { name: hero, body: wanderer, at: [1.8, 0, 0] }
  - { name: rogue, body: wanderer, at: [0, 0, -4] }
script:
  - { at: 0, do: { add_tag: { who: guard, tag: armed } } }
  - { at: 0.6, do: { damage: { who: guard, amount: 1, source: rogue, tags: damage.melee } } }
expect:
  - { happens: { event: ability_ended, ability: combo, target: hero, reason: cancelled }, after: 0.6, by: 0.7 }
  - { never: { event: ability_started }, after: 0.6 }",
    );
    let guard = arena.world().actor(arena.id_of("guard").unwrap()).unwrap();
    assert!(guard.faces([0.0, 0.0, -4.0].into(), 15.0));
}

#[test]
fn it_arms_once_then_strikes_and_strafes_in_turn_and_follows_a_target_that_backs_off() {
    holds(
        "seconds: 20
actors:
  - { name: guard, archetype: swordsman, at: [0, 0, 0] }
  - { name: hero, body: wanderer, at: [8, 0, 0], plan: [wait_for: { event: query_finished }, walk_to: [14, 0, 0]] }
expect:
  - in_order:
      - { event: ability_ended, ability: equip }
      - { event: hit, ability: combo }
      - { event: query_finished, query: strafe, picked: 1 }
      - { event: hit, ability: combo }
      - { event: query_finished, query: strafe, picked: 1 }
  - { never: { event: ability_started, ability: equip }, after: { event: ability_ended, ability: equip } }",
    );
}
