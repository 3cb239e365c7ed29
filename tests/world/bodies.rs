//! The nodes that command a body, and what the host's answers do to them.

use crate::host::{Host, orc};
use foeman::{
    AgentStatus, Answer, BodyAbility, CommandKind, EndReason, Gait, Level, Place, Seconds, Spawn,
    Value, Vec3, World,
};

fn outcome_of(task: &str) -> String {
    format!("[selector: [[{task}, log: done], log: failed], idle]")
}

#[test]
fn move_to_follows_an_actor_and_stops_within_range() {
    let mut host = Host::new(&orc(
        "",
        "prey: actor",
        &outcome_of("move_to: { target: prey, within: 2 }"),
    ));
    let (agent, prey) = (host.enemy("orc", 0.0, 0.0), host.player(10.0, 0.0));
    host.world.set_key(agent, "prey", prey).unwrap();
    host.run(1.0);
    host.world
        .set_pose(prey, [0.0, 0.0, 10.0], Vec3::ZERO, Vec3::ZERO)
        .unwrap();
    host.run(8.0);
    assert_eq!(host.logs(), ["done"]);
    assert!((1.5..=2.0).contains(&host.position(agent).distance(host.position(prey))));
}

#[test]
fn move_to_catches_a_slower_actor_that_walks_away() {
    let pace = Vec3::X * 2.5;
    for reported in [pace, Vec3::ZERO] {
        let chase = outcome_of("sequence: [set_speed: run, move_to: { target: prey, within: 2 }]");
        let mut host = Host::new(&orc("", "prey: actor", &chase));
        let (agent, prey) = (host.enemy("orc", -5.0, 0.0), host.player(0.0, 0.0));
        host.world.set_key(agent, "prey", prey).unwrap();
        for _ in 0..100 {
            let next = host.position(prey) + pace * crate::host::DT as f32;
            host.world.set_pose(prey, next, pace, reported).unwrap();
            host.tick();
        }
        assert_eq!(host.logs(), ["done"], "{reported}");
    }
}

#[test]
fn move_to_fails_when_its_goal_is_unset_or_cut_off() {
    for goal in ["spot", "[4.5, 0, 0.5]"] {
        let assets = crate::host::assets(&orc(
            "",
            "spot: point",
            &outcome_of(&format!("move_to: {goal}")),
        ));
        let mut host = Host::of(
            crate::host::builder(&assets)
                .level(Level::from_tiles(["..#.."]).unwrap())
                .build()
                .unwrap(),
        );
        host.enemy("orc", 0.5, 0.5);
        host.run(4.0);
        assert_eq!(host.logs(), ["failed"], "{goal}");
    }
}

#[test]
fn a_closing_door_sends_a_walker_the_long_way_round() {
    let (mut tiles, mut def) = (
        foeman::space::TilesDef::new(["...d...", ".#####.", "......."]),
        foeman::space::LevelDef::default(),
    );
    (tiles.size, tiles.legend) = (2.0, [('d', "door".into())].into());
    def.tiles = Some(tiles);
    let assets = crate::host::assets(&orc("", "", &outcome_of("move_to: [13, 0, 1]")));
    let mut host = Host::of(
        crate::host::builder(&assets)
            .level(def.load().unwrap())
            .build()
            .unwrap(),
    );
    let agent = host.enemy("orc", 1.0, 1.0);
    host.run(0.5);
    host.world.set_closed("door", true).unwrap();
    let farthest = (0..400)
        .map(|_| (host.tick(), host.position(agent).z).1)
        .fold(0.0, f32::max);
    assert_eq!(host.logs(), ["done"]);
    assert!(farthest > 3.9, "{farthest}");
}

#[test]
fn focus_speed_and_turns_reach_the_host() {
    let mut host = Host::new(&orc(
        "",
        "",
        "[focus: [0, 0, 5], set_speed: sprint, wait: 0.2, clear_focus, turn_to: [-5, 0, 0], log: turned, idle]",
    ));
    let agent = host.enemy("orc", 0.0, 0.0);
    host.run(1.0);
    assert!(host.commands.contains(&CommandKind::SetGait(Gait::Sprint)));
    assert!(
        host.commands
            .contains(&CommandKind::Face(Some(Place::Point(Vec3::Z * 5.0))))
    );
    assert_eq!(host.logs(), ["turned"]);
    assert!(host.world.actor(agent).unwrap().facing().x < -0.9);
}

#[test]
fn an_ability_ends_as_the_host_says_and_later_answers_are_harmless() {
    for (answer, outcome) in [
        (Answer::Succeeded, "done"),
        (Answer::Failed, "failed"),
        (Answer::Refused("tired".into()), "failed"),
    ] {
        let mut host = Host::new(&orc("", "", &outcome_of("ability: roar")));
        host.answers = false;
        host.enemy("orc", 0.0, 0.0);
        host.tick();
        let Some(CommandKind::StartAbility { handle, .. }) = host.commands.pop() else {
            panic!("no ability")
        };
        assert!(host.world.answer(handle, answer));
        assert!(!host.world.answer(handle, Answer::Succeeded));
        host.run(0.2);
        assert!(!host.world.answer(handle, Answer::Accepted));
        assert_eq!(host.logs(), [outcome]);
    }
}

#[test]
fn an_ability_that_is_never_answered_times_out() {
    let mut host = Host::new(&orc("", "", &outcome_of("ability: roar")));
    host.answers = false;
    host.enemy("orc", 0.0, 0.0);
    host.run(9.9);
    assert!(host.logs().is_empty());
    host.run(0.3);
    assert_eq!(host.logs(), ["failed"]);
    assert!(matches!(
        host.commands.last(),
        Some(CommandKind::Stop {
            reason: EndReason::TimedOut,
            ..
        })
    ));
}

#[test]
fn an_ability_that_the_body_lacks_is_never_tried() {
    let mut host = Host::new(&orc("", "", &outcome_of("ability: roar")));
    let agent = host.enemy("orc", 0.0, 0.0);
    host.world
        .set_abilities(agent, Some([BodyAbility::new("bite")].into()))
        .unwrap();
    host.run(1.0);
    assert_eq!(
        (host.logs(), host.commands.len()),
        (vec!["failed".into()], 0)
    );
}

#[test]
fn equip_plays_only_while_unarmed() {
    let mut host = Host::new(&orc("", "", &outcome_of("equip")));
    let (_, armed) = (host.enemy("orc", 0.0, 0.0), host.enemy("orc", 3.0, 0.0));
    host.world.add_tag(armed, "armed").unwrap();
    host.run(1.0);
    assert_eq!(
        (host.logs().len(), host.texts("ability_started", "ability")),
        (2, vec!["equip".into()])
    );
}

#[test]
fn a_stagger_interrupts_and_the_next_ability_waits_for_its_end() {
    let mut host = Host::new(&orc(
        "",
        "",
        "[{ ability: roar, optional: true }, ability: bite, idle]",
    ));
    let agent = host.enemy("orc", 0.0, 0.0);
    host.run(0.2);
    host.world.stagger(agent, None).unwrap();
    host.run(3.0);
    assert_eq!(
        (
            host.texts("ability_started", "ability"),
            host.texts("ability_ended", "reason")
        ),
        (vec!["roar".into()], vec!["interrupted".into()])
    );
    host.world.end_stagger(agent).unwrap();
    host.run(0.2);
    assert_eq!(host.texts("ability_started", "ability"), ["roar", "bite"]);
}

#[test]
fn an_aborted_branch_cancels_its_command_and_takes_its_tag_off() {
    let root = "{ selector: [{ when: keen, hold_tag: state.keen, ability: roar }, idle] }";
    let mut host = Host::new(&orc("", "keen: { type: bool, default: true }", root));
    let agent = host.enemy("orc", 0.0, 0.0);
    host.run(0.2);
    assert!(host.has_tag(agent, "state"));
    host.world.set_key(agent, "keen", false).unwrap();
    host.tick();
    assert!(!host.has_tag(agent, "state"));
    assert!(matches!(
        host.commands.last(),
        Some(CommandKind::Stop {
            reason: EndReason::Cancelled,
            ..
        })
    ));
}

#[test]
fn a_spline_patrol_passes_through_its_points_and_loops() {
    let route = "route: { type: route, default: { points: [[6, 0, 0], [6, 0, 6], [0, 0, 6], [0, 0, 0]], spline: true } }";
    let mut host = Host::new(&orc("", route, "{ patrol: route }"));
    let agent = host.enemy("orc", 0.0, 0.0);
    let widest = (0..600)
        .map(|_| (host.tick(), host.position(agent).x).1)
        .fold(0.0, f32::max);
    assert!(
        host.count("route_point_reached") > 5 && widest > 6.2,
        "{widest}"
    );
}

#[test]
fn a_noise_that_one_agent_makes_is_heard_by_another() {
    let mut host = Host::new(
        &(orc("", "", "[make_noise, idle]")
            + "\n---\narchetype: ear\nsenses: { hearing: { range: 5, detects: friendly } }"),
    );
    for (archetype, x) in [("orc", 0.0), ("ear", 4.0), ("ear", 6.0)] {
        host.enemy(archetype, x, 0.0);
    }
    host.run(0.2);
    assert_eq!(host.texts("sensed", "sense"), ["hearing"]);
}

#[test]
fn a_leash_can_be_tested_and_everything_forgotten() {
    let root = "{ selector: [{ when: past_leash(self), sequence: [forget, log: too far, idle] }, move_to: [20, 0, 0]] }";
    let mut host = Host::new(&orc("leash: 5\nsenses: { damage: }\nthreat:", "", root));
    let (agent, player) = (host.enemy("orc", 0.0, 0.0), host.player(30.0, 0.0));
    host.world
        .damage(agent, foeman::Damage::new(5.0).with_source(player))
        .unwrap();
    host.run(0.5);
    assert_eq!(
        host.world.mind(agent).unwrap().perception().threat_target(),
        Some(player)
    );
    host.run(6.0);
    assert_eq!(host.logs(), ["too far"]);
    assert!(
        host.position(agent).x < 6.5
            && host
                .world
                .mind(agent)
                .unwrap()
                .perception()
                .all_known()
                .is_empty()
    );
    assert_eq!(
        host.world.mind(agent).unwrap().perception().threat_target(),
        None
    );
}

#[test]
fn within_range_measures_between_centres_or_edges() {
    for (edges, outcome) in [(false, "failed"), (true, "done")] {
        let mut host = Host::new(&orc(
            "",
            "prey: actor",
            &outcome_of(&format!(
                "condition: {{ within_range: {{ target: prey, range: 2.8, edges: {edges} }} }}"
            )),
        ));
        let (agent, prey) = (host.enemy("orc", 0.0, 0.0), host.player(3.0, 0.0));
        host.world.set_key(agent, "prey", prey).unwrap();
        host.tick();
        assert_eq!(host.logs(), [outcome]);
    }
}

#[test]
fn a_paused_agent_stands_still_and_then_goes_on() {
    let mut host = Host::new(&orc("", "", &outcome_of("move_to: [8, 0, 0]")));
    let agent = host.enemy("orc", 0.0, 0.0);
    host.run(1.0);
    host.world.set_paused(agent, true).unwrap();
    host.run(0.5);
    let held_at = host.position(agent);
    host.run(30.0);
    assert_eq!(
        (
            host.position(agent),
            host.world.mind(agent).unwrap().status()
        ),
        (held_at, AgentStatus::Paused)
    );
    host.world.set_paused(agent, false).unwrap();
    host.run(8.0);
    assert_eq!(host.logs(), ["done"]);
}

#[test]
fn a_reset_gives_back_the_placed_tree_and_keys_under_the_same_id() {
    let text = orc("keys: { n: 1 }", "n: int", "idle")
        + "\n---\ntree: own\nblackboard: { n: int }\nroot: [log: own $n, set: n += 1, idle]";
    let mut host = Host::new(&text);
    let agent = host
        .world
        .spawn_with(
            Spawn::new("orc", crate::host::enemy_at(0.0, 0.0))
                .with_tree("own")
                .with_key("n", 7),
        )
        .unwrap();
    host.tick();
    host.world.set_tree(agent, Some("main".into())).unwrap();
    assert_eq!(host.key(agent, "n"), Value::Int(8));
    host.world.kill(agent).unwrap();
    host.world.reset(agent).unwrap();
    host.tick();
    assert_eq!(host.logs(), ["own 7", "own 7"]);
    assert!(host.world.actor(agent).unwrap().is_alive());
}

#[test]
fn an_agent_with_a_think_interval_runs_its_tree_that_seldom() {
    let mut host = Host::new(&orc("", "", "{ log: think }"));
    let agent = host.enemy("orc", 0.0, 0.0);
    host.world
        .set_think_interval(agent, Some(Seconds::new(1.0)))
        .unwrap();
    host.run(10.0);
    assert!(
        (10..=11).contains(&host.logs().len()),
        "{}",
        host.logs().len()
    );
}

#[test]
fn under_a_budget_for_thinking_agents_take_even_turns() {
    let root = "{ repeat: forever, sequence: [set: turns += 1, wait: 0.01] }";
    let mut host = Host::new(&orc("", "turns: { type: int, default: 0 }", root));
    let mut budgets = foeman::Budgets::default();
    budgets.thinks = std::num::NonZeroU32::new(30);
    host.world.set_budgets(budgets);
    let agents: Vec<_> = (0..100).map(|_| host.enemy("orc", 0.0, 0.0)).collect();
    for _ in 0..10 {
        host.tick();
        assert_eq!(
            (host.world.stats().thinks, host.world.stats().thinks_waiting),
            (30, 70)
        );
    }
    assert!(
        agents
            .iter()
            .all(|agent| host.key(*agent, "turns") == foeman::Value::Int(3))
    );
}

#[test]
fn without_a_level_a_move_is_a_straight_line() {
    let mut host = Host::of(
        World::builder(&crate::host::assets(&orc("", "", "{ move_to: [8, 0, 0] }")))
            .build()
            .unwrap(),
    );
    host.enemy("orc", 0.0, 0.0);
    host.tick();
    let Some(CommandKind::Move { path, .. }) = host.commands.pop() else {
        panic!("no move")
    };
    assert_eq!(
        path.iter()
            .map(|corner| corner.position.x)
            .collect::<Vec<_>>(),
        [0.0, 8.0]
    );
}

#[test]
fn a_move_can_name_what_to_face_on_arrival() {
    let task = "move_to: { target: [4, 0, 0], arrive_facing: [4, 0, -9] }";
    let mut host = Host::new(&orc("", "", &outcome_of(task)));
    let agent = host.enemy("orc", 0.0, 0.0);
    host.run(6.0);
    assert_eq!(host.logs(), ["done"]);
    assert!(host.world.actor(agent).unwrap().facing().dot(Vec3::NEG_Z) > 0.95);
}
