use crate::ring::*;
use foeman_combat::*;
use foeman_core::*;

use SwapMode::{AfterCurrent, Immediate};

const NAMES: [&str; 6] = ["boss", "weapon_flank", "weapon", "flank", "main", "own"];

/// Each name is both an action set and a reaction set, with one entry `go`.
fn ring(settings: &str) -> (Ring, ActorId) {
    let rule = |name| format!("{name}: {{ stimulus: poke, links: go }}");
    let sets = NAMES.map(|name| {
        [
            action_set(name, "go"),
            reaction_set(name, "go", &rule(name)),
        ]
    });
    let sets: Vec<&str> = sets.iter().flatten().map(String::as_str).collect();
    let archetype =
        format!("{{ actions: {{ poll: tree, {settings} }}, reactions: {{ {settings} }} }}");
    let mut ring = Ring::new(&sets, &archetype);
    let agent = ring.spawn();
    (ring, agent)
}

const ARCHETYPE: &str = "default: main, roles: { role.flanker: flank }";

fn in_force(ring: &Ring, agent: ActorId, kind: SetKind) -> &str {
    ring.state(agent)
        .set_in_force(kind)
        .map_or("none", Name::as_str)
}

fn start(ring: &mut Ring, agent: ActorId, kind: SetKind) -> RunHandle {
    let started = if kind == ACTIONS {
        ring.act(agent, "go")
    } else {
        ring.react(agent, "go")
    };
    ring.reply(agent, Answer::Accepted);
    ring.story();
    started.unwrap()
}

#[test]
fn the_first_link_of_the_chain_wins_and_clearing_falls_back_down_it() {
    for kind in [ACTIONS, REACTIONS] {
        let (mut ring, agent) = ring(ARCHETYPE);
        assert_eq!(ring.story(), ["action set main", "reaction set main"]);
        let weapon = RoleSets::new("weapon");
        let by_role = weapon
            .clone()
            .with_role("role.flanker", "weapon_flank")
            .with_role("role", "own");
        ring.call(agent, |fighter| {
            fighter.override_set(kind, Some("boss"), Immediate).unwrap();
            fighter
                .set_default_set(kind, Some("own"), Immediate)
                .unwrap();
            fighter
                .provide_sets(kind, Some(by_role), Immediate)
                .unwrap();
            fighter.set_role(Some(&tag("role.flanker.left")));
            fighter.override_set(kind, None, Immediate).unwrap();
            fighter.provide_sets(kind, Some(weapon), Immediate).unwrap();
            fighter.provide_sets(kind, None, Immediate).unwrap();
            fighter.set_role(Some(&tag("role.waiter")));
        });
        let prefix = format!("{kind} ");
        let story = ring.story();
        let changes: Vec<_> = story
            .iter()
            .filter_map(|line| line.strip_prefix(&prefix))
            .collect();
        assert_eq!(changes, NAMES[..5]);
    }
}

#[test]
fn with_no_set_an_agent_can_neither_act_nor_react_until_it_gets_its_own_default() {
    let (mut ring, agent) = ring("");
    assert_eq!(ring.act(agent, "go"), Err(Denial::NoSet(ACTIONS)));
    assert_eq!(ring.react(agent, "go"), Err(Denial::NoSet(REACTIONS)));
    ring.call(agent, |fighter| {
        fighter.set_default_set(ACTIONS, Some("own"), Immediate)
    })
    .unwrap();
    assert!(ring.act(agent, "go").is_ok());
}

#[test]
fn asking_for_a_roles_set_or_naming_an_unknown_one_changes_nothing() {
    let (mut ring, agent) = ring(ARCHETYPE);
    ring.story();
    ring.call(agent, |fighter| {
        assert_eq!(
            fighter
                .set_for_role(ACTIONS, Some(&tag("role.flanker")))
                .unwrap(),
            "flank"
        );
        let unknown = Err(Denial::UnknownSet(ACTIONS, "nope".into()));
        assert_eq!(
            fighter.override_set(ACTIONS, Some("nope"), Immediate),
            unknown
        );
        let half_good = RoleSets::new("weapon").with_role("role.x", "nope");
        assert_eq!(
            fighter.provide_sets(ACTIONS, Some(half_good), Immediate),
            unknown
        );
    });
    assert!(ring.story().is_empty() && in_force(&ring, agent, ACTIONS) == "main");
}

#[test]
fn an_immediate_swap_interrupts_and_one_to_the_same_set_does_not() {
    for kind in [ACTIONS, REACTIONS] {
        let (mut ring, agent) = ring(ARCHETYPE);
        start(&mut ring, agent, kind);
        ring.call(agent, |fighter| {
            fighter.override_set(kind, Some("main"), Immediate)
        })
        .unwrap();
        assert!(ring.story().is_empty());
        ring.call(agent, |fighter| {
            fighter.override_set(kind, Some("boss"), Immediate)
        })
        .unwrap();
        assert_eq!(
            ring.story(),
            ["go interrupted".to_owned(), format!("{kind} boss")]
        );
        assert!(matches!(
            ring.commands.last().unwrap().kind,
            CommandKind::Stop { .. }
        ));
    }
}

#[test]
fn a_swap_after_current_waits_for_the_end_even_through_a_role_change() {
    for kind in [ACTIONS, REACTIONS] {
        let (mut ring, agent) = ring(ARCHETYPE);
        start(&mut ring, agent, kind);
        ring.call(agent, |fighter| {
            fighter.override_set(kind, Some("boss"), AfterCurrent)
        })
        .unwrap();
        ring.call(agent, |fighter| {
            fighter.set_role(Some(&tag("role.flanker")))
        });
        assert!(ring.state(agent).is_swap_waiting(kind) && in_force(&ring, agent, kind) == "main");
        ring.story();
        ring.reply(agent, Answer::Succeeded);
        assert_eq!(
            ring.story(),
            ["go completed".to_owned(), format!("{kind} boss")]
        );
        ring.call(agent, |fighter| {
            fighter.override_set(kind, None, AfterCurrent)
        })
        .unwrap();
        assert_eq!(in_force(&ring, agent, kind), "flank");
    }
}

#[test]
fn a_role_changes_both_sets_in_the_archetypes_mode() {
    for (mode, running, set) in [
        ("immediate", None, "flank"),
        ("after_current", Some("go"), "main"),
    ] {
        let (mut ring, agent) = ring(&format!("{ARCHETYPE}, role_swap: {mode}"));
        start(&mut ring, agent, ACTIONS);
        ring.call(agent, |fighter| {
            fighter.set_role(Some(&tag("role.flanker")))
        });
        assert_eq!(
            (
                ring.running(agent, ACTIONS),
                in_force(&ring, agent, ACTIONS)
            ),
            (running, set)
        );
        assert_eq!(in_force(&ring, agent, REACTIONS), "flank");
    }
}

#[test]
fn trigger_rules_travel_with_their_set() {
    let (mut ring, agent) = ring(ARCHETYPE);
    ring.call(agent, |fighter| {
        fighter.override_set(REACTIONS, Some("boss"), Immediate)
    })
    .unwrap();
    ring.agent(agent).state.receive(Stimulus::new("poke"));
    ring.tick();
    assert_eq!(
        ring.state(agent).explanations().last().unwrap().steps[0],
        Step::RuleApplied("boss".into())
    );
}

#[test]
fn a_reset_agent_is_as_it_spawned() {
    let main = action_set(
        "main",
        "go: { cooldown: { duration: 9 }, recovery: 9 }, late: { cooldown: { initial: 1 } }",
    );
    let mut ring = Ring::new(
        &[&main, &action_set("boss", "")],
        "actions: { default: main, poll: tree }",
    );
    let agent = ring.spawn();
    ring.wait(2.0);
    ring.perform(agent, "go");
    ring.call(agent, |fighter| {
        fighter.set_role(Some(&tag("role.x")));
        fighter
            .override_set(ACTIONS, Some("boss"), Immediate)
            .unwrap();
    });
    ring.story();
    ring.call(agent, |fighter| fighter.reset());
    assert_eq!(
        ring.story(),
        ["go ready", "action set main", "late cooling"]
    );
    assert!(ring.state(agent).role().is_none() && ring.act(agent, "go").is_ok());
}

fn reload(ring: &mut Ring, agent: ActorId, sets: &[&str]) {
    let archetype = "actions: { default: main, poll: tree }";
    (ring.library, ring.loadout, ..) = compile(&CombatRegistry::default(), sets, archetype);
    ring.story();
    ring.call(agent, |fighter| fighter.rebind());
}

#[test]
fn a_reload_keeps_cooldowns_and_what_runs_by_id_and_interrupts_what_vanished() {
    let (mut ring, agent) =
        Ring::acting("a: { cooldown: 9 }, b: { adds_tags: old, gates: { token: token.attack } }");
    ring.perform(agent, "a");
    ring.act(agent, "b").unwrap();
    let edited = action_set(
        "main",
        "new: { cooldown: { initial: 1 } }, b: { adds_tags: fresh }, a",
    );
    reload(&mut ring, agent, &[&action_set("earlier", "z"), &edited]);
    assert_eq!(ring.story(), ["new cooling", "reaction set none"]);
    assert_eq!(
        ring.call(agent, |fighter| fighter.can_act("a", None)),
        Err(Denial::Cooldown)
    );

    reload(&mut ring, agent, &[&action_set("main", "a")]);
    assert_eq!(ring.story(), ["b interrupted", "released 1 token.attack"]);
    assert!(ring.actor(agent).tags().is_empty());
}

#[test]
fn an_override_whose_set_vanished_falls_back_down_the_chain() {
    let (mut ring, agent) = ring(ARCHETYPE);
    ring.call(agent, |fighter| {
        fighter.override_set(ACTIONS, Some("boss"), Immediate)
    })
    .unwrap();
    start(&mut ring, agent, ACTIONS);
    reload(&mut ring, agent, &[&action_set("main", "go")]);
    assert_eq!(ring.story()[..2], ["go interrupted", "action set main"]);
}
