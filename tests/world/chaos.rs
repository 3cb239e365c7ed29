//! Random spawns, deaths, swaps, refusals and budget changes break none of the services' promises.

use crate::host::{Host, SETS, assets, builder, enemy_at, orc};
use foeman::base::Rng;
use foeman::{
    Actor, ActorId, AgentStatus, Answer, Attitude, CommandKind, Damage, EventKind, InputLog,
    Seconds, SetKind, Stimulus, SwapMode, Tag, Team,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::collections::{BTreeMap, BTreeSet};

fn text(wait: f32) -> String {
    let sections = "senses: { sight:, damage: }\nthreat:\ntargeting: { selector: threat, roles: parts }\nactions: swings\nreactions: guards";
    let root = format!(
        "{{ services: [track: {{ target: foe }}], random_selector: [{{ token: token.attack, hold_tag: state.holding, sequence: [action, wait: {wait}] }},
        {{ claim: 1, sequence: [query: {{ run: ring, into: spot }}, {{ move_to: spot, time_limit: 1 }}] }}, react: wince, ability: roar] }}"
    );
    orc(sections, "foe: actor, spot: point", &root)
        + SETS
        + "\n---\ntree: other\nroot: { hold_tag: state.other, token: token.attack, wait: 0.5 }"
}

struct Chaos {
    host: Host,
    rng: Rng,
    ids: Vec<ActorId>,
    saved_agent: Vec<u8>,
    /// Slots held of each target's pool, by the events alone.
    held: BTreeMap<ActorId, i64>,
    reacting: BTreeSet<ActorId>,
}

impl Chaos {
    /// Ids may be stale, dead or not agents, so refusals are expected.
    fn meddle(&mut self) {
        let (rng, world) = (&mut self.rng, &mut self.host.world);
        let [id, other] =
            [(); 2].map(|()| self.ids[self.ids.len() - 1 - rng.below(self.ids.len().min(14))]);
        let (team, mode) = (
            Team::new(rng.below(3) as u8),
            [SwapMode::Immediate, SwapMode::AfterCurrent][rng.below(2)],
        );
        let place = enemy_at(rng.range(-6.0, 6.0), rng.range(-6.0, 6.0)).with_team(team);
        let _ = match rng.below(24) {
            0..=2 => world.spawn("orc", place).map(|id| self.ids.push(id)),
            3 => world
                .add_actor(place)
                .and_then(|id| (self.ids.push(id), world.register_target(id, true)).1),
            4 => world.kill(id),
            5 => world.despawn(id),
            6 => world.reset(id),
            7 => world.set_team(id, team),
            8 | 9 => world.register_target(id, true),
            10 => world.override_set(
                id,
                SetKind::Actions,
                rng.chance(0.5).then(|| "rage".into()),
                mode,
            ),
            11 => {
                world.set_token_budget("token.attack", rng.below(4) as u32);
                Ok(())
            }
            12 => world.set_token_overrides(id, [("token.attack".into(), rng.below(4) as u32)]),
            13 | 14 => world.damage(id, Damage::new(rng.range(0.0, 9.0)).with_source(other)),
            15 => world.stimulate(
                id,
                Stimulus::new(Tag::ATTACK_TELEGRAPHED).with_source(other),
            ),
            16 => world.stagger(id, Seconds::new(0.3)),
            17 => world.set_paused(id, rng.chance(0.3)),
            18 => world.set_tree(
                id,
                [None, Some("other".into()), Some("main".into())][rng.below(3)].clone(),
            ),
            19 => world.taunt(id, other, Seconds::new(1.0)),
            20 if rng.chance(0.2) => world.reload(&assets(&text(rng.range(0.1, 0.5)))).map(drop),
            21 if rng.chance(0.3) => world.save_agent(id).map(|bytes| self.saved_agent = bytes),
            22 if rng.chance(0.3) => world
                .restore_agent(&self.saved_agent)
                .map(|(id, _)| self.ids.push(id)),
            _ => Ok(_ = world.unregister_target(other)),
        };
    }

    fn answer_at_random(&mut self) {
        for command in std::mem::take(&mut self.host.commands) {
            if let CommandKind::StartAbility { handle, .. } = command {
                let answer = if self.rng.chance(0.25) {
                    Answer::Refused("no".into())
                } else {
                    Answer::Accepted
                };
                self.host.world.answer(handle, answer);
                self.host
                    .playing
                    .push((handle, self.host.world.ticks() + self.rng.below(12) as u64));
            }
        }
    }

    /// Budgets change only between ticks, so a claim of this tick is held against the present budget.
    fn follow_events(&mut self, is_of_a_tick: bool) {
        self.host.events.extend(self.host.world.drain_events());
        for event in std::mem::take(&mut self.host.events) {
            match event.kind() {
                EventKind::TokenClaimed {
                    target, tag, cost, ..
                } => {
                    let held = self.held.entry(*target).or_default();
                    *held += i64::from(*cost);
                    let budget = self.host.world.tokens().budget(*target, tag).unwrap();
                    assert!(
                        !is_of_a_tick || *held <= i64::from(budget),
                        "a claim was granted past the budget"
                    );
                }
                EventKind::TokenReleased { target, cost, .. } => {
                    *self.held.entry(*target).or_default() -= i64::from(*cost)
                }
                EventKind::ReactionStarted { .. } => assert!(
                    self.reacting.insert(event.agent().unwrap()),
                    "two reactions at once"
                ),
                EventKind::ReactionEnded { .. } => {
                    assert!(self.reacting.remove(&event.agent().unwrap()))
                }
                EventKind::AgentFailed { cause, .. } => panic!("{cause}"),
                _ => {}
            }
        }
    }

    fn check_agents(&self) {
        let world = &self.host.world;
        for (id, mind) in world.agents() {
            let me = world.actor(id).unwrap();
            let target: Option<&Actor> = world
                .targeting()
                .target_of(id)
                .map(|target| world.actor(target).unwrap());
            assert!(
                target.is_none_or(
                    |target| target.is_alive() && me.attitude(target) != Attitude::Friendly
                ),
                "a friend or a corpse is a target"
            );
            let runs = |kind| {
                mind.fighter()
                    .is_some_and(|state| state.running(kind).is_some())
            };
            assert_eq!(
                me.tags().count(&"state.swinging".into()),
                u32::from(runs(SetKind::Actions))
            );
            assert_eq!(
                me.tags().count(&"state.reaction_active".into()),
                u32::from(runs(SetKind::Reactions))
            );
            if mind.status() == AgentStatus::Dead {
                assert!(
                    me.tags().is_empty()
                        && world.tokens().held_by(id).count() == 0
                        && world.claims().get(id).is_none(),
                    "the dead hold something"
                );
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(7), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn nothing_leaks_and_no_rule_bends(seed: u64) {
        let mut host = Host::of(builder(&assets(&text(0.2))).seed(seed).build().unwrap());
        host.answers = false;
        host.world.start_input_log().unwrap();
        let ids = vec![host.player(0.0, 0.0), host.enemy("orc", 2.0, 0.0), host.enemy("orc", 0.0, 2.0)];
        let mut chaos = Chaos { host, rng: Rng::new(seed), ids, saved_agent: Vec::new(), held: BTreeMap::new(), reacting: BTreeSet::new() };
        for _ in 0..300 {
            chaos.meddle();
            chaos.follow_events(false);
            chaos.host.tick();
            chaos.follow_events(true);
            chaos.check_agents();
            chaos.answer_at_random();
        }
        prop_assert!(!chaos.held.is_empty());

        for id in chaos.host.world.agents().map(|(id, _)| id).collect::<Vec<_>>() {
            chaos.host.world.kill(id).unwrap();
        }
        chaos.host.tick();
        chaos.follow_events(true);
        chaos.check_agents();
        prop_assert!(chaos.held.values().all(|held| *held == 0) && chaos.reacting.is_empty(), "{:?} {:?}", chaos.held, chaos.reacting);
        prop_assert_eq!((chaos.host.world.claims().len(), chaos.host.world.stats().queries_waiting), (0, 0));

        let bytes = chaos.host.world.finish_input_log().unwrap();
        let log = InputLog::open(&bytes).unwrap();
        let replay = log.replay(&mut log.world(&assets(&text(0.2))).unwrap().build().unwrap(), &(), |_| {}).unwrap();
        prop_assert_eq!((replay.ticks, replay.first_difference), (301, None));
    }
}
