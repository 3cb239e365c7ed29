//! Follow-ups, feints, tokens and the other finer points of a close fight.

use crate::support::{example, holds, orc, play, position, records};

const BODIES: &str = "
---
body: orc
abilities:
  slash: { wind_up: 0.3, recovery: 0.7, damage: 1, windows: { combo: [0.4, 0.9] } }
  thrust: { wind_up: 0.2, damage: 1 }
  flinch: { recovery: 3 }
  parry: { recovery: 0.5, parry: true }
---
body: hero
health: 10000
abilities: { cut: { wind_up: 0.5, damage: 1 } }";

fn duel(seconds: u32, rest: &str, actions: &str) -> String {
    format!(
        "seconds: {seconds}\nactors: [{{ name: orc, archetype: orc, at: [0, 0, 0] }}, {{ name: hero, body: hero, at: [1.5, 0, 0] }}]\n{rest}\n---\naction_set: blows\nactions: {actions}{BODIES}"
    )
}

#[test]
fn a_follow_up_comes_by_its_chance_and_after_its_delay() {
    let actions = "{ slash: { windows: { combo: { follow_ups: thrust, chance: 0.5, delay: 0.2 } } }, thrust: { automatic: false } }";
    let arena = holds(&(duel(240, "", actions) + &orc("targeting:\nactions: blows", "", "idle")));
    let starts: Vec<_> = records(&arena, "action_started").collect();
    let combos = starts
        .windows(2)
        .filter(|pair| pair[1].field("action") == "thrust");
    let gaps: Vec<f64> = combos.map(|pair| pair[1].time() - pair[0].time()).collect();
    let share = gaps.len() as f64 / (starts.len() - gaps.len()) as f64;
    assert!((0.4..0.6).contains(&share), "{share}");
    assert!(gaps.iter().all(|gap| (0.6..0.75).contains(gap)), "{gaps:?}");
}

#[test]
fn a_feint_never_lands_and_may_lead_into_a_real_blow() {
    for (into, hits) in [("thrust", "happens"), ("[]", "never")] {
        let expect = format!(
            "expect: [never: {{ event: hit, ability: slash }}, {hits}: {{ event: hit, ability: thrust }}, {{ whenever: {{ event: feinted }}, then: {{ event: action_ended, action: slash, reason: cancelled }}, within: 0 }}]"
        );
        let actions = format!(
            "{{ slash: {{ feint: {{ after: 0.2, into: {into} }} }}, thrust: {{ automatic: false }} }}"
        );
        holds(&(duel(5, &expect, &actions) + &orc("targeting:\nactions: blows", "", "idle")));
    }
}

#[test]
fn a_reaction_may_let_actions_go_on() {
    for (blocks, starts) in [(true, "never"), (false, "happens")] {
        let rest = format!(
            "script: [{{ at: 1, do: {{ call: {{ who: orc, do: {{ react: {{ reaction: flinch }} }} }} }} }}]
expect: [{{ {starts}: {{ event: action_started }}, after: 1.1, by: 3.9 }}, happens: {{ event: reaction_ended, reason: completed }}]
---
reaction_set: winces
reactions: {{ flinch: {{ blocks_actions: {blocks} }} }}"
        );
        holds(
            &(duel(5, &rest, "{ slash: }")
                + &orc("targeting:\nactions: blows\nreactions: winces", "", "idle")),
        );
    }
}

#[test]
fn a_freed_slot_is_taken_in_the_same_tick_whatever_the_polling() {
    let by_timer = ("actions: { default: blows, interval: 2 }", "idle");
    let by_tree = (
        "",
        "{ repeat: forever, sequence: [{ token: { tag: token.attack, wait: true }, wait: 0.7 }, wait: 0.2] }",
    );
    for (sections, root) in [by_timer, by_tree] {
        let scene = format!(
            "seconds: 20
actors:
  - {{ name: orc, count: 4, archetype: orc, at: {{ around: [0, 0, 0], radius: 1 }} }}
  - {{ name: hero, body: hero, at: [1.5, 0, 0], token_budgets: {{ token.attack: 1 }} }}
expect:
  - {{ after: 3, whenever: {{ event: token_released }}, then: {{ event: token_claimed }}, within: 0 }}
  - {{ at_most: 1, from: {{ event: token_claimed }}, to: {{ event: token_released }} }}
  - {{ happens: {{ event: token_claimed }}, for_each: orc_* }}
---
action_set: blows
actions: {{ slash: {{ gates: {{ token: token.attack }} }} }}{BODIES}"
        );
        holds(&(scene + &orc(&format!("targeting:\n{sections}"), "", root)));
    }
}

#[test]
fn an_archetype_can_have_budgets_of_its_own() {
    let arena = holds(
        &("seconds: 1\nactors: [{ name: orc, archetype: orc }]".to_owned()
            + &orc("token_budgets: { token.attack: 5 }", "", "idle")),
    );
    assert_eq!(
        arena
            .world()
            .tokens()
            .free(arena.id_of("orc").unwrap(), &"token.attack".into()),
        Some(5)
    );
}

#[test]
fn a_role_swaps_the_movement_profile() {
    let scene = "seconds: 8
actors: [{ name: orc, archetype: orc, at: [0, 0, 0] }, { name: hero, at: [100, 0, 0] }]
script: [{ at: 4, do: { force_role: { who: orc, role: role.slow } } }]
---
role_set: parts
roles: [{ tag: role.fast, priority: 1, movement: { walk: 5, acceleration: 100 } }, { tag: role.slow }]";
    let sections = "targeting: { roles: parts }\nmovement: { walk: 1, acceleration: 100 }";
    let arena =
        holds(&(scene.to_owned() + &orc(sections, "", "[set_speed: walk, move_to: [90, 0, 0]]")));
    assert!(
        (position(&arena, "orc").x - 24.0).abs() < 0.7,
        "{}",
        position(&arena, "orc")
    );
}

#[test]
fn a_far_rival_needs_the_wider_margin() {
    for (x, takes_over) in [(3, "happens"), (9, "never")] {
        let scene = format!(
            "seconds: 2
actors: [{{ name: orc, archetype: orc, at: [0, 0, 0] }}, {{ name: tank, at: [1, 0, 0] }}, {{ name: rival, at: [{x}, 0, 0] }}]
script:
  - {{ at: 0.5, do: {{ call: {{ who: orc, do: {{ add_threat: {{ source: tank, amount: 100 }} }} }} }} }}
  - {{ at: 1, do: {{ call: {{ who: orc, do: {{ add_threat: {{ source: rival, amount: 120 }} }} }} }} }}
expect: [{takes_over}: {{ event: threat_target_changed, target: rival }}]"
        );
        holds(&(scene + &orc("threat: { margin: 1.1, far_margin: 1.3 }", "", "idle")));
    }
}

#[test]
fn a_blow_that_dies_with_its_attacker_is_not_parried() {
    for (then, reacts) in [("note: lives", "happens"), ("kill: hero", "never")] {
        let rest = format!(
            "script: [{{ at: 1, do: [stimulus: {{ who: orc, tag: stimulus.attack_telegraphed, source: hero }}, {then}] }}]
expect: [{reacts}: {{ event: reaction_started }}]
---
reaction_set: guards
reactions: {{ parry: }}
rules: {{ blow: {{ stimulus: stimulus.attack_telegraphed, links: parry }} }}"
        );
        holds(&(duel(2, &rest, "{ slash: }") + &orc("reactions: guards", "", "idle")));
    }
}

#[test]
fn the_shipped_enemies_land_blows_on_a_player_who_walks_away() {
    let melee = [
        "melee/enemy",
        "melee/senses",
        "melee/tree",
        "melee/branches",
        "melee/bodies",
        "queries/strafe",
    ];
    for (archetype, files) in [
        ("swordsman", &melee[..]),
        ("raider", &["siege/raider", "siege/rules", "siege/bodies"]),
    ] {
        let mut text = format!(
            "version: 1\nscene: s\nseconds: 60
actors: [{{ name: foe, archetype: {archetype}, at: [0, 0, 0] }}, {{ name: walker, body: walker, at: [4, 0, 0], plan: [walk_to: [200, 0, 0]] }}]
---\nversion: 1\nbody: walker\nhealth: 10000"
        );
        for file in files {
            text += &format!(
                "\n---\n{}",
                std::fs::read_to_string(example(&format!("{file}.yaml"))).unwrap()
            );
        }
        let hits = records(&play(&text), "hit").count();
        assert!(hits >= 8, "{archetype}: {hits}");
    }
}
