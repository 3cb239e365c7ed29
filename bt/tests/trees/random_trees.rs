//! Random trees under random interruptions, watched through the trace.

use crate::rig::*;
use foeman_bt::*;
use foeman_core::{Rng, Seconds};
use std::collections::BTreeSet;

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.below(choices.len())]
}

const CONDITIONS: [&str; 7] = [
    "a",
    "not a",
    "b",
    "not b",
    "n > 1",
    "a or n == 0",
    "danger() > 0",
];

/// `edit` changes a few nodes and leaves the others alone, as an author would.
struct Author {
    edit: u64,
}

impl Author {
    fn tree(&self, seed: u64) -> String {
        let subtree = self.node(Rng::new(!seed), 2, false, "");
        let keys = "{a: bool, b: bool, n: int}";
        let root = file(&self.node(Rng::new(seed), 4, true, ""));
        format!("{root}---\n{{version: 1, tree: part, arguments: {keys}, root: {subtree}}}")
    }

    fn node(&self, mut rng: Rng, depth: u32, may_nest: bool, extra: &str) -> String {
        if self.edit != 0 && rng.keyed(self.edit).chance(0.08) {
            rng = rng.keyed(self.edit + 1);
        }
        let rng = &mut rng;
        let mut keys = BTreeSet::new();
        let decorators = (0..rng.below(4))
            .map(|_| decorator(rng))
            .collect::<Vec<_>>();
        let decorators = decorators
            .iter()
            .filter(|written| keys.insert(written.split(':').next()));
        let decorators: String = decorators.map(|written| format!("{written}, ")).collect();
        let kind = if depth == 0 || rng.chance(0.2) {
            leaf(rng, may_nest)
        } else {
            self.composite(rng, depth, may_nest)
        };
        format!("{{{extra}{decorators}{kind}}}")
    }

    fn composite(&self, rng: &mut Rng, depth: u32, may_nest: bool) -> String {
        let children = Rng::new(rng.next_u64());
        let child = |index, extra| self.node(children.keyed(index), depth - 1, may_nest, extra);
        let list = |count: usize| {
            (0..count as u64)
                .map(|index| child(index, ""))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let (count, flag) = (1 + rng.below(3), rng.chance(0.5));
        match rng.below(12) {
            0 => format!(
                "parallel: {{succeed: {}, wait_for_all: {flag}, children: [{}]}}",
                1 + rng.below(count),
                list(count)
            ),
            1 => format!(
                "utility: [{}, {}]",
                child(0, "score: n, "),
                child(1, "score: 1.5, ")
            ),
            2 => format!(
                "switch: {{key: n, cases: {{0: {}, 1: {}}}}}",
                child(0, ""),
                child(1, "")
            ),
            3 => format!(
                "if_else: {{reactive: {flag}, test: {}, then: {}, else: {}}}",
                child(0, ""),
                child(1, ""),
                child(2, "")
            ),
            4 => format!(
                "with_background: {{wait: {flag}, main: {}, background: {}}}",
                child(0, ""),
                child(1, "")
            ),
            5..=7 => format!("selector: [{}]", list(count + 1)),
            _ => {
                let kinds = [
                    "sequence",
                    "reactive_sequence",
                    "reactive_selector",
                    "resuming_sequence",
                    "random_selector",
                    "shuffled_sequence",
                    "race",
                    "parallel",
                ];
                format!("{}: [{}]", pick(rng, &kinds), list(count))
            }
        }
    }
}

fn decorator(rng: &mut Rng) -> String {
    let condition = pick(rng, &CONDITIONS);
    match rng.below(8) {
        0..=2 => format!("when: {condition}"),
        3 => format!("{}: {condition}", pick(rng, &["if", "while", "succeed_if"])),
        _ => {
            let others = [
                "optional: true",
                "invert: true",
                "force_failure: true",
                "repeat: 2",
                "repeat: forever",
                "retry: 2",
                "until: failure",
                "time_limit: 2",
                "delay: 1",
                "cooldown: 2",
                "chance: 0.8",
                "once: true",
                "max_runs: 3",
                "restart_on_change: n",
                "on_abort: b = not b",
                "on_end: n = (n + 1) % 3",
                "services: {set: a = not a, every: 3}",
            ];
            pick(rng, &others).into()
        }
    }
}

fn leaf(rng: &mut Rng, may_nest: bool) -> String {
    let others = [
        "wait: 2",
        "set: a = not a",
        "set: n = (n + 1) % 3",
        "condition: b",
        "wait_for_event: ping",
        "act: sleeper",
    ];
    match rng.below(10) {
        0 if may_nest => "subtree: part, with: {a: b, b: a, n: n}".into(),
        0..=3 => pick(rng, &others).into(),
        _ => {
            let linger = pick(rng, &["0", "0", "1.5", "9"]);
            format!(
                "act: {{name: x, ticks: {}, ok: {}, linger: {linger}}}",
                1 + rng.below(5),
                rng.chance(0.6)
            )
        }
    }
}

/// Replays the trace, and fails on any start or end that is out of place.
#[derive(Default)]
struct Referee {
    entered: BTreeSet<NodeId>,
    seen: [usize; 3],
}

impl Referee {
    fn watch(&mut self, tree: &Outline, stage: &mut Stage) {
        for (id, transition, line) in stage.traces.drain(..) {
            let node = tree.node(id).unwrap();
            match transition {
                Transition::Started => {
                    assert!(
                        node.parent()
                            .is_none_or(|parent| self.entered.contains(&parent)),
                        "{line}: no parent"
                    );
                    if let Some(parent) = node.parent().and_then(|parent| tree.node(parent))
                        && ["sequence", "selector", "utility", "switch"]
                            .contains(&parent.kind().as_str())
                    {
                        assert!(
                            !self.has_child_of(parent),
                            "{line}: before its sibling ended"
                        );
                    }
                    assert!(self.entered.insert(id), "{line}: twice");
                    self.seen[0] += 1;
                }
                Transition::Refused => {
                    assert!(!self.entered.contains(&id), "{line}: while running")
                }
                Transition::WindingDown => self.seen[2] += 1,
                _ => {
                    assert!(!self.has_child_of(node), "{line}: before its child");
                    assert!(self.entered.remove(&id), "{line}: without a start");
                    self.seen[1] += usize::from(transition == Transition::Aborted);
                }
            }
        }
    }

    fn has_child_of(&self, node: &OutlineNode) -> bool {
        node.children()
            .iter()
            .any(|child| self.entered.contains(child))
    }
}

fn interrupt(rig: &mut Rig, rng: &mut Rng) {
    match rng.below(8) {
        0 => drop(rig.set("a", rng.chance(0.5))),
        1 => drop(rig.set("b", rng.chance(0.5))),
        2 => drop(rig.set("n", rng.below(3) as u32)),
        3 => rig.stage.danger = 1.0 - rig.stage.danger,
        4 => drop(rig.agent.deliver(Message::new("ping"))),
        5 => drop(
            rig.stage
                .runs
                .get("sleeper")
                .map(|&run| rig.agent.wake(run)),
        ),
        _ => {}
    }
}

/// A node with children that waits with none of them running, and no timer, would wait forever.
fn assert_not_stuck(agent: &TreeState<Game>) {
    let (tree, active) = (
        agent.tree().outline(),
        BTreeSet::from_iter(agent.active_nodes()),
    );
    if agent.next_due().is_none() {
        assert!(!active.is_empty(), "nothing runs");
        for node in active.iter().filter_map(|&id| tree.node(id)) {
            let children = node.children();
            assert!(
                children.is_empty() || children.iter().any(|child| active.contains(child)),
                "{} is stuck",
                node.label()
            );
        }
    }
}

fn play(seed: u64, referee: &mut Referee) {
    let versions = [0, 1, 2]
        .map(|edit| Trees::from_text(&Author { edit }.tree(seed), &registry(), &()).unwrap());
    let mut rig = Rig::from_text(&Author { edit: 0 }.tree(seed));
    let mut rng = Rng::new(seed).keyed(1);
    rig.agent.set_tracing(true);
    let mut log = String::new();
    for _ in 0..120 {
        interrupt(&mut rig, &mut rng);
        let (before, next) = (
            rig.agent.tree().clone(),
            versions[rng.below(3)].get("main").unwrap(),
        );
        match rng.below(40) {
            0 => rig.agent.restart(&mut rig.stage, rig.now),
            1 => rig.agent.swap(next, &mut rig.stage, rig.now),
            2..=5 => rig.agent.reload(next, &mut rig.stage, rig.now),
            6 => {
                let stale = Vec::from_iter(rig.agent.active_nodes().filter(|_| rng.chance(0.3)));
                rig.agent.restart_nodes(&stale, &mut rig.stage, rig.now);
            }
            _ => {
                rig.step = Seconds::new([0.0, 0.5, 1.0, 3.0][rng.below(4)]);
                log += &rig.tick();
            }
        }
        referee.watch(before.outline(), &mut rig.stage);
        let active = BTreeSet::from_iter(rig.agent.active_nodes());
        // A reload numbers the nodes anew, so what they are is compared rather than where.
        let kinds = |tree: &Outline, ids: &BTreeSet<NodeId>| {
            Vec::from_iter(
                ids.iter()
                    .map(|&id| tree.node(id).unwrap().label().to_owned()),
            )
        };
        assert_eq!(
            kinds(before.outline(), &referee.entered),
            kinds(rig.agent.tree().outline(), &active)
        );
        referee.entered = active;
        assert_not_stuck(&rig.agent);
    }
    log += &rig.stop();
    referee.watch(rig.agent.tree().clone().outline(), &mut rig.stage);
    assert!(referee.entered.is_empty() && rig.stage.held.is_empty());
    assert_eq!(log.matches('+').count(), log.matches([':', '!']).count());
}

/// Names the seed and its tree if a case fails.
struct Case(u64);

impl Drop for Case {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("seed {}:\n{}", self.0, Author { edit: 0 }.tree(self.0));
        }
    }
}

#[test]
fn every_start_has_exactly_one_end_innermost_first() {
    let cases = std::env::var("FOEMAN_RANDOM_TREES").map_or(150, |count| count.parse().unwrap());
    let mut referee = Referee::default();
    for seed in 0..cases {
        let _case = Case(seed);
        play(seed, &mut referee);
    }
    let [starts, aborts, slow_aborts] = referee.seen;
    assert!(
        starts > 20_000 && aborts > 3000 && slow_aborts > 100,
        "{:?}",
        referee.seen
    );
}

#[test]
fn either_stored_form_goes_on_exactly_as_the_original_does() {
    for seed in 0..120 {
        let _case = Case(seed);
        let [mut original, mut copy] =
            [(); 2].map(|()| Rig::from_text(&Author { edit: 0 }.tree(seed)));
        let mut rngs = [Rng::new(seed), Rng::new(seed)];
        for _ in 0..40 {
            interrupt(&mut original, &mut rngs[0]);
            interrupt(&mut copy, &mut rngs[1]);
            let tree = original.agent.tree();
            copy.agent = if seed % 2 == 0 {
                let bytes = postcard::to_stdvec(&copy.agent.snapshot().unwrap()).unwrap();
                TreeState::restore(tree, &postcard::from_bytes(&bytes).unwrap()).unwrap()
            } else {
                let (agent, lost) =
                    TreeState::from_form(tree, copy.agent.to_form().unwrap()).unwrap();
                assert!(lost.states.is_empty() && lost.memories.is_empty());
                agent
            };
            assert_eq!(original.tick(), copy.tick());
        }
    }
}

#[test]
fn reloading_an_unchanged_file_changes_nothing() {
    for seed in 0..60 {
        let _case = Case(seed);
        let [mut original, mut copy] =
            [(); 2].map(|()| Rig::from_text(&Author { edit: 0 }.tree(seed)));
        let versions = [original.agent.tree().clone(), copy.agent.tree().clone()];
        let mut rngs = [Rng::new(seed), Rng::new(seed)];
        for round in 0..40 {
            interrupt(&mut original, &mut rngs[0]);
            interrupt(&mut copy, &mut rngs[1]);
            copy.agent
                .reload(&versions[round % 2], &mut copy.stage, copy.now);
            assert_eq!(original.tick(), copy.tick(), "round {round}");
        }
    }
}

pub fn random_file(seed: u64) -> String {
    Author { edit: 0 }.tree(seed)
}

/// It also holds the executor's shortcut, which a traced agent does not take, against the long way.
#[test]
fn tracing_changes_nothing_that_an_agent_does() {
    let mut largest = 0;
    for seed in 0..300 {
        let _case = Case(seed);
        let [mut plain, mut traced] = [(); 2].map(|()| Rig::from_text(&random_file(seed)));
        traced.agent.set_tracing(true);
        largest = largest.max(plain.agent.tree().outline().nodes().len());
        let mut rngs = [Rng::new(seed), Rng::new(seed)];
        for _ in 0..60 {
            interrupt(&mut plain, &mut rngs[0]);
            interrupt(&mut traced, &mut rngs[1]);
            assert_eq!(plain.tick(), traced.tick());
            assert!(plain.agent.active_nodes().eq(traced.agent.active_nodes()));
            assert_eq!(plain.agent.next_due(), traced.agent.next_due());
        }
    }
    assert!(
        largest > 128,
        "large trees keep part of their state elsewhere"
    );
}

#[test]
fn each_node_that_is_not_running_has_a_hindrance_that_the_trace_bears_out() {
    for seed in 0..200 {
        let _case = Case(seed);
        let (mut rig, mut rng) = (Rig::from_text(&random_file(seed)), Rng::new(seed));
        rig.agent.set_tracing(true);
        let tree = rig.agent.tree().clone();
        let mut latest = vec![None; tree.outline().nodes().len()];
        for _ in 0..40 {
            interrupt(&mut rig, &mut rng);
            rig.tick();
            for (node, transition, _) in rig.stage.traces.drain(..) {
                latest[node.index()] = Some(transition);
            }
            let running: BTreeSet<_> = rig.agent.active_nodes().collect();
            let hindrances = rig.agent.hindrances(rig.now);
            for (node, index) in tree.outline().nodes().iter().zip(0..) {
                let is_beside = node.parent().is_none_or(|it| running.contains(&it));
                let has_own = hindrances.iter().any(|(it, _)| *it == index.into());
                assert!(!is_beside || has_own != running.contains(&index.into()));
            }
            for (node, Hindrance { by, kind, note, .. }) in &hindrances {
                let last = latest[by.index()];
                let is_true = match kind {
                    HindranceKind::Failed => last == Some(Transition::Failed),
                    HindranceKind::Finished => last == Some(Transition::Succeeded),
                    HindranceKind::Later => running.contains(by) && by < node,
                    HindranceKind::Outranked if running.contains(by) => by < node,
                    HindranceKind::Outranked => last == Some(Transition::Succeeded),
                    HindranceKind::Refused => !running.contains(by) && note.text != "refused",
                    HindranceKind::Waiting | HindranceKind::PassedOver => true,
                    HindranceKind::Stopped | HindranceKind::Unknown => false,
                };
                assert!(is_true, "{node:?}: {by:?} {kind:?} {note:?} after {last:?}");
            }
        }
    }
}
