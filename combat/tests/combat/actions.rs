use crate::ring::*;
use foeman_combat::*;
use foeman_core::*;

use std::collections::BTreeSet;

const SLASH: &str = "slash: { adds_tags: state.attacking, gates: { token: token.attack }, cooldown: 5, recovery: 1 }";

fn polls(ring: &Ring, of: ActorId) -> Vec<GameTime> {
    let is_poll =
        |event: &CombatEvent| matches!(event, CombatEvent::Decided { agent, .. } if *agent == of);
    ring.events
        .iter()
        .filter(|(_, event)| is_poll(event))
        .map(|(time, _)| *time)
        .collect()
}

#[test]
fn the_timer_polls_four_times_a_second_and_agents_are_staggered() {
    let mut ring = Ring::new(
        &[&action_set("main", "hit: { enabled: false }")],
        "actions: main",
    );
    ring.logging = true;
    let agents: Vec<_> = (0..30).map(|_| ring.spawn()).collect();
    ring.wait(2.0);
    for agent in &agents {
        let times = polls(&ring, *agent);
        assert_eq!(times.len(), 8);
        assert!(
            times
                .windows(2)
                .all(|pair| pair[1].since(pair[0]) == Seconds::new(0.25))
        );
    }
    let first_polls: BTreeSet<_> = agents.iter().map(|agent| polls(&ring, *agent)[0]).collect();
    assert_eq!(first_polls.len(), 5);
}

#[test]
fn the_interval_can_be_set_and_an_agent_polled_by_its_tree_is_never_due() {
    let set = action_set("main", "hit: { enabled: false }");
    let mut ring = Ring::new(&[&set], "actions: { default: main, interval: 1 }");
    let agent = ring.spawn();
    ring.agent(agent).state.set_logging(true);
    ring.wait(3.0);
    assert_eq!(polls(&ring, agent).len(), 3);

    let (mut ring, agent) = Ring::acting("hit");
    ring.wait(1.0);
    assert!(ring.commands.is_empty());
    assert_eq!(ring.state(agent).next_due(), GameTime::NEVER);
}

#[test]
fn the_best_score_wins_and_the_earlier_entry_on_a_tie() {
    let (mut ring, agent) = Ring::acting(
        "far: { weight: 3, scorers: distance }, first: { weight: 2 }, second: { weight: 2 }, hidden: { weight: 9, automatic: false }",
    );
    for (x, wanted) in [(2.0, "far"), (4.0, "first")] {
        ring.move_hero([x, 0.0, 0.0]);
        ring.call(agent, |fighter| fighter.request_best_action())
            .unwrap();
        assert_eq!(ring.running(agent, ACTIONS), Some(wanted));
        ring.reply(agent, Answer::Succeeded);
    }
    assert!(ring.act(agent, "hidden").is_ok());
}

#[test]
fn a_weighted_set_draws_in_proportion() {
    let set = action_set("main", "often: { weight: 3 }, seldom, never: { weight: 0 }")
        + "\nchoose: weighted";
    let mut ring = Ring::new(&[&set], "actions: { default: main, poll: tree }");
    let agent = ring.spawn();
    let mut often = 0.0;
    for _ in 0..1000 {
        let handle = ring
            .call(agent, |fighter| fighter.request_best_action())
            .unwrap();
        assert_ne!(ring.running(agent, ACTIONS), Some("never"));
        often += f32::from(ring.running(agent, ACTIONS) == Some("often"));
        ring.call(agent, |fighter| fighter.cancel(handle));
    }
    assert_near(often, 750.0, 45.0);
}

#[test]
fn tags_on_the_agent_its_target_and_the_world_are_hard_gates() {
    let (mut ring, agent) = Ring::acting("off: { enabled: false }, hit: { requires: armed, blocked_by: sad,
        target: { requires: marked, blocked_by: down }, world: { requires: night, blocked_by: truce } }");
    let hero = ring.hero;
    assert_eq!(ring.act(agent, "off"), Err(Denial::Disabled));
    let tags = |ring: &mut Ring, of: Option<ActorId>, change: &dyn Fn(&mut TagSet)| match of {
        Some(id) => change(ring.actor(id).tags_mut()),
        None => change(ring.actors.world_tags_mut()),
    };
    for (of, needed, denial) in [
        (
            Some(agent),
            "armed",
            Denial::AgentLacks as fn(Tag) -> Denial,
        ),
        (Some(hero), "marked", Denial::TargetLacks),
        (None, "night", Denial::WorldLacks),
    ] {
        assert_eq!(ring.act(agent, "hit"), Err(denial(tag(needed))));
        tags(&mut ring, of, &|tags| {
            tags.add(tag(&format!("{needed}.fully")))
        });
    }
    for (of, blocking, denial) in [
        (Some(agent), "sad", Denial::AgentHas as fn(Tag) -> Denial),
        (Some(agent), Tag::ACTION_BLOCKED, Denial::AgentHas),
        (Some(hero), "down", Denial::TargetHas),
        (None, "truce", Denial::WorldHas),
    ] {
        tags(&mut ring, of, &|tags| tags.add(blocking));
        assert_eq!(ring.act(agent, "hit"), Err(denial(tag(blocking))));
        tags(&mut ring, of, &|tags| assert!(tags.remove(&tag(blocking))));
    }
    assert!(ring.act(agent, "hit").is_ok());
}

#[test]
fn one_action_runs_at_a_time_and_holds_its_tags_and_tokens_meanwhile() {
    let (mut ring, agent) = Ring::acting(&format!("{SLASH}, other"));
    ring.story();
    let handle = ring
        .unsettled(agent, |fighter| fighter.request_action("slash", None))
        .unwrap();
    assert_eq!(ring.state(agent).status(handle), RunStatus::Waiting);
    assert_eq!(ring.act(agent, "other"), Err(Denial::Busy));
    assert_eq!(
        ring.state(agent).status(handle),
        RunStatus::Running { accepted: false }
    );
    assert_eq!(ring.abilities(agent)[0].1, Ability::Named("slash".into()));
    assert!(ring.has_tag(agent, "state.attacking"));
    assert_eq!(ring.act(agent, "other"), Err(Denial::Busy));
    ring.agent(agent).state.take_news();
    ring.reply(agent, Answer::Succeeded);
    assert!(ring.agent(agent).state.take_news() && !ring.agent(agent).state.take_news());
    assert_eq!(
        ring.story(),
        [
            "claimed 1 token.attack",
            "slash started",
            "slash cooling",
            "slash completed",
            "released 1 token.attack"
        ]
    );
}

#[test]
fn however_an_action_ends_its_tags_and_tokens_go_back() {
    use EndReason::*;
    type Ending = fn(&mut Ring, ActorId, RunHandle);
    let endings: [(Ending, RunStatus); 10] = [
        (
            |ring, id, _| ring.answer(id, Answer::Succeeded),
            ended(Completed, true),
        ),
        (
            |ring, id, _| ring.answer(id, Answer::Failed),
            ended(Completed, false),
        ),
        (
            |ring, id, _| ring.answer(id, Answer::Interrupted),
            ended(Interrupted, false),
        ),
        (
            |ring, id, run| assert!(ring.call(id, |f| f.cancel(run))),
            ended(Cancelled, false),
        ),
        (
            |ring, id, _| assert!(ring.call(id, |f| f.stop(ACTIONS, Completed, true))),
            ended(Completed, true),
        ),
        (|ring, _, _| ring.wait(10.0), ended(TimedOut, false)),
        (
            |ring, id, _| ring.agent(id).body.stagger(GameTime::NEVER),
            ended(Interrupted, false),
        ),
        (
            |ring, id, _| assert!(ring.react(id, "flinch").is_ok()),
            ended(Interrupted, false),
        ),
        (
            |ring, id, _| ring.call(id, |f| f.shut_down()),
            ended(Interrupted, false),
        ),
        (
            |ring, id, _| ring.call(id, |f| f.reset()),
            ended(Cancelled, false),
        ),
    ];
    for (end, status) in endings {
        let (mut ring, agent) = Ring::duel(SLASH, "flinch", "");
        let handle = ring.act(agent, "slash").unwrap();
        end(&mut ring, agent, handle);
        ring.tick();
        assert_eq!(ring.state(agent).status(handle), status);
        assert!(!ring.has_tag(agent, "state") && ring.tokens.held_by(agent).next().is_none());
        assert!(
            ring.agents[&agent]
                .body
                .running_abilities()
                .all(|(_, rank, _)| rank != Rank::Action)
        );
        assert!(!ring.call(agent, |fighter| fighter.cancel(handle)));
    }
}

#[test]
fn a_timeout_ends_an_accepted_action_and_without_one_it_runs_on() {
    let (mut ring, agent) = Ring::acting("brief: { timeout: 1 }, long");
    let handle = ring.act(agent, "brief").unwrap();
    ring.reply(agent, Answer::Accepted);
    ring.wait(1.0);
    assert_eq!(
        ring.state(agent).status(handle),
        ended(EndReason::TimedOut, false)
    );
    ring.act(agent, "long").unwrap();
    ring.reply(agent, Answer::Accepted);
    ring.wait(11.0);
    assert_eq!(ring.running(agent, ACTIONS), Some("long"));
}

#[test]
fn a_refusal_spends_no_cooldown_recovery_or_reissue_delay() {
    let (mut ring, agent) = Ring::acting(SLASH);
    ring.tokens.set_row(
        &tag("token.attack"),
        Some(TokenRow::new(1, Seconds::new(9.0))),
    );
    ring.story();
    let handle = ring.act(agent, "slash").unwrap();
    ring.reply(agent, Answer::Refused("airborne".into()));
    assert_eq!(
        ring.state(agent).status(handle),
        RunStatus::Refused("airborne".into())
    );
    assert_eq!(
        ring.story(),
        [
            "claimed 1 token.attack",
            "slash refused: airborne",
            "released 1 token.attack"
        ]
    );
    assert!(!ring.has_tag(agent, "state") && ring.act(agent, "slash").is_ok());
}

#[test]
fn an_ability_that_the_body_lacks_is_never_tried() {
    let (mut ring, agent) = Ring::acting("combo: { weight: 5 }, basic: { ability_tag: melee }");
    ring.agent(agent).body.set_available(Some(
        [BodyAbility::new("jab").with_tag("melee.light")].into(),
    ));
    ring.call(agent, |fighter| fighter.request_best_action())
        .unwrap();
    assert_eq!(ring.abilities(agent)[0].1, Ability::Tagged(tag("melee")));
}

#[test]
fn recovery_holds_only_the_offensive_actions_of_one_agent() {
    let set = action_set(
        "main",
        "slash, stab: { recovery: 0.2 }, taunt: { offensive: false }",
    ) + "\nrecovery: 1";
    let mut ring = Ring::new(&[&set], "actions: { default: main, poll: tree }");
    let (agent, other) = (ring.spawn(), ring.spawn());
    ring.perform(agent, "slash");
    ring.perform(other, "stab");
    ring.wait(0.95);
    assert_eq!(ring.act(agent, "stab"), Err(Denial::Recovery));
    assert!(ring.act(other, "slash").is_ok());
    ring.perform(agent, "taunt");
    assert_near(
        ring.state(agent).recovery_remaining(ring.now).as_f32(),
        0.05,
        1e-4,
    );
    ring.tick();
    assert!(ring.act(agent, "stab").is_ok());
}

#[test]
fn an_own_context_replaces_the_target_for_one_action_and_reaches_the_ability() {
    let (mut ring, agent) = Ring::acting(
        "heal: { gates: [distance: { min: 3 }, token: token.attack], context_tags: holy, magnitude: 2 }, hit: { magnitude: 2 }",
    );
    let ally = ring.add(Actor::new("ally").at([0.0, 0.0, 4.0]).with_tag("hurt"));
    ring.actor(agent).tags_mut().add("priest");
    assert!(matches!(
        ring.act(agent, "heal"),
        Err(Denial::Gate { place: 0, .. })
    ));

    let mut context = AbilityContext::aimed_at(ally);
    (context.object, context.magnitude, context.point) = (Some(ring.hero), 30.0, Some(Vec3::Y));
    (context.event_tag, context.context_tags) = (Some(tag("plea")), vec![tag("urgent")]);
    ring.call(agent, |fighter| {
        fighter.request_action("heal", Some(context.clone()))
    })
    .unwrap();
    assert!(ring.tokens.holds(agent, ally, &tag("token.attack")));
    context.context_tags.push(tag("holy"));
    (context.target_distance, context.target_direction) = (Some(4.0), Some(Vec3::Z));
    (context.agent_tags, context.target_tags) = (vec![tag("priest")], vec![tag("hurt")]);
    assert_eq!(ring.last_context(agent), context);

    ring.reply(agent, Answer::Succeeded);
    ring.act(agent, "hit").unwrap();
    let sent = ring.last_context(agent);
    assert_eq!((sent.target, sent.magnitude), (Some(ring.hero), 2.0));
}

#[test]
fn a_mistaken_request_says_why_and_starts_nothing() {
    let (mut ring, agent) = Ring::acting("hit");
    let mut request =
        |id, context| ring.call(agent, |fighter| fighter.request_action(id, Some(context)));
    let mut wild = AbilityContext::default();
    assert_eq!(
        request("hti", wild.clone()),
        Err(Denial::UnknownId("hti".into()))
    );
    wild.magnitude = f32::NAN;
    assert_eq!(request("hit", wild), Err(Denial::BadContext));
    ring.actor(ring.hero).set_alive(false);
    let corpse = Some(AbilityContext::aimed_at(ring.hero));
    assert_eq!(
        ring.call(agent, |fighter| fighter.request_action("hit", corpse)),
        Err(Denial::TargetGone)
    );
    ring.actors.remove(agent).unwrap();
    assert_eq!(ring.act(agent, "hit"), Err(Denial::AgentGone));
    assert!(ring.commands.is_empty());
}

#[test]
fn a_choice_is_dropped_if_something_gets_in_its_way_before_the_settling() {
    let (mut ring, agent) = Ring::duel(SLASH, "flinch", "");
    let handle = ring
        .unsettled(agent, |fighter| fighter.request_best_action())
        .unwrap();
    ring.react(agent, "flinch").unwrap();
    assert_eq!(
        ring.state(agent).status(handle),
        RunStatus::NotStarted(Denial::Body(Refusal::Outranked))
    );
    ring.reply(agent, Answer::Succeeded);
    let handle = ring
        .unsettled(agent, |fighter| fighter.request_best_action())
        .unwrap();
    assert!(ring.call(agent, |fighter| fighter.cancel(handle)));
    assert!(ring.abilities(agent).len() == 1 && !ring.tokens.was_ever_target(ring.hero));
}

#[test]
fn an_agent_sees_its_own_tag_changes_before_others_do() {
    let (mut ring, agent) = Ring::duel(
        "hit: { blocked_by: guarding }",
        "guard: { adds_tags: guarding.high }",
        "",
    );
    ring.react(agent, "guard").unwrap();
    ring.answer(agent, Answer::Succeeded);
    assert!(
        ring.unsettled(agent, |fighter| fighter.request_best_action())
            .is_ok()
    );
    assert!(ring.has_tag(agent, "guarding"));
    ring.outbox.add_tag(agent, &tag(Tag::ACTION_BLOCKED));
    assert!(
        ring.unsettled(agent, |fighter| fighter.can_act("hit", None))
            .is_err()
    );
    assert!(!ring.has_tag(agent, Tag::ACTION_BLOCKED));
}

#[test]
fn the_last_decision_names_each_veto_and_each_factor() {
    let (mut ring, agent) = Ring::acting(
        "lunge: { gates: [angle, not: { distance: { max: 9 } }] },
        slash: { weight: 4, scorers: [distance, angle] }, kick: { scorers: { speed: { min: 1 } } }",
    );
    assert_eq!(ring.state(agent).last_decision(&ring.library), None);
    ring.move_hero([3.75, 0.0, 0.0]);
    ring.call(agent, |fighter| fighter.request_best_action())
        .unwrap();
    assert_eq!(
        ring.state(agent)
            .last_decision(&ring.library)
            .unwrap()
            .to_string(),
        "at 0 s, chose slash from main
  lunge: gate 2 (`not: distance`) vetoed
  slash: scores 2.000, distance x0.500, angle x1.000
  kick: scores 0.000, speed x0.000"
    );
}
