//! Shared keys and tokens, squads and barks.

use crate::support::{holds, orc, records, versioned};
use foeman::Value;
use foeman_arena::{Arena, Scene};

fn key(arena: &Arena, agent: &str, key: &str) -> Value {
    arena.world().key(arena.id_of(agent).unwrap(), key).unwrap()
}

const FOUR: &str = "seconds: 6\nactors: [{ name: orc, count: 4, archetype: orc, group: pack }]";

#[test]
fn the_changes_of_one_tick_to_a_shared_key_add_up() {
    let keys = "n: { type: int, shared: true, default: 0 }, all: { type: actors, shared: true }, last: actor";
    let root = "[set: n += 1; all += self, wait: 0.1, set: 'last = all[-1]', wait: 0.1, set: 'all -= all[0]', idle]";
    let arena = holds(&(FOUR.to_owned() + &orc("", keys, root)));
    let ids: Vec<_> = (1..=4)
        .map(|number| arena.id_of(&format!("orc_{number}")).unwrap())
        .collect();
    assert_eq!(key(&arena, "orc_1", "n"), Value::Int(4));
    assert_eq!(key(&arena, "orc_2", "last"), ids[3].into());
    assert_eq!(
        key(&arena, "orc_3", "all"),
        Value::Actors(ids[1..].to_vec().into())
    );
}

#[test]
fn a_list_can_be_indexed_and_edited() {
    let keys = "path: points, second: point, none: point";
    let root = "[set: 'path += [1, 0, 0]; path += [2, 0, 0]; path[0] = [3, 0, 0]; path[5] = [9, 9, 9]; second = path[1]; none = path[2]', idle]";
    let arena = holds(&(FOUR.to_owned() + &orc("", keys, root)));
    let x = |x: f32| foeman::Vec3::X * x;
    assert_eq!(
        key(&arena, "orc_1", "path"),
        Value::Points(vec![x(3.0), x(2.0)].into())
    );
    assert_eq!(key(&arena, "orc_1", "second"), x(2.0).into());
    assert_eq!(key(&arena, "orc_1", "none"), Value::Unset);
}

#[test]
fn one_of_those_who_take_a_key_together_gets_it() {
    let root = "[{ optional: true, sequence: [take: owner, log: mine] }, idle]";
    let arena = holds(&(FOUR.to_owned() + &orc("", "owner: { type: actor, shared: true }", root)));
    let winners: Vec<_> = records(&arena, "log")
        .map(|it| it.agent().unwrap())
        .collect();
    assert_eq!(winners.len(), 1);
    assert_eq!(
        key(&arena, "orc_4", "owner"),
        arena.id_of(winners[0]).into()
    );
}

#[test]
fn each_group_has_its_own_pool_and_the_world_has_one() {
    for (scope, at_once) in [("group", 2), ("world", 1)] {
        let scene = "seconds: 8
actors: [{ name: a, count: 3, archetype: orc, group: a }, { name: b, count: 3, archetype: orc, group: b }]
expect:
  - { at_most: 1, from: { event: shared_token_claimed }, to: { event: shared_token_released }, per: group }
  - { happens: { event: log }, for_each: '*' }";
        let root = format!(
            "[{{ token: {{ tag: token.flank, scope: {scope}, wait: true }}, do: [log: in, wait: 1] }}, idle]"
        );
        let arena = holds(&(scene.to_owned() + &orc("", "", &root)));
        assert_eq!(
            records(&arena, "log").filter(|it| it.time() < 1.0).count(),
            at_once
        );
        let times = |event| {
            records(&arena, event)
                .map(|it| it.time())
                .collect::<Vec<_>>()
        };
        assert_eq!(
            times("shared_token_claimed")[at_once..],
            times("shared_token_released")[..6 - at_once]
        );
    }
}

#[test]
fn a_squad_refills_its_jobs_by_fitness_and_its_next_rank_leads() {
    let scene = "seconds: 8
actors:
  - { name: chief, archetype: orc, at: [2, 0, 0], attributes: { rank: 3 } }
  - { name: far, archetype: orc, at: [14, 0, 0], attributes: { rank: 2 } }
  - { name: near, archetype: orc, at: [5, 0, 0] }
  - { name: middle, archetype: orc, at: [9, 0, 0] }
  - { name: hero, at: [0, 0, 0] }
script: [{ at: 2, do: { kill: chief } }, { at: 4, do: { pause: near } }, { at: 6, do: { kill: middle } }]
expect:
  - in_order:
      - { event: job_changed, agent: chief, new: job.point }
      - { event: member_lost, agent: chief, losses: 1, morale: 0.55 }
      - { event: leader_changed, agent: far, old: chief }
      - { event: job_changed, agent: near, new: job.point }
      - { event: job_changed, agent: middle, new: job.point }
      - { event: job_changed, agent: far, new: job.flee }
      - { event: log, agent: far, text: broken }
---
squad: band
rank: rank
morale: { leader_loss: 0.2 }
jobs:
  - { tag: job.point, limit: 1, needs_target: true, scorers: [distance: { optimal_min: 0, optimal_max: 1, max: 20 }] }
  - { tag: job.flee, priority: 1, when: { morale: { max: 0.4 } } }";
    let root = "[wait_until: losses() == 2 and is_leader() and count(squad_members()) == 2, log: broken, idle]";
    holds(&(scene.to_owned() + &orc("squad: band\ntargeting:", "", root)));
}

#[test]
fn a_squad_knows_what_one_member_sees_and_forgets_when_none_does() {
    let scene = "seconds: 25
actors:
  - { name: scout, archetype: orc, at: [5, 0, 0], facing: [-1, 0, 0] }
  - { name: rear, archetype: orc, at: [90, 0, 0] }
  - { name: other, archetype: orc, at: [91, 0, 0], group: strangers }
  - { name: hero, at: [0, 0, 0] }
script: [{ at: 3, do: { teleport: { who: hero, to: [-60, 0, 0] } } }]
expect:
  - { happens: { event: awareness_changed, agent: rear, new: aware }, by: 1 }
  - { never: { event: sensed, agent: other } }
  - { happens: { event: forgotten }, for_each: [scout, rear] }
---
squad: band";
    holds(
        &(scene.to_owned()
            + &orc(
                "squad: band\nsenses: { sight: { detects: hostile } }",
                "",
                "idle",
            )),
    );
}

const BARKS: &str = "
---
settings: s
barks:
  earshot: 10
  lines: { low: , high: { reply: copy }, copy: , urgent: { interrupts: true } }";

#[test]
fn one_speaks_at_a_time_within_earshot_by_priority_and_is_answered() {
    let scene = "seconds: 12
actors:
  - { name: a, archetype: orc, at: [0, 0, 0], keys: { line: low, rank: 0 } }
  - { name: b, archetype: orc, at: [3, 0, 0], keys: { line: high, rank: 2 } }
  - { name: c, archetype: orc, at: [4, 0, 0], keys: { line: high, rank: 1 } }
  - { name: distant, archetype: orc, at: [30, 0, 0], keys: { line: low, rank: 0 } }
script: [{ at: 4, do: { call: { who: b, do: { bark: { line: urgent, priority: 9 } } } } }]
expect:
  - { at_most: 1, from: { event: bark_started, agent: [a, b, c] }, to: { event: bark_ended } }
  - { happens: { event: bark_started, agent: distant }, by: 0.1 }
  - { happens: { event: bark_dropped, agent: c, cause: '*just been said*' } }
  - in_order:
      - { event: bark_started, agent: b, line: high }
      - { event: bark_started, agent: c, line: copy, replying_to: b }
      - { event: bark_started, agent: a, line: low }
      - { event: bark_ended, agent: a, reason: interrupted }
      - { event: bark_started, agent: b, line: urgent }";
    let root = "[bark: { line: $line, priority: rank, expires: 4.5 }, idle]";
    holds(&(scene.to_owned() + BARKS + &orc("", "line: name, rank: int", root)));
}

#[test]
fn a_line_does_not_cut_off_one_who_spoke_here_and_now_speaks_far_away() {
    let scene = "seconds: 9
actors:
  - name: runner
    at: [0, 0, 0]
    plan: [do: { call: { who: runner, do: { bark: { line: low } } } }, wait: 1.6, run_to: [30, 0, 0]]
  - { name: stayer, at: [0, 0, 3] }
script:
  - { at: 5.5, do: { call: { who: runner, do: { bark: { line: copy } } } } }
  - { at: 6, do: { call: { who: stayer, do: { bark: { line: urgent } } } } }
expect:
  - { happens: { event: bark_ended, reason: completed }, times: 3 }";
    holds(&(scene.to_owned() + BARKS));
}

#[test]
fn bad_tactics_are_refused_with_their_lines() {
    let tree = |root| orc("", "n: int", root);
    for (documents, said, line) in [
        (BARKS.to_owned() + &tree("{ bark: hihg }"), "did you mean `high`", "hihg"),
        (BARKS.replace("copy: ,", "copy: { reply: high },"), "would never end", "copy: { reply"),
        (tree("{ stamp: { layer: danger, radius: 3 } }"), "unknown influence layer `danger`", "stamp"),
        (tree("{ use: bench }"), "bench", "use: bench"),
        (tree("{ take: n }"), "has the type int", "take: n"),
        (tree("{ set: 'n[0] = 1' }"), "only a list", "n[0]"),
        (tree("{ token: { tag: a, scope: group, target: self }, do: idle }"), "needs `scope: target`", "scope: group"),
        (orc("squad: bnad", "", "idle"), "bnad", "squad: bnad"),
        ("\n---\nsquad: s\njobs:\n  - tag: a\n  - { tag: a }".into(), "listed twice", "{ tag: a }"),
        ("\n---\nquery: q\ngenerate: current_location\ntests: [{ influence: { layer: x }, score: linear }]".into(), "influence layer `x`", "layer: x"),
        ("\n---\nquery: q\ncontexts: { bmob: { if_unset: skip } }\ngenerate: current_location".into(), "unknown context `bmob`", "bmob"),
        ("\n---\nbody: b\nabilities: { hit: { windows: { combo: [1, 2] } } }".into(), "before the ability ends", "windows"),
    ] {
        let text = versioned(&format!("seconds: 1{documents}"));
        let faults = Scene::from_text(&text).unwrap_err();
        let fault = faults.errors().next().unwrap();
        assert!(fault.to_string().contains(said), "{fault}");
        assert!(text.lines().nth(fault.span().line() - 1).unwrap().contains(line), "{fault}");
    }
}
