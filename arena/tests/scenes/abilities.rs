//! What the arena's abilities, cues and expectations about place and time can do.

use crate::support::{holds, orc, play, position, records, versioned};

const GUNS: &str = "
---
body: orc
vitals: { ammo: 2 }
abilities:
  shoot: { wind_up: 0.1, damage: 5, reach: 30, costs: { ammo: 1 }, projectile: { speed: 20 } }
  reload: { wind_up: 1, restores: { ammo: 2 }, holds_tags: state.crouching }
  lob: { damage: 9, reach: 30, projectile: { speed: 20, blast: { radius: 3, fuse: 1 } } }
  leap: { wind_up: 0.5, lunge: 4 }";

fn range(cues: &str, expect: &str, root: &str) -> String {
    format!(
        "seconds: 6
actors: [{{ name: orc, archetype: orc, at: [0, 0, 0] }}, {{ name: hero, at: [20, 0, 0] }}, {{ name: aside, at: [21, 0, 2], target: false }}]
script: [{cues}]
expect: [{expect}]{GUNS}"
    ) + &orc("targeting:", "", &format!("[wait: 0.5, {root}, idle]"))
}

#[test]
fn a_shot_takes_time_to_fly_and_can_be_outrun_or_walled_off() {
    holds(&range(
        "",
        "{ happens: { event: hit, target: hero }, after: 1.5, by: 1.7 }",
        "ability: shoot",
    ));
    let wall =
        "{ at: 1, do: { add_obstacle: { name: wall, at: [15, 1, 0], half_size: [0.1, 1, 2] } } }";
    for cue in [
        wall,
        "{ at: 1, do: { teleport: { who: hero, to: [20, 0, -2] } } }",
    ] {
        holds(&range(
            cue,
            "never: { event: hit }, happens: { event: missed }",
            "ability: shoot",
        ));
    }
}

#[test]
fn a_blast_hurts_those_in_its_radius_whom_no_wall_shields() {
    let victims = |cues| {
        let arena = holds(&range(
            cues,
            "{ whenever: { event: landed }, then: { event: exploded }, within: 1.05 }",
            "ability: lob",
        ));
        records(&arena, "hit").count()
    };
    assert_eq!(victims(""), 2);
    assert_eq!(
        victims(
            "{ at: 0, do: { add_obstacle: { name: wall, at: [20, 1, 1], half_size: [2, 1, 0.1] } } }"
        ),
        1
    );
}

#[test]
fn ammunition_runs_out_until_a_reload_during_which_the_body_crouches() {
    let root = "ability: shoot, ability: shoot, { optional: true, ability: shoot }, ability: reload, ability: shoot";
    let order = "in_order: [{ event: ability_refused }, { event: ability_ended, ability: reload }, { event: ability_started, ability: shoot }]";
    let scene = range("", order, root);
    let height = |arena: foeman_arena::Arena| {
        arena
            .world()
            .actor(arena.id_of("orc").unwrap())
            .unwrap()
            .height()
    };
    assert_eq!(height(holds(&scene)), 1.8);
    assert_eq!(
        height(play(&versioned(
            &scene.replace("seconds: 6", "seconds: 1.5")
        ))),
        0.9
    );
}

#[test]
fn a_lunge_carries_the_body_forward_and_stops_short_of_its_target() {
    let travel = |cue| position(&holds(&range(cue, "", "ability: leap")), "orc").x;
    assert!((travel("") - 4.0).abs() < 0.3);
    assert!(
        (travel("{ at: 0, do: { teleport: { who: hero, to: [3, 0, 0] } } }") - 1.9).abs() < 0.05
    );
}

#[test]
fn cues_repeat_and_spawn() {
    let scene = "seconds: 10
actors: [{ name: orc, count: 5, archetype: orc, spawned: false }, { name: hero }]
script:
  - { at: 1, every: 2, times: 3, do: { spawn: { who: orc_*, count: 2 } } }
  - { at: { event: target_changed }, times: 2, do: { note: more } }";
    let arena = holds(&(scene.to_owned() + &orc("targeting:", "", "idle")));
    let seconds = |event| {
        records(&arena, event)
            .map(|it| it.time() as u32)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        (seconds("target_changed"), seconds("note")),
        (vec![1, 1, 3, 3, 5], vec![1, 3])
    );
}

#[test]
fn expectations_about_place_time_and_rate_can_be_missed() {
    for (kept, missed, cause) in [
        (
            "{ who: hero, stays_within: 9, of: [0, 0, 0] }",
            "{ who: hero, stays_within: 7, of: [0, 0, 0] }",
            "hero was outside",
        ),
        (
            "{ who: hero, stays_within: 4, of: post, share: 0.2 }",
            "{ who: hero, stays_within: 4, of: post, share: 0.3 }",
            "within 4 m",
        ),
        (
            "{ who: hero, never_idle_for: 6 }",
            "{ who: hero, never_idle_for: 4 }",
            "idle for 4 s",
        ),
        (
            "{ happens: { event: note }, per_minute: { min: 29 } }",
            "{ happens: { event: note }, per_minute: { max: 20 } }",
            "times a minute",
        ),
        (
            "{ happens: { event: note }, out_of: { event: [note, noise_made] }, share: 0.8 }",
            "{ happens: { event: note }, out_of: { event: [note, noise_made] }, share: 0.9 }",
            "only 5 of 6",
        ),
    ] {
        let scene = format!(
            "seconds: 10
things: [{{ name: post, at: [0, 0, 0] }}]
actors: [{{ name: hero, at: [0, 0, 0], plan: [walk_to: [8, 0, 0], noise: 1] }}]
script: [{{ at: 1, every: 2, do: {{ note: tick }} }}]
expect: [{kept}, {missed}]"
        );
        let misses = play(&versioned(&scene)).misses();
        assert!(
            matches!(&misses[..], [only] if only.cause().contains(cause)),
            "{missed}: {misses:?}"
        );
    }
}
