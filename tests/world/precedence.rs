//! Who gets a body when reactions, actions, the tree and the host all want it.

use crate::host::{Host, SETS, orc};
use foeman::{ActorId, Answer, Damage, EventKind, Seconds, Stimulus, Tag, Vec3};

const VOICE: &str = "
---
reaction_set: voice
reactions: { grunt: { wait_for_end: false, cancel_action: false } }
rules: { hurt: { stimulus: stimulus.damage, links: grunt } }";

const SLOW_TO_LEAVE: &str =
    "{ selector: [{ when: alarm, sequence: [log: fled, idle] }, [TASK, log: finished, idle]] }";

fn fighter(keys: &str, root: &str) -> (Host, ActorId) {
    let sections = "actions: { default: swings, poll: tree }\nreactions: guards";
    let mut host = Host::new(&(orc(sections, keys, root) + SETS));
    let agent = host.enemy("orc", 0.0, 0.0);
    (host, agent)
}

fn telegraph(host: &mut Host, agent: ActorId) {
    let wind_up = Stimulus::new(Tag::ATTACK_TELEGRAPHED);
    host.world.stimulate(agent, wind_up).unwrap();
}

#[test]
fn a_displaced_ability_is_interrupted_and_its_task_fails() {
    for by_reaction in [false, true] {
        let (mut host, agent) = fighter("", "[selector: [ability: roar, log: failed], idle]");
        host.run(0.2);
        match by_reaction {
            true => telegraph(&mut host, agent),
            false => drop(host.world.start_action(agent, "shout", None).unwrap()),
        }
        host.tick();
        assert_eq!(host.texts("ability_ended", "reason"), ["interrupted"]);
        assert_eq!(host.logs(), ["failed"]);
    }
}

#[test]
fn a_slow_abort_lets_the_swing_finish_but_a_reaction_never_waits_for_it() {
    for task in [
        "ability: { run: roar, finish_within: 2 }",
        "action: { run: shout, finish_within: 2 }",
    ] {
        for (reacts, reason) in [(false, "completed"), (true, "interrupted")] {
            let (mut host, agent) = fighter("alarm: bool", &SLOW_TO_LEAVE.replace("TASK", task));
            host.run(0.1);
            host.world.set_key(agent, "alarm", true).unwrap();
            host.run(0.1);
            assert_eq!((host.logs().len(), host.count("ability_ended")), (0, 0));
            if reacts {
                telegraph(&mut host, agent);
                host.tick();
                assert_eq!(host.texts("ability_started", "ability")[1], "parry");
            } else {
                host.run(0.5);
            }
            assert_eq!(host.texts("ability_ended", "reason"), [reason], "{task}");
            assert_eq!(host.logs(), ["fled"], "{task}");
        }
    }
}

#[test]
fn a_slow_abort_cancels_the_swing_at_its_limit() {
    let root = SLOW_TO_LEAVE.replace("TASK", "ability: { run: roar, finish_within: 0.1 }");
    let (mut host, agent) = fighter("alarm: bool", &root);
    host.run(0.1);
    host.world.set_key(agent, "alarm", true).unwrap();
    host.run(0.2);
    assert_eq!(host.texts("ability_ended", "reason"), ["cancelled"]);
    assert_eq!(host.logs(), ["fled"]);
}

#[test]
fn reactions_that_nobody_waits_for_replace_one_another_beside_the_action() {
    let mut host = Host::new(&format!(
        "archetype: orc\nactions: {{ default: swings, poll: tree }}\nreactions: voice{SETS}{VOICE}"
    ));
    let agent = host.enemy("orc", 0.0, 0.0);
    host.world.start_action(agent, "shout", None).unwrap();
    for _ in 0..4 {
        host.world.damage(agent, Damage::new(1.0)).unwrap();
        host.run(0.1);
        assert_eq!(
            host.world
                .mind(agent)
                .unwrap()
                .body()
                .running_abilities()
                .count(),
            2
        );
    }
    assert_eq!(host.texts("ability_ended", "ability"), ["grunt"; 3]);
}

#[test]
fn an_agent_without_a_tree_sleeps_again_after_a_reaction_that_nobody_waits_for() {
    let mut host = Host::new(&format!("archetype: orc\nreactions: voice{VOICE}"));
    let agent = host.enemy("orc", 0.0, 0.0);
    host.world.damage(agent, Damage::new(1.0)).unwrap();
    host.run(0.2);
    let window = Answer::WindowOpened("recovery".into());
    host.world.answer(host.playing[0].0, window);
    host.run(1.0);
    assert_eq!(
        (host.count("ability_ended"), host.world.stats().thinks),
        (1, 0)
    );
}

#[test]
fn a_pause_and_a_stagger_do_not_end_each_other() {
    for staggered_first in [true, false] {
        let (mut host, agent) = fighter("", "[ability: roar, idle]");
        host.world.set_paused(agent, !staggered_first).unwrap();
        host.world.stagger(agent, None).unwrap();
        host.world.set_paused(agent, true).unwrap();
        host.world.set_paused(agent, false).unwrap();
        host.run(1.0);
        assert_eq!(host.count("ability_started"), 0);

        host.world.set_paused(agent, true).unwrap();
        host.world.end_stagger(agent).unwrap();
        assert!(host.world.mind(agent).unwrap().body().is_staggered());
        host.world.set_paused(agent, false).unwrap();
        host.tick();
        assert_eq!(host.count("ability_started"), 1);
    }
}

#[test]
fn a_timed_stagger_runs_out_during_a_pause() {
    let (mut host, agent) = fighter("", "[ability: roar, idle]");
    host.world.stagger(agent, Seconds::new(0.5)).unwrap();
    host.world.set_paused(agent, true).unwrap();
    host.run(1.0);
    host.world.set_paused(agent, false).unwrap();
    host.tick();
    assert_eq!(host.count("ability_started"), 1);
}

#[test]
fn a_reaction_starts_with_its_rule_and_context() {
    let (mut host, agent) = fighter("", "idle");
    let (player, origin) = (host.player(2.0, 0.0), Vec3::new(2.0, 1.0, 0.0));
    let wind_up = Stimulus::new(Tag::ATTACK_TELEGRAPHED)
        .with_source(player)
        .with_origin(origin)
        .with_magnitude(0.75);
    host.world.stimulate(agent, wind_up).unwrap();
    host.run(0.1);
    let started = host.events.iter().find_map(|event| match event.kind() {
        EventKind::ReactionStarted {
            target,
            magnitude,
            position,
            ..
        } => Some((*target, *magnitude, *position)),
        _ => None,
    });
    assert_eq!(started, Some((Some(player), 0.75, Some(origin))));
    assert_eq!(host.texts("reaction_started", "rule"), ["blow"]);
}
