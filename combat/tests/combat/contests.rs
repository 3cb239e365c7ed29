use crate::ring::*;
use foeman_combat::*;
use foeman_core::*;

use std::collections::BTreeMap;

const HIT: &str =
    "hit: { weight: 2, gates: { token: token.attack }, cooldown: { max_consecutive: 99999 } }";

fn crowd(actions: &str, polling: &str, count: usize) -> (Ring, Vec<ActorId>) {
    let archetype =
        format!("{{ actions: {{ default: main, {polling} }}, tokens: {{ token.attack: 1 }} }}");
    let mut ring = Ring::new(&[&action_set("main", actions)], &archetype);
    let agents = (0..count).map(|_| ring.spawn()).collect();
    ring.story();
    (ring, agents)
}

fn holder(ring: &Ring) -> Option<ActorId> {
    ring.tokens.holders(ring.hero, &tag("token.attack")).next()
}

fn attack(cost: u32) -> [TokenCost; 1] {
    [TokenCost::new("token.attack", cost)]
}

#[test]
fn the_loser_of_a_race_is_left_as_it_was_and_picks_something_else_on_the_next_tick() {
    let (mut ring, agents) = crowd(
        "hit: { weight: 2, gates: { token: token.attack }, cooldown: 9, recovery: 9, adds_tags: busy }, strafe",
        "interval: 5",
        2,
    );
    let handles: Vec<_> = agents
        .iter()
        .map(|id| ring.unsettled(*id, |f| f.request_best_action()).unwrap())
        .collect();
    assert_eq!(holder(&ring), None);
    ring.settle();
    assert_eq!(
        ring.story(),
        ["claimed 1 token.attack", "denied token.attack"]
    );
    let loser = usize::from(holder(&ring) == Some(agents[0]));
    let (lost, state) = (
        Denial::LostRace(tag("token.attack")),
        ring.state(agents[loser]),
    );
    assert_eq!(
        state.status(handles[loser]),
        RunStatus::NotStarted(lost.clone())
    );
    assert_eq!(
        state.last_decision(&ring.library).unwrap().thwarted,
        Some(lost)
    );
    assert!(state.cooldowns().next().is_none() && !ring.has_tag(agents[loser], "busy"));
    ring.tick();
    assert_eq!(ring.running(agents[loser], ACTIONS), Some("strafe"));
}

#[test]
fn with_no_delay_another_agent_takes_a_slot_in_the_tick_that_frees_it() {
    let (mut ring, agents) = crowd(
        "hit: { gates: { token: token.attack }, recovery: 5 }",
        "interval: 0",
        2,
    );
    ring.tick();
    let first = holder(&ring).unwrap();
    ring.answer(first, Answer::Succeeded);
    ring.tick();
    assert_eq!(holder(&ring), agents.into_iter().find(|id| *id != first));
}

fn assert_fair(wins: &BTreeMap<ActorId, f32>, agents: usize, case: &str) {
    let mean = wins.values().sum::<f32>() / agents as f32;
    assert!(wins.len() == agents && mean > 60.0, "{case}: {wins:?}");
    assert!(
        wins.values()
            .all(|won| (won - mean).abs() < 3.5 * mean.sqrt()),
        "{case}: {wins:?}"
    );
}

#[test]
fn equal_agents_win_a_contested_token_equally_often() {
    // Swings that last a whole number of polls, and ones that do not.
    for (polling, ticks_per_swing) in [
        ("interval: 0", 1),
        ("poll: timer", 5),
        ("poll: timer", 7),
        ("poll: timer", 3),
    ] {
        let (mut ring, _) = crowd(HIT, polling, 5);
        let mut wins = BTreeMap::new();
        for _ in 0..600 {
            while holder(&ring).is_none() {
                ring.tick();
            }
            let winner = holder(&ring).unwrap();
            *wins.entry(winner).or_default() += 1.0;
            (1..ticks_per_swing).for_each(|_| ring.tick());
            ring.answer(winner, Answer::Succeeded);
            ring.commands.clear();
            ring.tick();
        }
        assert_fair(&wins, 5, &format!("{polling}, {ticks_per_swing}"));
    }
}

#[test]
fn holds_and_actions_share_one_fair_draw() {
    let (mut ring, agents) = crowd(HIT, "poll: tree", 4);
    let mut wins = BTreeMap::new();
    for _ in 0..800 {
        for pair in agents.chunks(2) {
            ring.outbox
                .request_hold(pair[0], 1, Some(ring.hero), &attack(1));
            ring.unsettled(pair[1], |fighter| fighter.request_best_action())
                .unwrap();
        }
        ring.settle();
        let winner = holder(&ring).unwrap();
        *wins.entry(winner).or_default() += 1.0;
        ring.outbox.release_hold(winner, 1);
        ring.call(winner, |fighter| {
            fighter.stop(ACTIONS, EndReason::Cancelled, false)
        });
        ring.tick();
    }
    assert_fair(&wins, 4, "holds and actions");
}

#[test]
fn two_gates_of_one_tag_hold_the_larger_cost() {
    let (mut ring, agent) = Ring::acting(
        "hit: { gates: [token: token.attack, token: { tag: token.attack, cost: 2 }, token: token.ranged] }",
    );
    ring.story();
    ring.act(agent, "hit").unwrap();
    assert_eq!(
        ring.story(),
        ["claimed 2 token.attack", "claimed 1 token.ranged"]
    );
}

#[test]
fn with_no_target_an_action_runs_uncapped() {
    let (mut ring, agents) = crowd(HIT, "poll: tree", 3);
    for agent in agents {
        ring.agent(agent).opponent = None;
        ring.act(agent, "hit").unwrap();
        assert_eq!(ring.running(agent, ACTIONS), Some("hit"));
    }
    assert!(ring.story().is_empty());
}

#[test]
fn an_inverted_gate_passes_only_while_the_pool_is_full_and_claims_nothing() {
    let (mut ring, agents) = crowd(
        &format!("{HIT}, jeer: {{ gates: {{ not: {{ token: token.attack }} }} }}"),
        "poll: tree",
        2,
    );
    assert!(ring.act(agents[0], "jeer").is_err());
    ring.act(agents[1], "hit").unwrap();
    ring.act(agents[0], "jeer").unwrap();
    assert_eq!(ring.running(agents[0], ACTIONS), Some("jeer"));
    assert_eq!(ring.story(), ["claimed 1 token.attack"]);
}

#[test]
fn on_a_reaction_a_token_gate_always_passes_and_claims_nothing() {
    let (mut ring, agent) = Ring::reacting(
        "riposte: { gates: [token: token.attack, not: { token: token.ranged }] }",
        "",
    );
    ring.tokens.set_budget(&tag("token.attack"), 0);
    ring.react(agent, "riposte").unwrap();
    assert!(!ring.tokens.was_ever_target(ring.hero));
}

#[test]
fn a_gated_action_inside_a_hold_does_not_pay_again() {
    let (mut ring, agents) = crowd(HIT, "poll: tree", 2);
    for agent in &agents {
        ring.outbox
            .request_hold(*agent, 7, Some(ring.hero), &attack(1));
        ring.settle();
    }
    ring.outbox.request_hold(agents[1], 8, None, &attack(1));
    ring.perform(agents[0], "hit");
    assert_eq!(
        ring.holds,
        [
            (agents[0], 7, true),
            (agents[1], 7, false),
            (agents[1], 8, true)
        ]
    );
    assert_eq!(
        ring.story(),
        [
            "claimed 1 token.attack",
            "denied token.attack",
            "hit started",
            "hit completed"
        ]
    );
    assert!(ring.tokens.has_hold(agents[0], 7));
    ring.outbox.release_hold(agents[0], 7);
    ring.settle();
    assert_eq!(ring.story(), ["released 1 token.attack"]);
}

#[test]
fn a_hold_that_is_released_before_the_settling_is_never_granted() {
    let (mut ring, agents) = crowd(HIT, "poll: tree", 1);
    ring.outbox
        .request_hold(agents[0], 7, Some(ring.hero), &attack(1));
    ring.outbox.release_hold(agents[0], 7);
    ring.settle();
    assert!(ring.holds.is_empty() && holder(&ring).is_none());
}

#[test]
fn death_gives_back_actions_holds_and_direct_claims() {
    let (mut ring, agents) = crowd(HIT, "poll: timer", 1);
    let agent = agents[0];
    ring.wait(0.3);
    ring.outbox.request_hold(
        agent,
        1,
        Some(ring.hero),
        &[TokenCost::new("token.ranged", 1)],
    );
    ring.tokens
        .claim(
            &ring.actors,
            agent,
            ring.hero,
            &[TokenCost::new("other", 1)],
        )
        .unwrap();
    ring.settle();
    assert_eq!(ring.tokens.held_by(agent).count(), 3);
    ring.actor(agent).set_alive(false);
    ring.call(agent, |fighter| fighter.shut_down());
    assert_eq!(ring.tokens.held_by(agent).count(), 0);
    assert_eq!(ring.state(agent).next_due(), GameTime::NEVER);

    ring.actor(agent).set_alive(true);
    ring.call(agent, |fighter| fighter.catch_up());
    ring.wait(0.3);
    assert_eq!(holder(&ring), Some(agent));
}
