//! Saved games, snapshots, single agents and input logs.

use crate::host::{Host, SETS, assets, builder, orc, versioned};
use foeman::bt::{NodeType, Status};
use foeman::{
    AssetLoader, Budgets, Damage, Error, InputLog, Registry, ResetKind, Stimulus, StoreError, Tag,
    Value,
};

const SECTIONS: &str = "senses: { sight:, damage: }\nthreat:\ntargeting: { roles: parts }\nactions: { default: swings, poll: tree }\nreactions: guards";
const ROOT: &str = "{ token: token.attack, hold_tag: busy, parallel: [[wait: 2, log: waited, set: n += 1], [query: { run: ring, into: spot }, move_to: spot, action]] }";

pub fn skirmish_text() -> String {
    orc(SECTIONS, "spot: point, n: { type: int, default: 0 }", ROOT) + SETS
}

/// In the middle of a wait, a sliced query, a reaction and a held token.
pub fn skirmish(start_log: bool) -> Host {
    let mut host = Host::new(&skirmish_text());
    if start_log {
        host.world.start_input_log().unwrap();
    }
    let mut budgets = Budgets::default();
    budgets.query_units = 10.try_into().ok();
    host.world.set_budgets(budgets);
    let (player, agents) = (
        host.player(0.0, 0.0),
        [5.0, 6.0, 7.0].map(|x| host.enemy("orc", -x, x)),
    );
    host.run(0.2);
    host.world
        .damage(agents[1], Damage::new(2.0).with_source(player))
        .unwrap();
    host.world
        .stimulate(agents[0], Stimulus::new(Tag::ATTACK_TELEGRAPHED))
        .unwrap();
    host.run(0.1);
    assert!(
        host.world.stats().queries_waiting > 0
            && host.count("reaction_started") == 2
            && host.count("reaction_ended") == 0
            && host.count("token_claimed") == 2
    );
    host
}

fn next_events(host: &mut Host) -> Vec<foeman::Event> {
    host.events.clear();
    host.run(10.0);
    host.events.clone()
}

#[test]
fn both_forms_go_on_as_the_run_that_never_stopped() {
    let mut first = skirmish(false);
    let (save, mut snapshot, playing) = (
        first.world.save().unwrap(),
        Vec::new(),
        first.playing.clone(),
    );
    first.world.snapshot(&mut snapshot).unwrap();
    let expected = next_events(&mut first);
    assert!(first.count("query_finished") > 2 && first.count("action_started") > 2);
    for (bytes, mut host) in [(save, Host::new(&skirmish_text())), (snapshot, first)] {
        assert_eq!(host.world.restore(&bytes).unwrap(), []);
        host.playing = playing.clone();
        assert_eq!(next_events(&mut host), expected);
    }
}

#[test]
fn a_save_loads_after_a_patch_and_says_what_was_reset_but_a_snapshot_does_not() {
    let old = skirmish(false);
    let mut snapshot = Vec::new();
    old.world.snapshot(&mut snapshot).unwrap();
    let mut patched = Host::new(
        &skirmish_text()
            .replace("wait: 2", "wait: 3")
            .replace("spot: point,", "extra: bool, spot: point,"),
    );
    assert!(matches!(
        patched.world.restore(&snapshot),
        Err(Error::Store(StoreError::Foreign))
    ));
    let resets = patched.world.restore(old.world.save().unwrap()).unwrap();
    assert_eq!(
        resets
            .iter()
            .map(|reset| (reset.kind(), reset.name()))
            .collect::<Vec<_>>(),
        [(ResetKind::Branch, "wait: 2"); 2]
    );
    patched.run(12.0);
    assert!(patched.logs().len() > 2);
}

#[test]
fn a_save_loads_after_the_game_has_dropped_one_of_its_nodes() {
    let mut registry = Registry::default();
    registry
        .nodes
        .add("game.old", NodeType::task_fn("Waits.", |_| Status::Waiting))
        .unwrap();
    let text = |task| {
        orc(
            "targeting:",
            "n: int",
            &format!("{{ hold_tag: busy, token: token.attack, sequence: [set: n = 4, {task}] }}"),
        )
    };
    let mut old = Host::of(
        builder(
            &AssetLoader::new()
                .registry(registry)
                .text("a", &versioned(&text("game.old")))
                .load()
                .unwrap(),
        )
        .build()
        .unwrap(),
    );
    let (agent, player) = (old.enemy("orc", 0.0, 0.0), old.player(1.0, 0.0));
    old.run(0.5);

    let mut new = Host::new(&text("[log: new, idle]"));
    assert_eq!(
        new.world.restore(old.world.save().unwrap()).unwrap()[0].kind(),
        ResetKind::Tree
    );
    assert!(
        !new.has_tag(agent, "busy")
            && !new
                .world
                .tokens()
                .holds(agent, player, &"token.attack".into())
    );
    assert_eq!(new.key(agent, "n"), Value::Int(4));
    new.run(0.5);
    assert_eq!(new.logs(), ["new"]);
}

#[test]
fn damaged_bytes_are_refused_and_leave_the_world_as_it_was() {
    let mut host = skirmish(false);
    let (save, mut before, mut after) = (host.world.save().unwrap(), Vec::new(), Vec::new());
    host.world.snapshot(&mut before).unwrap();
    for whole in [&save, &before] {
        for place in (0..whole.len()).step_by(7) {
            let mut flipped = whole.clone();
            flipped[place] ^= 0x10;
            assert!(
                host.world.restore(&flipped).is_err()
                    && host.world.restore(&whole[..place]).is_err()
            );
        }
    }
    host.world.snapshot(&mut after).unwrap();
    assert!(after == before);
    let newer = [&save[..8], &[9, 0], &save[10..]].concat();
    assert!(matches!(
        host.world.restore(newer),
        Err(Error::Store(StoreError::NewerFormat(9)))
    ));
}

#[test]
fn one_agent_comes_back_with_its_keys_threat_and_cooldowns_and_holds_nothing_twice() {
    let mut host = skirmish(false);
    let agent = host
        .world
        .agents()
        .map(|(id, _)| id)
        .find(|id| host.has_tag(*id, "busy"))
        .unwrap();
    let player = host.world.targeting().first_target().unwrap();
    host.world
        .set_key(agent, "n", 41)
        .and(host.world.add_threat(agent, player, 3.0))
        .unwrap();
    host.run(0.6);
    host.world.start_action(agent, "shout", None).unwrap();
    host.run(0.1);
    let (saved, position) = (host.world.save_agent(agent).unwrap(), host.position(agent));
    host.world.despawn(agent).unwrap();
    host.run(3.0);

    let (back, resets) = host.world.restore_agent(&saved).unwrap();
    assert!(
        back != agent && resets.is_empty() && host.world.actor(back).unwrap().tags().is_empty()
    );
    assert_eq!(
        (host.key(back, "n"), host.position(back)),
        (Value::Int(41), position)
    );
    assert!(host.world.can_act(back, "shout", None).is_err());
    host.run(30.0);
    assert_eq!(
        host.world.mind(back).unwrap().perception().threat_target(),
        Some(player)
    );
    assert!(host.key(back, "n").to::<i64>().unwrap() > 41);
}

#[test]
fn an_agent_in_another_world_keeps_its_keys_and_mistakes_nobody_for_an_acquaintance() {
    let text = orc("", "foe: actor, n: int", "[wait: 1, log: awake, idle]");
    let (mut there, mut here) = (Host::new(&text), Host::new(&text));
    let (foe, agent) = (there.player(0.0, 0.0), there.enemy("orc", 1.0, 0.0));
    there
        .world
        .set_key(agent, "foe", foe)
        .and(there.world.set_key(agent, "n", 3))
        .unwrap();
    there.run(20.0);
    assert_eq!(
        here.world
            .add_actor(foeman::Actor::new("someone else"))
            .unwrap(),
        foe
    );
    let (back, _) = here
        .world
        .restore_agent(there.world.save_agent(agent).unwrap())
        .unwrap();
    here.run(1.2);
    assert_eq!(
        (
            here.key(back, "foe"),
            here.key(back, "n"),
            here.logs().len()
        ),
        (Value::Unset, Value::Int(3), 1)
    );
}

#[test]
fn a_replay_names_the_first_tick_that_differs_and_survives_a_cut() {
    let mut host = skirmish(true);
    let mut bytes = host.world.take_input_log().unwrap();
    host.run(4.0);
    bytes.extend(host.world.finish_input_log().unwrap());
    let first_wait_ends = host
        .events
        .iter()
        .find(|event| event.name() == "log")
        .unwrap()
        .time();
    let replay = |bytes: &[u8], text: &str| {
        let log = InputLog::open(bytes).unwrap();
        log.replay(
            &mut log.world(&assets(text)).unwrap().build().unwrap(),
            &(),
            |_| {},
        )
        .unwrap()
    };
    let same = replay(&bytes, &skirmish_text());
    assert_eq!((same.ticks, same.first_difference), (86, None));
    assert_eq!(
        replay(&bytes, &skirmish_text().replace("wait: 2", "wait: 3"))
            .first_difference
            .unwrap()
            .1,
        first_wait_ends
    );
    let cut = replay(&bytes[..bytes.len() - 5], &skirmish_text());
    assert_eq!((cut.ticks, cut.is_cut_off), (6, true));
}
