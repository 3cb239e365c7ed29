//! The combat services, groups and views, from Rust and without a tree.

use crate::host::{Host, SETS, orc};
use foeman::combat::{Denial, EvaluateRoles, ReactionChoice, RoleSets, RunStatus, TokenCost};
use foeman::{
    AbilityContext, CommandKind, Damage, EndReason, Error, LogLevel, Message, Occasion, Seconds,
    SetKind, Spawn, Stimulus, SwapMode, Tag, Team, Value,
};
use std::sync::{Arc, Mutex};

const BRUTE: &str = "archetype: brute\nsenses: { damage:, touch: }\nthreat:\ntargeting: { selector: threat, roles: parts }\nactions: { default: swings, poll: tree }\nreactions: guards";

fn brutes() -> Host {
    Host::new(&format!("{BRUTE}{SETS}"))
}

#[test]
fn one_report_of_damage_reaches_perception_threat_and_the_rules_in_one_tick() {
    let mut host = brutes();
    let (agent, _, second) = (
        host.enemy("brute", 0.0, 0.0),
        host.player(1.0, 0.0),
        host.player(2.0, 0.0),
    );
    host.tick();
    host.world
        .damage(agent, Damage::new(5.0).with_source(second))
        .unwrap();
    host.tick();
    assert!(host.texts("sensed", "sense").contains(&"damage".into()));
    assert_eq!(host.world.targeting().target_of(agent), Some(second));
    assert_eq!(host.texts("ability_started", "ability"), ["wince"]);
    assert!(host.world.actor(agent).unwrap().is_alive());
}

#[test]
fn a_telegraph_reaches_those_within_its_radius() {
    let mut host = brutes();
    let (near, _) = (host.enemy("brute", 2.0, 0.0), host.enemy("brute", 6.0, 0.0));
    host.world
        .telegraph([0.0, 0.0, 0.0], 4.0, Stimulus::new(Tag::ATTACK_TELEGRAPHED))
        .unwrap();
    host.tick();
    let reactors: Vec<_> = host
        .events
        .iter()
        .filter(|event| event.name() == "ability_started")
        .map(|event| event.agent())
        .collect();
    assert_eq!(reactors, [Some(near)]);
}

#[test]
fn an_action_can_be_started_at_another_target_followed_and_stopped() {
    let mut host = brutes();
    let (agent, _, door) = (
        host.enemy("brute", 0.0, 0.0),
        host.player(1.0, 0.0),
        host.player(2.0, 0.0),
    );
    host.tick();
    let run = host
        .world
        .start_action(agent, "swing", Some(AbilityContext::aimed_at(door)))
        .unwrap();
    assert!(
        host.world
            .tokens()
            .holds(agent, door, &"token.attack".into())
    );
    assert!(matches!(
        host.world.start_best_action(agent),
        Err(Error::Denied(Denial::Busy))
    ));
    host.tick();
    assert!(
        matches!(host.commands.last(), Some(CommandKind::StartAbility { context, .. }) if context.target == Some(door))
    );
    assert!(
        host.world
            .stop(agent, SetKind::Actions, EndReason::Cancelled, true)
            .unwrap()
    );
    assert_eq!(
        host.world.run_status(agent, run).unwrap().outcome(),
        Some(true)
    );
    assert!(matches!(
        host.world.can_act(agent, "swing", None),
        Err(Error::Denied(Denial::Cooldown))
    ));
}

#[test]
fn a_reaction_can_be_tested_selected_and_started() {
    let mut host = brutes();
    let agent = host.enemy("brute", 0.0, 0.0);
    let defences = ReactionChoice::all().in_category("defence");
    host.world
        .can_react(agent, "parry", Occasion::None)
        .unwrap();
    assert_eq!(
        host.world
            .select_reaction(agent, defences.clone(), Occasion::None)
            .unwrap(),
        "parry"
    );
    let run = host
        .world
        .react_among(agent, defences, Stimulus::new("stimulus.rock"))
        .unwrap();
    assert!(host.world.react(agent, "wince", Occasion::None).is_err());
    host.run(1.0);
    assert!(matches!(
        host.world.run_status(agent, run).unwrap(),
        RunStatus::Ended { success: true, .. }
    ));
}

#[test]
fn a_game_can_override_provide_and_default_sets() {
    let mut host = Host::new(&format!("archetype: bare{SETS}"));
    let agent = host.enemy("bare", 0.0, 0.0);
    let (kind, now) = (SetKind::Actions, SwapMode::Immediate);
    let in_force = |host: &mut Host| {
        host.world
            .set_for_role(agent, kind, None)
            .unwrap()
            .map(|name| name.to_string())
    };
    assert_eq!(in_force(&mut host), None);
    host.world
        .set_default_set(agent, kind, Some("swings".into()), now)
        .unwrap();
    host.world
        .provide_sets(agent, kind, Some(RoleSets::new("rage")), now)
        .unwrap();
    assert_eq!(in_force(&mut host).unwrap(), "rage");
    host.world
        .override_set(agent, kind, Some("swings".into()), now)
        .unwrap();
    assert_eq!(in_force(&mut host).unwrap(), "swings");
    assert!(
        host.world
            .override_set(agent, kind, Some("nothing".into()), now)
            .is_err()
    );
}

#[test]
fn a_token_that_an_answer_frees_can_be_taken_in_the_next_tick() {
    let mut host = brutes();
    let (first, second, player) = (
        host.enemy("brute", 0.0, 0.0),
        host.enemy("brute", 0.0, 2.0),
        host.player(1.0, 0.0),
    );
    host.world
        .set_token_overrides(player, [("token.attack".into(), 1)])
        .unwrap();
    host.tick();
    host.world.start_best_action(first).unwrap();
    assert!(host.world.start_best_action(second).is_err());
    host.run(0.6);
    host.world.start_best_action(second).unwrap();
}

#[test]
fn direct_claims_are_released_once_or_at_death() {
    let mut host = brutes();
    let (holder, target, cost) = (
        host.player(0.0, 0.0),
        host.player(1.0, 0.0),
        [TokenCost::new("token.attack", 2)],
    );
    let receipt = host.world.claim_tokens(holder, target, &cost).unwrap();
    assert_eq!(
        [
            host.world.release_tokens(receipt),
            host.world.release_tokens(receipt)
        ],
        [true, false]
    );
    host.world.claim_tokens(holder, target, &cost).unwrap();
    host.world.kill(holder).unwrap();
    host.tick();
    assert_eq!(
        (
            host.count("token_claimed"),
            host.count("token_released"),
            host.count("died")
        ),
        (2, 2, 1)
    );
    assert!(host.world.claim_tokens(target, holder, &cost).is_err());
}

#[test]
fn targets_can_be_moved_by_hand_and_a_new_friend_is_dropped() {
    let mut host = brutes();
    let (first, second) = (host.player(1.0, 0.0), host.player(2.0, 0.0));
    (0..4).for_each(|z| _ = host.enemy("brute", 0.0, z as f32));
    let loads =
        |host: &Host| [first, second].map(|target| host.world.targeting().combatants(target).len());
    host.tick();
    assert_eq!(loads(&host), [4, 0]);
    host.world.spread_targets();
    assert_eq!(loads(&host), [2, 2]);
    host.world
        .transfer_combatants(first, second, EvaluateRoles::Now)
        .unwrap();
    assert_eq!(loads(&host), [0, 4]);
    host.world.set_team(second, Team::ENEMIES).unwrap();
    host.tick();
    assert_eq!(loads(&host), [4, 0]);
}

#[test]
fn threat_can_be_scaled_at_its_source_and_a_taunt_outranks_it() {
    let mut host = brutes();
    let (agent, mage, tank) = (
        host.enemy("brute", 0.0, 0.0),
        host.player(1.0, 0.0),
        host.player(2.0, 0.0),
    );
    host.world.set_threat_factor(tank, 3.0).unwrap();
    host.world
        .set_threat_callback(mage, |_, amount| amount - 1.0)
        .unwrap();
    host.world.add_threat(agent, mage, 3.5).unwrap();
    host.world.add_threat(agent, tank, 1.0).unwrap();
    host.tick();
    assert_eq!(host.world.targeting().target_of(agent), Some(tank));
    host.world.taunt(agent, mage, Seconds::new(1.0)).unwrap();
    host.tick();
    assert_eq!(host.world.targeting().target_of(agent), Some(mage));
    host.run(1.3);
    assert_eq!(host.world.targeting().target_of(agent), Some(tank));
}

#[test]
fn a_bump_is_felt_and_the_one_who_bumped_is_forgotten_when_it_goes() {
    let mut host = brutes();
    let (agent, player) = (host.enemy("brute", 0.0, 0.0), host.player(1.0, 0.0));
    host.world.touch(player, agent).unwrap();
    host.tick();
    assert_eq!(host.texts("sensed", "sense"), ["touch"]);
    host.world.despawn(player).unwrap();
    host.run(0.3);
    assert_eq!((host.count("lost"), host.count("forgotten")), (1, 1));
}

#[test]
fn a_view_is_reported_in_the_ticks_in_which_it_changes() {
    let mut host = Host::new(&format!(
        "{}{SETS}",
        BRUTE.replace("poll: tree", "poll: timer")
    ));
    let agent = host.enemy("brute", 0.0, 0.0);
    host.tick();
    host.player(1.0, 0.0);
    let (mut copy, mut quiet_ticks) = (None, 0);
    for _ in 0..100 {
        host.world.tick(0.05).unwrap();
        if host.world.changed_views() == [agent] {
            copy = serde_json::from_str(
                &serde_json::to_string(&host.world.view(agent).unwrap()).unwrap(),
            )
            .unwrap();
        } else {
            quiet_ticks += 1;
        }
        assert_eq!(copy, Some(host.world.view(agent).unwrap()));
    }
    assert!(
        quiet_ticks > 50
            && copy.is_some_and(|view: foeman::AgentView| view.fighter.action.is_some())
    );
}

#[test]
fn a_group_shares_keys_and_events() {
    let root = "{ parallel: [[wait_for_event: go, set: alarm = true, send_event: rally], [wait_for_event: rally, log: rallied]] }";
    let mut host = Host::new(&orc(
        "group: west",
        "alarm: { type: bool, shared: true }",
        root,
    ));
    let (caller, mate) = (host.enemy("orc", 0.0, 0.0), host.enemy("orc", 1.0, 0.0));
    let stranger = host
        .world
        .spawn_with(Spawn::new("orc", crate::host::enemy_at(2.0, 0.0)).in_group("east"))
        .unwrap();
    host.tick();
    assert!(host.world.send(caller, Message::new("go")).unwrap());
    host.run(0.2);
    assert_eq!(
        [mate, stranger].map(|id| host.key(id, "alarm")),
        [Value::Bool(true), Value::Unset]
    );
    assert_eq!(
        (host.logs().len(), host.world.group_key("west", "alarm")),
        (2, Some(true.into()))
    );
    host.world.set_group(stranger, Some("west".into())).unwrap();
    assert_eq!(host.key(stranger, "alarm"), true.into());
    host.world.set_group_key("west", "alarm", false).unwrap();
    assert_eq!(host.key(caller, "alarm"), false.into());
}

#[test]
fn a_game_can_fill_a_slot_while_the_rest_of_the_tree_runs_on() {
    let mut host = Host::new(
        &(orc(
            "",
            "",
            "{ parallel: [[log: once, idle], { retry: forever, slot: hobby }] }",
        ) + "\n---\ntree: whistle\nroot: [log: whistle, idle]"),
    );
    let agent = host.enemy("orc", 0.0, 0.0);
    host.run(0.2);
    host.world
        .fill_slot(agent, "hobby", Some("whistle".into()))
        .unwrap();
    host.run(0.2);
    assert_eq!(host.logs(), ["once", "whistle"]);
}

#[test]
fn a_traced_agent_explains_itself_to_the_logger() {
    let mut host = Host::new(&(orc("reactions: guards", "", "[log: hello, idle]") + SETS));
    let (traced, _) = (host.enemy("orc", 0.0, 0.0), host.enemy("orc", 1.0, 0.0));
    let lines = Arc::new(Mutex::new(Vec::new()));
    let sink = lines.clone();
    host.world
        .set_logger(move |level, text| sink.lock().unwrap().push((level, text.to_owned())));
    host.world.set_traced(traced, true).unwrap();
    host.world
        .telegraph([0.0, 0.0, 0.0], 4.0, Stimulus::new("stimulus.odd"))
        .unwrap();
    host.tick();
    let lines = lines.lock().unwrap();
    assert_eq!(
        lines
            .iter()
            .filter(|line| **line == (LogLevel::Info, "enemy: hello".into()))
            .count(),
        2
    );
    assert_eq!(
        lines
            .iter()
            .filter(|(level, text)| *level == LogLevel::Debug && text.contains("stimulus.odd"))
            .count(),
        1,
        "{lines:?}"
    );
}

#[test]
fn an_archetype_extends_another_field_by_field() {
    let heirs = "\n---\narchetype: keen\nextends: base\nsenses: { sight: { radius: 30 } }\n---\narchetype: blind\nextends: keen\nsenses: { sight: false }";
    let mut host = Host::new(&format!(
        "archetype: base\nsenses: {{ sight: {{ radius: 5, half_angle: 180 }}, hearing: }}{heirs}"
    ));
    let (agents, player) = (
        ["base", "keen", "blind"].map(|archetype| host.enemy(archetype, 0.0, 0.0)),
        host.player(-20.0, 0.0),
    );
    host.tick();
    assert_eq!(
        agents.map(|agent| host.world.mind(agent).unwrap().perception().sees(player)),
        [false, true, false]
    );
    assert!(
        host.world
            .mind(agents[2])
            .unwrap()
            .senses()
            .unwrap()
            .names()
            .any(|sense| sense == "hearing")
    );
}

#[test]
fn a_taunt_turns_an_agent_that_has_neither_a_table_nor_senses() {
    let mut host = Host::new("archetype: orc\ntargeting: { selector: closest }");
    let (agent, near, tank) = (
        host.enemy("orc", 0.0, 0.0),
        host.player(1.0, 0.0),
        host.player(5.0, 0.0),
    );
    host.tick();
    host.world.taunt(agent, tank, Seconds::new(1.0)).unwrap();
    host.tick();
    assert_eq!(host.world.targeting().target_of(agent), Some(tank));
    host.run(1.2);
    assert_eq!(host.world.targeting().target_of(agent), Some(near));
}
