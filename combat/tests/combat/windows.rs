use crate::ring::*;
use foeman_combat::*;
use foeman_core::*;

const COMBO: &str = "
    one: { gates: { token: token.attack }, adds_tags: step.one, recovery: 1,
           windows: { branch: { follow_ups: [two, slam] }, tired: { release_tokens: true } } },
    two: { automatic: false, gates: { distance: { max: 3 } }, adds_tags: step.two, recovery: 2 },
    slam: { automatic: false, weight: 2, requires: angry, gates: { token: { tag: token.attack, cost: 2 } } }";

fn opened(name: &str) -> Answer {
    Answer::WindowOpened(name.into())
}

fn swinging() -> (Ring, ActorId, RunHandle) {
    let (mut ring, agent) = Ring::acting(COMBO);
    let handle = ring.act(agent, "one").unwrap();
    ring.reply(agent, Answer::Accepted);
    ring.story();
    (ring, agent, handle)
}

#[test]
fn a_follow_up_keeps_the_tokens_the_target_and_the_handle() {
    let (mut ring, agent, handle) = swinging();
    ring.tokens.set_budget(&tag("token.attack"), 0);
    ring.agent(agent).opponent = None;
    ring.answer(agent, opened("branch"));
    ring.tick();
    assert_eq!(ring.last_context(agent).target, Some(ring.hero));
    assert!(ring.has_tag(agent, "step.two") && !ring.has_tag(agent, "step.one"));
    assert_eq!(ring.state(agent).status(handle).outcome(), None);
    ring.reply(agent, Answer::Succeeded);
    assert_eq!(
        ring.story(),
        [
            "one completed",
            "two started",
            "two completed",
            "released 1 token.attack"
        ]
    );
    assert_eq!(ring.state(agent).status(handle).outcome(), Some(true));
    assert_near(
        ring.state(agent).recovery_remaining(ring.now).as_f32(),
        2.0,
        1e-3,
    );
}

#[test]
fn follow_ups_are_gated_and_tried_only_while_their_window_is_open() {
    for (closes, wanted) in [(false, "two"), (true, "one")] {
        let (mut ring, agent, _) = swinging();
        ring.move_hero([5.0, 0.0, 0.0]);
        ring.answer(agent, opened("branch"));
        ring.wait(0.2);
        assert_eq!(ring.running(agent, ACTIONS), Some("one"));
        if closes {
            ring.answer(agent, Answer::WindowClosed("branch".into()));
        }
        ring.move_hero([2.0, 0.0, 0.0]);
        ring.tick();
        assert_eq!(ring.running(agent, ACTIONS), Some(wanted));
    }
}

#[test]
fn a_dearer_follow_up_pays_the_difference_and_losing_that_race_leaves_the_action_running() {
    for (rival, story) in [
        (false, &["claimed 1 token.attack", "one completed"][..]),
        (true, &["claimed 1 token.attack", "denied token.attack"]),
    ] {
        let (mut ring, agent, handle) = swinging();
        let other = ring.add(Actor::new("other"));
        ring.actor(agent).tags_mut().add("angry");
        ring.answer(agent, opened("branch"));
        ring.unsettled(agent, |fighter| fighter.think());
        if rival {
            ring.tokens
                .claim(
                    &ring.actors,
                    other,
                    ring.hero,
                    &[TokenCost::new("token.attack", 1)],
                )
                .unwrap();
        }
        ring.settle();
        assert_eq!(ring.story(), story);
        assert_eq!(ring.state(agent).status(handle).outcome(), None);
    }
}

#[test]
fn a_refused_follow_up_leaves_the_recovery_and_delay_that_the_first_blow_earned() {
    let (mut ring, agent, _) = swinging();
    ring.tokens.set_row(
        &tag("token.attack"),
        Some(TokenRow::new(2, Seconds::new(3.0))),
    );
    ring.answer(agent, opened("branch"));
    ring.tick();
    ring.reply(agent, Answer::Refused("no".into()));
    assert_near(
        ring.state(agent).recovery_remaining(ring.now).as_f32(),
        1.0,
        1e-3,
    );
    assert_eq!(ring.tokens.status(ring.hero)[0].cooling, 1);
}

#[test]
fn tokens_can_go_back_at_a_window_and_only_once() {
    let (mut ring, agent, _) = swinging();
    ring.reply(agent, opened("unlisted"));
    ring.reply(agent, opened("tired"));
    assert_eq!(ring.story(), ["released 1 token.attack"]);
    ring.reply(agent, Answer::Succeeded);
    assert_eq!(ring.story(), ["one completed"]);
}

#[test]
fn no_follow_up_starts_against_the_dead_or_while_a_swap_waits() {
    let (mut ring, agent, _) = swinging();
    ring.actor(ring.hero).set_alive(false);
    ring.answer(agent, opened("branch"));
    ring.tick();
    assert_eq!(ring.running(agent, ACTIONS), Some("one"));

    let mut ring = Ring::new(
        &[&action_set("main", COMBO), &action_set("next", "")],
        "actions: main",
    );
    let agent = ring.spawn();
    ring.wait(0.3);
    ring.call(agent, |f| {
        f.override_set(ACTIONS, Some("next"), SwapMode::AfterCurrent)
    })
    .unwrap();
    ring.answer(agent, opened("branch"));
    ring.tick();
    assert_eq!(ring.running(agent, ACTIONS), Some("one"));
}
