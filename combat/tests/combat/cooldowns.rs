use crate::ring::*;
use foeman_combat::*;
use foeman_core::*;

fn remaining(ring: &Ring, agent: ActorId) -> f32 {
    ring.state(agent)
        .cooldown_remaining(ACTIONS, "hit", ring.now)
        .as_f32()
}

#[test]
fn a_cooldown_runs_from_the_hosts_acceptance_and_both_ends_are_events() {
    let (mut ring, agent) =
        Ring::acting("hit: { cooldown: { duration: 1, randomization: 0 } }, other");
    ring.act(agent, "hit").unwrap();
    ring.wait(0.5);
    ring.story();
    assert_eq!(remaining(&ring, agent), 0.0);
    ring.reply(agent, Answer::Succeeded);
    ring.wait(0.95);
    assert_eq!(
        ring.story(),
        ["hit started", "hit cooling", "hit completed"]
    );
    assert_eq!(ring.act(agent, "hit"), Err(Denial::Cooldown));
    assert_near(remaining(&ring, agent), 0.05, 1e-4);
    assert_eq!(ring.state(agent).cooldowns().count(), 1);
    assert_eq!(
        ring.call(agent, |fighter| fighter.can_act("other", None)),
        Ok(())
    );
    ring.tick();
    assert_eq!(ring.story(), ["hit ready"]);
    assert!(ring.act(agent, "hit").is_ok());
}

#[test]
fn durations_vary_by_a_fifth_either_way() {
    let (mut ring, _) = Ring::acting("hit: { cooldown: 10 }");
    let (mut least, mut most) = (f32::MAX, 0f32);
    for _ in 0..100 {
        let agent = ring.spawn();
        ring.perform(agent, "hit");
        (least, most) = (
            least.min(remaining(&ring, agent)),
            most.max(remaining(&ring, agent)),
        );
    }
    assert!(
        (7.999..8.3).contains(&least) && (11.7..=12.0).contains(&most),
        "{least} to {most}"
    );
}

#[test]
fn the_initial_wait_applies_with_the_spawn_chance() {
    let (mut ring, _) = Ring::acting("hit: { cooldown: { initial: 3, spawn_chance: 0.25 } }");
    let agents: Vec<_> = (0..300).map(|_| ring.spawn()).collect();
    let waiting = agents
        .iter()
        .filter(|agent| remaining(&ring, **agent) > 2.9)
        .count();
    assert_near(waiting as f32, 75.0, 22.0);
}

#[test]
fn the_initial_wait_counts_from_first_getting_the_entry_and_a_swap_resets_nothing() {
    let late = action_set(
        "late",
        "hit: { cooldown: { initial: 2, duration: 5, randomization: 0 } }",
    );
    let mut ring = Ring::new(
        &[&action_set("main", ""), &late],
        "actions: { default: main, poll: tree }",
    );
    let agent = ring.spawn();
    let swap = |ring: &mut Ring, set| {
        ring.call(agent, |f| f.override_set(ACTIONS, set, SwapMode::Immediate))
            .unwrap()
    };
    ring.wait(3.0);
    swap(&mut ring, Some("late"));
    assert_near(remaining(&ring, agent), 2.0, 1e-3);
    ring.wait(2.0);
    ring.perform(agent, "hit");
    swap(&mut ring, None);
    ring.wait(1.0);
    swap(&mut ring, Some("late"));
    assert_near(remaining(&ring, agent), 4.0, 1e-3);
}

#[test]
fn only_an_interruption_is_refunded() {
    for (reason, refund, left) in [
        (EndReason::Interrupted, 0.25, 2.0),
        (EndReason::Interrupted, 1.0, 0.0),
        (EndReason::Interrupted, 0.0, 3.0),
        (EndReason::Cancelled, 0.25, 3.0),
    ] {
        let cooldown = format!("duration: 4, randomization: 0, interrupt_refund: {refund}");
        let (mut ring, agent) = Ring::acting(&format!("hit: {{ cooldown: {{ {cooldown} }} }}"));
        ring.act(agent, "hit").unwrap();
        ring.reply(agent, Answer::Accepted);
        ring.wait(1.0);
        ring.call(agent, |fighter| fighter.stop(ACTIONS, reason, false));
        assert_near(remaining(&ring, agent), left, 1e-3);
        assert_eq!(ring.story().contains(&"hit ready".into()), left == 0.0);
    }
}

#[test]
fn the_count_of_consecutive_uses_starts_again_when_another_entry_runs() {
    let (mut ring, agent) = Ring::acting("hit: { cooldown: { max_consecutive: 2 } }, other");
    for _ in 0..2 {
        ring.act(agent, "hit").unwrap();
        ring.reply(agent, Answer::Refused("no".into()));
        ring.perform(agent, "hit");
        ring.perform(agent, "hit");
        assert_eq!(ring.act(agent, "hit"), Err(Denial::Consecutive));
        ring.perform(agent, "other");
    }
}

#[test]
fn an_action_and_a_reaction_of_one_id_cool_apart() {
    let (mut ring, agent) = Ring::duel("roll: { cooldown: 5 }", "roll: { cooldown: 5 }", "");
    ring.perform(agent, "roll");
    ring.react(agent, "roll").unwrap();
    ring.reply(agent, Answer::Succeeded);
    assert_eq!(ring.react(agent, "roll"), Err(Denial::Cooldown));
}
