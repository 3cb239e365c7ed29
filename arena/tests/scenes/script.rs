//! What scripts can do, and how the arena's abilities meet.

use crate::support::{assert_holds, play};

const ASSETS: &str = "
version: 1
archetype: fighter
senses: { damage: }
targeting: { roles: parts }
actions: jabs
reactions: guards
---
version: 1
role_set: parts
roles: [{ tag: role.front }, { tag: role.rear, limit: 0 }]
---
version: 1
action_set: jabs
actions: { jab: { gates: { token: token.attack }, cooldown: 0.5, world: { blocked_by: truce } } }
---
version: 1
action_set: kicks
actions: { kick: }
---
version: 1
reaction_set: guards
reactions: { parry: }
rules: { any: { stimulus: stimulus.attack_telegraphed, links: parry } }
---
version: 1
body: fighter
vitals: { stamina: 10 }
abilities:
  jab: { wind_up: 0.5, damage: 1 }
  kick: { wind_up: 0.5, damage: 1, costs: { stamina: 6 } }
  parry: { recovery: 0.6, parry: true }
---
version: 1
body: hero
abilities:
  cut: { wind_up: 0.3, damage: 1 }
  smash: { wind_up: 0.3, damage: 1, tags: attack.unblockable }";

#[track_caller]
fn holds(plan: &str, script: &str, expect: &str) {
    assert_holds(&play(&format!(
        "version: 1\nscene: test\nseconds: 6
actors:
  - {{ name: orc, archetype: fighter, at: [0, 0, 0] }}
  - {{ name: hero, body: hero, at: [1.5, 0, 0], plan: [{plan}] }}
script: [{script}]\nexpect: [{expect}]\n---{ASSETS}"
    )));
}

#[test]
fn a_parry_stops_a_blow_unless_it_is_unblockable() {
    holds(
        "fight: { with: cut, pause: 1 }",
        "",
        "happens: { event: parried }, never: { event: hit, agent: hero }",
    );
    holds(
        "fight: { with: smash, pause: 1 }",
        "",
        "never: { event: parried }, happens: { event: hit, agent: hero }",
    );
}

#[test]
fn a_refusal_spends_no_token() {
    holds(
        "",
        "{ at: 0, do: { refuse: { who: orc, ability: jab, seconds: 2 } } }",
        "happens: { event: ability_refused }, { never: { event: cooldown_started }, by: 2 }, { happens: { event: hit }, after: 2 },
         { whenever: { event: ability_refused }, then: { event: token_released }, within: 0.1 }",
    );
}

#[test]
fn a_stagger_interrupts_an_action() {
    holds(
        "",
        "{ at: { event: action_started }, delay: 0.2, do: { stagger: { who: orc, seconds: 2 } } }",
        "happens: { event: action_ended, reason: interrupted }, { never: { event: hit }, by: 2.5 }, happens: { event: hit }",
    );
}

#[test]
fn an_override_changes_the_set_and_a_body_refuses_what_it_cannot_pay_for() {
    holds(
        "",
        "{ at: 1, do: { override_sets: { who: orc, actions: kicks } } }",
        "{ never: { event: action_started, action: jab }, after: 1.1 },
         in_order: [{ event: hit, ability: kick }, { event: ability_refused, reason: too costly }]",
    );
}

#[test]
fn each_of_these_deeds_stops_the_attacks_until_it_is_undone() {
    let pairs = [
        ("pause: orc", "resume: orc"),
        ("kill: orc", "reset: orc"),
        (
            "set_budget: { tag: token.attack, budget: 0 }",
            "set_budget: { who: hero, tag: token.attack, budget: 1 }",
        ),
        ("add_tag: { tag: truce }", "remove_tag: { tag: truce }"),
        (
            "add_tag: { who: orc, tag: action.blocked }",
            "remove_tag: { who: orc, tag: action.blocked }",
        ),
        (
            "add_tag: { who: hero, tag: state.invulnerable }",
            "remove_tag: { who: hero, tag: state.invulnerable }",
        ),
        (
            "set_team: { who: hero, team: 1 }",
            "set_team: { who: hero, team: 0 }",
        ),
        (
            "teleport: { who: hero, to: [9, 0, 0] }",
            "teleport: { who: hero, to: [1.5, 0, 0] }",
        ),
    ];
    for (deed, undoing) in pairs {
        holds(
            "",
            &format!("{{ at: 1, do: {{ {deed} }} }}, {{ at: 4, do: {{ {undoing} }} }}"),
            &format!(
                "{{ happens: {{ event: hit }}, by: 1 }}, {{ that: '{deed}', never: {{ event: hit }}, after: 1.7, by: 4 }}, {{ that: '{undoing}', happens: {{ event: hit }}, after: 4 }}"
            ),
        );
    }
}

#[test]
fn a_script_can_force_a_role_and_send_a_stimulus() {
    holds(
        "",
        "{ at: 1, do: [force_role: { who: orc, role: role.rear }, stimulus: { who: orc, tag: stimulus.attack_telegraphed, source: hero }] }",
        "happens: { event: role_changed, old: role.front, new: role.rear }, { happens: { event: reaction_started, target: hero }, after: 1, by: 1.1 }",
    );
}

#[test]
fn a_blast_hurts_those_whom_its_damage_filter_allows() {
    for (hurts, hit, spared) in [
        ("enemies", "foe, cow", "pal"),
        ("friends", "pal", "foe, cow"),
        ("neutrals", "cow", "foe, pal"),
    ] {
        let each: Vec<_> = hit
            .split(", ")
            .map(|name| format!("happens: {{ event: hit, target: {name} }}"))
            .collect();
        assert_holds(&play(&format!(
            "version: 1\nscene: test\nseconds: 2
actors:
  - {{ name: mage, body: mage, at: [0, 0, 0], plan: [fight: {{ with: blast, on: foe }}] }}
  - {{ name: foe, team: 1, at: [1.5, 0, 0] }}
  - {{ name: pal, at: [0, 0, 2] }}
  - {{ name: cow, team: null, at: [0, 0, -2] }}
expect: [{}, never: {{ event: hit, target: [{spared}] }}]
---
version: 1
body: mage
abilities: {{ blast: {{ wind_up: 0.2, damage: 1, area: true, reach: 4, half_angle: 180, hurts: {hurts} }} }}",
            each.join(", ")
        )));
    }
}

#[test]
fn a_dodge_that_ends_out_of_reach_still_counts_as_one() {
    let assets = ASSETS.replace("parry: true", "dodge: 6");
    assert_holds(&play(&format!(
        "version: 1\nscene: test\nseconds: 1
actors:
  - {{ name: orc, archetype: fighter, at: [0, 0, 0] }}
  - {{ name: hero, body: hero, at: [1.5, 0, 0], plan: [fight: {{ with: smash, times: 1 }}] }}
expect: [happens: {{ event: dodged }}, never: {{ event: missed, agent: hero }}]\n---{assets}"
    )));
}
