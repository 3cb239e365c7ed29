use crate::ring::*;
use foeman_combat::*;
use foeman_core::*;

use std::collections::BTreeMap;

const SETS: [&str; 4] = [
    "action_set: light
choose: weighted
actions:
  jab:
    gates: { token: token.attack }
    adds_tags: [busy.acting, busy.jab]
    cooldown: { duration: 0.3, interrupt_refund: 0.5, max_consecutive: 3 }
    windows: { w0: { follow_ups: [jab, cross] }, w1: { release_tokens: true } }
  cross: { gates: [token: { tag: token.attack, cost: 2 }, token: token.ranged], adds_tags: busy.acting, recovery: 0.2 }
  jeer: { gates: { not: { token: token.attack } }, offensive: false, adds_tags: busy.acting, timeout: 0.3 }",
    "action_set: heavy
actions:
  jab: { gates: { token: token.ranged }, adds_tags: busy.acting, cooldown: { initial: 0.2 } }
  slam: { weight: 2, gates: { token: token.attack }, adds_tags: busy.acting, cooldown: 1, windows: { w0: { follow_ups: jab, release_tokens: true } } }",
    "reaction_set: light
reactions:
  parry: { adds_tags: busy.reacting, cooldown: 0.3 }
  wince: { adds_tags: busy.reacting, cancel_action: false, timeout: 0.4 }
  grunt: { adds_tags: busy.reacting, wait_for_end: false }
rules:
  any: { stimulus: stimulus, chance: 0.8, min_interval: 0.1, links: [parry, wince, grunt] }",
    "reaction_set: heavy
reactions:
  parry: { adds_tags: [busy.reacting, action.blocked] }
rules:
  any: { stimulus: stimulus, links: parry }",
];
const ARCHETYPE: &str = "actions: { default: light, roles: { role.heavy: heavy }, interval: 0.1 }
reactions: { default: light, roles: { role.heavy: heavy }, role_swap: after_current }
tokens: { token.attack: { budget: 2, reissue_delay: 0.1 }, token.ranged: 1 }";
const POOLS: [&str; 2] = ["token.attack", "token.ranged"];

/// A fight in which anything may happen at any time, and an account of it kept from events alone.
struct Brawl {
    ring: Ring,
    dice: Rng,
    targets: Vec<ActorId>,
    held: BTreeMap<(ActorId, Tag), u32>,
    reacting: BTreeMap<ActorId, bool>,
    views: BTreeMap<ActorId, FighterView>,
    history: Vec<(GameTime, CombatEvent)>,
}

impl Brawl {
    fn new(seed: u64) -> Self {
        let mut ring = Ring::new(&SETS, ARCHETYPE);
        ring.seed = Rng::new(seed);
        let targets = vec![ring.hero, ring.add(Actor::new("second").at(Vec3::Z))];
        let (held, reacting, views, history) = Default::default();
        Self {
            ring,
            dice: Rng::new(!seed),
            targets,
            held,
            reacting,
            views,
            history,
        }
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.dice.below(items.len())].clone()
    }

    fn play(&mut self, ticks: usize) {
        for _ in 0..ticks {
            for _ in 0..3 {
                self.meddle();
                self.ring.settle();
                self.audit();
            }
            self.answer_abilities();
            self.ring.tick();
            self.audit();
            self.audit_agents();
        }
    }

    fn answer_abilities(&mut self) {
        let bodies = self.ring.agents.values().map(|agent| &agent.body);
        let running: Vec<_> = bodies
            .flat_map(|body| body.running_abilities().map(|(handle, ..)| handle))
            .collect();
        for handle in running {
            let window = self.pick(&["w0", "w1"]).into();
            let answer = match self.dice.below(16) {
                0..=2 => Answer::Accepted,
                3 | 4 => Answer::Succeeded,
                5 => Answer::Refused("no".into()),
                6 => Answer::Interrupted,
                7 | 8 => Answer::WindowOpened(window),
                9 => Answer::WindowClosed(window),
                _ => continue,
            };
            self.ring.agent(handle.agent()).body.answer(handle, answer);
        }
    }

    fn meddle(&mut self) {
        let agents: Vec<_> = self.ring.agents.keys().copied().collect();
        if agents.len() < 3 || (agents.len() < 8 && self.dice.chance(0.05)) {
            let agent = self.ring.spawn();
            self.ring.agent(agent).opponent = Some(self.targets[agent.index() % 2]);
            return;
        }
        let (agent, slot) = (self.pick(&agents), self.dice.below(2));
        let (target, pool, kind) = (
            self.targets[slot],
            tag(self.pick(&POOLS)),
            self.pick(&[ACTIONS, REACTIONS]),
        );
        let set = self.pick(&[None, Some("light"), Some("heavy")]);
        let mode = self.pick(&[SwapMode::Immediate, SwapMode::AfterCurrent]);
        let number = self.dice.below(4) as u32;
        let (cost, ring) = ([TokenCost::new(&pool, number.min(2))], &mut self.ring);
        match self.dice.below(60) {
            0 => {
                ring.actor(agent).set_alive(false);
                ring.call(agent, |fighter| fighter.shut_down());
            }
            1 => {
                ring.call(agent, |fighter| fighter.shut_down());
                ring.tokens.remove_actor(agent);
                ring.actors.remove(agent).unwrap();
                ring.agents.remove(&agent);
            }
            2..=4 => {
                ring.actor(agent).set_alive(true);
                ring.call(agent, |fighter| fighter.reset());
            }
            5 | 6 => ring
                .call(agent, |fighter| fighter.override_set(kind, set, mode))
                .unwrap(),
            7 => ring
                .call(agent, |fighter| {
                    fighter.provide_sets(kind, set.map(RoleSets::new), mode)
                })
                .unwrap(),
            8 | 9 => ring.call(agent, |fighter| {
                fighter.set_role(set.map(|set| tag(&format!("role.{set}"))).as_ref())
            }),
            10 => ring.tokens.set_budget(&pool, number),
            11 => ring.tokens.set_override(target, &pool, number),
            12 => ring.tokens.clear_overrides(target),
            13 => ring.tokens.wipe(target),
            14 => {
                ring.tokens.remove_actor(target);
                ring.actors.remove(target).unwrap();
                self.targets[slot] = ring.add(Actor::new("newcomer").at(Vec3::X));
            }
            15..=22 => ring.agent(agent).opponent = Some(target),
            23..=28 => ring.agent(agent).state.receive(swing(target)),
            29 => drop(ring.react(agent, "parry")),
            30 => drop(ring.act(agent, "jab")),
            31 => drop(ring.call(agent, |fighter| {
                fighter.stop(kind, EndReason::Cancelled, false)
            })),
            32 => {
                let until = ring.now + Seconds::new(0.1);
                ring.agent(agent).body.stagger(until);
            }
            33 => ring.outbox.request_hold(agent, 1, Some(target), &cost),
            34..=40 => ring.outbox.release_hold(agent, 1),
            41 => ring.call(agent, |fighter| fighter.rebind()),
            _ => {}
        }
    }

    fn audit(&mut self) {
        for (_, event) in &self.ring.events {
            match event {
                CombatEvent::Token(TokenEvent::Claimed {
                    target, tag, cost, ..
                }) => {
                    let held = self.held.entry((*target, tag.clone())).or_default();
                    *held += cost;
                    let budget = self.ring.tokens.budget(*target, tag).unwrap();
                    assert!(*held <= budget, "{held} of {budget} granted");
                }
                CombatEvent::Token(TokenEvent::Released {
                    target, tag, cost, ..
                }) => {
                    *self.held.get_mut(&(*target, tag.clone())).unwrap() -= cost;
                }
                CombatEvent::ReactionStarted { agent, .. } => {
                    assert_ne!(
                        self.reacting.insert(*agent, true),
                        Some(true),
                        "two reactions at once"
                    );
                }
                CombatEvent::ReactionEnded {
                    agent, accepted, ..
                } => {
                    assert_eq!(self.reacting.insert(*agent, false) == Some(true), *accepted);
                }
                _ => {}
            }
        }
        self.history.append(&mut self.ring.events);
    }

    fn audit_agents(&mut self) {
        let Ring {
            agents,
            actors,
            tokens,
            ..
        } = &mut self.ring;
        for (id, Agent { state, body, .. }) in agents {
            let tags = actors.get(*id).unwrap().tags();
            for (kind, rank, busy) in [
                (ACTIONS, Rank::Action, "busy.acting"),
                (REACTIONS, Rank::Reaction, "busy.reacting"),
            ] {
                let running = usize::from(state.running(kind).is_some());
                assert_eq!(tags.count(&tag(busy)) as usize, running, "{busy}");
                assert_eq!(
                    body.running_abilities()
                        .filter(|ability| ability.1 == rank)
                        .count(),
                    running
                );
                assert!(running == 1 || !state.is_swap_waiting(kind));
            }
            let has_reason = state.running(ACTIONS).is_some() || tokens.has_hold(*id, 1);
            assert!(
                has_reason || tokens.held_by(*id).next().is_none(),
                "a token leaked"
            );
            let (idle, alive) = (
                state.running(ACTIONS).is_none(),
                actors.living(*id).is_some(),
            );
            assert!(
                !(idle && alive) || state.next_due() < GameTime::NEVER,
                "the timer stopped"
            );
            let view = state.view();
            let changed = self.views.insert(*id, view.clone()) != Some(view);
            assert!(
                state.take_view_changed() || !changed,
                "a change of view went untold"
            );
        }
        for target in &self.targets {
            for pool in tokens.status(*target) {
                assert_eq!(
                    self.held.get(&(*target, pool.tag)).copied().unwrap_or(0),
                    pool.held
                );
            }
        }
    }
}

#[test]
fn nothing_leaks_and_no_budget_is_passed_whatever_happens() {
    let mut claims = 0;
    for seed in 0..40 {
        let mut brawl = Brawl::new(seed);
        brawl.play(300);
        for agent in brawl.ring.agents.keys().copied().collect::<Vec<_>>() {
            brawl.ring.call(agent, |fighter| fighter.shut_down());
            assert!(brawl.ring.actor(agent).tags().is_empty(), "seed {seed}");
        }
        brawl.ring.wait(0.2);
        brawl.audit();
        assert!(brawl.held.values().all(|held| *held == 0), "seed {seed}");
        let mut pools = brawl
            .targets
            .iter()
            .flat_map(|target| brawl.ring.tokens.status(*target));
        assert!(pools.all(|pool| pool.free == pool.budget), "seed {seed}");
        let is_claim = |(_, event): &&(_, CombatEvent)| {
            matches!(event, CombatEvent::Token(TokenEvent::Claimed { .. }))
        };
        claims += brawl.history.iter().filter(is_claim).count();
    }
    assert!(claims > 2000, "only {claims} claims were tested");
}

fn through_bytes<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    postcard::from_bytes(&postcard::to_stdvec(value).unwrap()).unwrap()
}

#[test]
fn a_fight_is_the_same_with_an_outbox_for_each_agent_and_saved_at_every_tick() {
    let (mut plain, mut other) = (Brawl::new(3), Brawl::new(3));
    (
        plain.ring.logging,
        other.ring.logging,
        other.ring.outbox_each,
    ) = (true, true, true);
    plain.play(300);
    for _ in 0..300 {
        other.play(1);
        other.ring.agents = through_bytes(&other.ring.agents);
        other.ring.tokens = through_bytes(&other.ring.tokens);
    }
    assert!(
        plain.history == through_bytes(&other.history)
            && plain.ring.commands == other.ring.commands
    );
}

#[test]
fn a_view_shows_what_a_hud_needs_and_stands_still_while_time_passes() {
    let (mut ring, agent) = Ring::duel(
        "hit: { cooldown: { duration: 2, randomization: 0 } }",
        "wince: { cancel_action: false }",
        "",
    );
    ring.call(agent, |fighter| {
        fighter.set_role(Some(&tag("role.attacker")))
    });
    ring.act(agent, "hit").unwrap();
    ring.reply(agent, Answer::Accepted);
    ring.react(agent, "wince").unwrap();
    let view = through_bytes(&ring.state(agent).view());
    assert_eq!(
        (view.role, view.action_set.unwrap()),
        (Some(tag("role.attacker")), "main".into())
    );
    assert_eq!(
        (view.action.unwrap().target, view.reaction.unwrap().id),
        (Some(ring.hero), "wince".into())
    );
    assert_eq!(view.cooldowns[0].length, Seconds::new(2.0));
    assert!(ring.agent(agent).state.take_view_changed());
    ring.wait(1.9);
    assert!(!ring.agent(agent).state.take_view_changed());
    ring.wait(0.1);
    assert!(ring.agent(agent).state.take_view_changed());
}
