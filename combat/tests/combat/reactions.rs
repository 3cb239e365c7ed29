use crate::ring::*;
use foeman_combat::*;
use foeman_core::*;

const PARRY: &str = "parry: { adds_tags: state.reaction_active, cooldown: 5 }";

fn share_of(ring: &mut Ring, agent: ActorId, among: &ReactionChoice, id: &str) -> f32 {
    let draws =
        (0..1000).map(|_| ring.call(agent, |fighter| fighter.select_reaction(among, Cause::None)));
    draws
        .filter(|drawn| drawn.as_ref().is_ok_and(|drawn| *drawn == id))
        .count() as f32
        / 1000.0
}

#[test]
fn a_reaction_cancels_the_action_adds_its_tags_and_starts_once_the_host_accepts() {
    let (mut ring, agent) = Ring::duel("hit", PARRY, "");
    ring.act(agent, "hit").unwrap();
    ring.reply(agent, Answer::Accepted);
    ring.story();
    let handle = ring.react(agent, "parry").unwrap();
    assert!(matches!(
        ring.commands[1].kind,
        CommandKind::Stop {
            reason: EndReason::Interrupted,
            ..
        }
    ));
    assert_eq!(
        ring.last_context(agent).agent_tags,
        [tag(Tag::REACTION_ACTIVE)]
    );
    assert_eq!(ring.story(), ["hit interrupted"]);
    ring.reply(agent, Answer::Accepted);
    assert_eq!(ring.story(), ["parry started", "parry cooling"]);
    assert_eq!(
        ring.act(agent, "hit"),
        Err(Denial::Body(Refusal::Outranked))
    );
    ring.reply(agent, Answer::Succeeded);
    assert_eq!(
        ring.state(agent).status(handle),
        ended(EndReason::Completed, true)
    );
}

#[test]
fn a_refused_reaction_loses_its_tags_and_spends_no_cooldown() {
    let (mut ring, agent) = Ring::reacting(PARRY, "");
    ring.story();
    ring.react(agent, "parry").unwrap();
    ring.reply(agent, Answer::Refused("disarmed".into()));
    assert_eq!(ring.story(), ["parry refused: disarmed"]);
    assert!(!ring.has_tag(agent, "state") && ring.react(agent, "parry").is_ok());
}

#[test]
fn each_way_of_ending_takes_the_tags_off_and_names_its_reason() {
    type Ending = fn(&mut Ring, ActorId, RunHandle);
    let endings: [(Ending, &str); 5] = [
        (
            |ring, id, _| ring.answer(id, Answer::Succeeded),
            "roll completed",
        ),
        (
            |ring, id, _| ring.agent(id).body.stagger(GameTime::NEVER),
            "roll interrupted",
        ),
        (
            |ring, id, _| ring.call(id, |f| f.shut_down()),
            "roll interrupted",
        ),
        (
            |ring, id, run| assert!(ring.call(id, |f| f.cancel(run))),
            "roll cancelled",
        ),
        (|ring, _, _| ring.wait(2.0), "roll timed out"),
    ];
    for (end, line) in endings {
        let (mut ring, agent) =
            Ring::reacting("roll: { adds_tags: state.invulnerable, timeout: 2 }", "");
        let handle = ring.react(agent, "roll").unwrap();
        ring.reply(agent, Answer::Accepted);
        ring.story();
        end(&mut ring, agent, handle);
        ring.tick();
        assert_eq!(ring.story(), [line]);
        assert!(!ring.has_tag(agent, "state"));
    }
}

#[test]
fn without_waiting_for_the_end_it_completes_as_its_ability_starts_and_the_ability_plays_on() {
    let (mut ring, agent) = Ring::reacting(
        "grunt: { wait_for_end: false, ability_tag: voice, adds_tags: loud }",
        "",
    );
    ring.story();
    ring.react(agent, "grunt").unwrap();
    ring.reply(agent, Answer::Accepted);
    assert!(ring.commands.len() == 1 && !ring.has_tag(agent, "loud"));
    assert_eq!(ring.abilities(agent)[0].1, Ability::Tagged(tag("voice")));
    ring.reply(agent, Answer::Succeeded);
    assert_eq!(ring.story(), ["grunt started", "grunt completed"]);
}

#[test]
fn without_cancelling_the_action_the_two_run_side_by_side() {
    let (mut ring, agent) = Ring::duel("hit", "wince: { cancel_action: false }", "");
    ring.act(agent, "hit").unwrap();
    ring.react(agent, "wince").unwrap();
    assert_eq!(ring.agents[&agent].body.running_abilities().count(), 2);
    ring.reply(agent, Answer::Succeeded);
    assert_eq!(ring.running(agent, ACTIONS), Some("hit"));
}

#[test]
fn one_check_serves_asking_selecting_and_executing_and_a_call_by_id_ignores_scores() {
    let (mut ring, agent) = Ring::reacting("off: { enabled: false }, armed: { requires: armed }, far: { gates: { distance: { min: 5 } } },
        cold: { cooldown: { initial: 5 } }, worthless: { weight: 0, scorers: health, priority: -9 }", "");
    ring.actor(ring.hero).tags_mut().add("armed");
    for id in ["off", "armed", "far", "cold"] {
        let denial = ring
            .call(agent, |fighter| fighter.can_react(id, Cause::None))
            .unwrap_err();
        assert_eq!(ring.react(agent, id), Err(denial));
    }
    let selected = ring.call(agent, |fighter| {
        fighter.select_reaction(&ReactionChoice::all(), Cause::None)
    });
    assert_eq!(selected, Err(Denial::NothingEligible));
    assert!(ring.react(agent, "worthless").is_ok());
}

#[test]
fn execution_also_fails_when_blocked_staggered_or_busy_and_then_leaves_the_action_alone() {
    let (mut ring, agent) = Ring::duel("hit", "a, b: { priority: 9 }", "");
    ring.act(agent, "hit").unwrap();
    ring.actor(agent).tags_mut().add(Tag::REACTION_BLOCKED);
    assert_eq!(
        ring.call(agent, |fighter| fighter.can_react("a", Cause::None)),
        Ok(())
    );
    assert_eq!(
        ring.react(agent, "a"),
        Err(Denial::AgentHas(tag(Tag::REACTION_BLOCKED)))
    );
    assert_eq!(ring.running(agent, ACTIONS), Some("hit"));
    ring.actor(agent)
        .tags_mut()
        .remove(&tag(Tag::REACTION_BLOCKED));
    ring.react(agent, "a").unwrap();
    assert_eq!(ring.react(agent, "b"), Err(Denial::Busy));
    ring.agent(agent).body.stagger(GameTime::NEVER);
    assert_eq!(
        ring.react(agent, "b"),
        Err(Denial::Body(Refusal::Staggered))
    );
}

#[test]
fn selection_keeps_the_highest_priority_that_scores_and_draws_by_weight() {
    let (mut ring, agent) = Ring::reacting("top: { priority: 9, scorers: health, category: guard },
        left: { priority: 1, weight: 3, category: dodge.side }, right: { priority: 1, category: dodge.side },
        block: { weight: 100, category: guard }, dodgy: { category: dodgeball, priority: -1 }", "");
    let all = ReactionChoice::all;
    assert_near(share_of(&mut ring, agent, &all(), "left"), 0.75, 0.05);
    assert_eq!(share_of(&mut ring, agent, &all(), "block"), 0.0);
    assert_eq!(
        share_of(&mut ring, agent, &all().in_category("guard"), "block"),
        1.0
    );
    let linked = all()
        .in_category("dodge")
        .with_link("left", 1.0)
        .with_link("right", 9.0);
    assert_near(share_of(&mut ring, agent, &linked, "left"), 0.25, 0.05);
    let outside = all()
        .in_category("dodge")
        .with_link("block", 1.0)
        .with_link("dodgy", 1.0);
    assert_eq!(
        ring.call(agent, |fighter| fighter.react_among(&outside, Cause::None)),
        Err(Denial::NothingEligible)
    );
    assert!(ring.commands.is_empty());
    ring.call(agent, |fighter| {
        fighter.react_among(&all().in_category("guard"), Cause::None)
    })
    .unwrap();
    assert_eq!(ring.running(agent, REACTIONS), Some("block"));
}

#[test]
fn a_call_by_id_feeds_its_context_to_the_stimulus_gates() {
    let (mut ring, agent) = Ring::reacting(
        "parry: { gates: [incoming_angle, magnitude: { min: 0.5 }, source_distance: { max: 3 }] }",
        "",
    );
    let far = ring.add(Actor::new("far").at([9.0, 0.0, 0.0]));
    let cases = [
        (ring.hero, Vec3::NEG_X, 1.0, Some(0)),
        (ring.hero, Vec3::X, 0.1, Some(1)),
        (far, Vec3::X, 1.0, Some(2)),
        (ring.hero, Vec3::X, 1.0, None),
    ];
    for (target, direction, magnitude, vetoing) in cases {
        let mut context = AbilityContext::aimed_at(target);
        (context.direction, context.magnitude) = (Some(direction), magnitude);
        match ring.call(agent, |fighter| fighter.react("parry", &context)) {
            Err(Denial::Gate { place, .. }) => assert_eq!(Some(place), vetoing),
            other => assert!(other.is_ok() && vetoing.is_none()),
        }
    }
}
