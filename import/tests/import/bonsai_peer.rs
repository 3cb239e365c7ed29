//! Random trees on bonsai-bt and on Foeman. Every tick must call the same leaves in the same order.

use crate::rig::{Game, Log, load, text};
use bonsai_bt::Behavior::{self, *};
use bonsai_bt::{BT, Event, UpdateArgs};
use foeman_bt::*;
use foeman_core::load::Source;
use foeman_core::{GameTime, Rng, stable_hash};
use foeman_import::{Imported, Importer};

const TICKS: u32 = 24;

/// Logs a call of a leaf, whose result depends on the leaf and the tick alone.
fn call(leaf: u32, log: &mut Log) -> Option<bool> {
    log.lines.push(format!("{}:{leaf}", log.tick));
    let mut rng = Rng::new(stable_hash(format!("{leaf} {}", log.tick).as_bytes()));
    [Some(true), Some(true), Some(false), None, None, None][rng.below(6)]
}

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct LeafDef {
    value: u32,
}

impl TaskDef<Game> for LeafDef {
    fn compile(self, _: &mut Compiler<'_, Game>) -> Option<impl Task<Game>> {
        Some(move |cx: &mut Tick<Game>| {
            call(self.value, cx.host).map_or(Status::Running, Status::from)
        })
    }
}

/// Keeps clear of the documented differences: times are whole ticks, a loop's round takes time, what
/// bonsai-bt restarts has no state, and the children of `After` do not succeed in one tick.
struct Trees(Rng);

impl Trees {
    fn leaf(&mut self) -> Behavior<u32> {
        Action(self.0.below(1_000_000) as u32)
    }

    fn seconds(&mut self) -> f64 {
        self.0.below(4) as f64
    }

    fn several(&mut self, mut one: impl FnMut(&mut Self) -> Behavior<u32>) -> Vec<Behavior<u32>> {
        (0..=self.0.below(3)).map(|_| one(self)).collect()
    }

    fn stateless(&mut self, depth: u32) -> Behavior<u32> {
        match self.0.below(if depth == 0 { 1 } else { 5 }) {
            0 | 1 => self.leaf(),
            2 => Invert(self.stateless(depth - 1).into()),
            3 => Sequence(self.several(|this| this.stateless(depth - 1))).memory(false),
            _ => Select(self.several(|this| this.stateless(depth - 1))).memory(false),
        }
    }

    fn round(&mut self, depth: u32) -> Vec<Behavior<u32>> {
        [self.several(|this| this.any(depth)), vec![Wait(1.0)]].concat()
    }

    fn any(&mut self, depth: u32) -> Behavior<u32> {
        let Some(below) = depth.checked_sub(1) else {
            return self.leaf();
        };
        let mut child = |this: &mut Self| this.any(below);
        match self.0.below(16) {
            0 => self.leaf(),
            1 => Wait(self.seconds()),
            2 => Timeout(self.seconds(), WaitForever.into()),
            3 => Invert(child(self).into()),
            4 => AlwaysSucceed(child(self).into()),
            5 => Timeout(self.seconds(), child(self).into()),
            6 => If(child(self).into(), child(self).into(), child(self).into()),
            7 => Sequence(self.several(&mut child)),
            8 => Select(self.several(&mut child)),
            9 => WhenAll(self.several(&mut child)),
            10 => WhenAny(self.several(&mut child)),
            11 => Race(self.several(&mut child)),
            12 => While(child(self).into(), self.round(below)),
            13 => WhileAll(self.stateless(below).into(), self.round(below)),
            14 => self.stateless(depth),
            _ => {
                let mut lengths = [1.0, 2.0, 3.0];
                lengths.swap(self.0.below(3), self.0.below(3));
                let timed = |length| {
                    WhenAll(vec![
                        Wait(length),
                        AlwaysSucceed(Timeout(length, child(self).into()).into()),
                    ])
                };
                After(lengths.map(timed).into())
            }
        }
    }
}

fn on_bonsai(behavior: &Behavior<u32>) -> Vec<String> {
    use bonsai_bt::Status::{Failure, Running, Success};
    let (mut tree, mut log) = (BT::new(behavior.clone(), ()), Log::default());
    // Foeman's root starts at the time of its tick, and a leaf leaves no time over.
    let mut dt = 0.0;
    for tick in 0..TICKS {
        log.tick = tick;
        let event: Event = UpdateArgs { dt }.into();
        dt = 1.0;
        let status = tree.tick(&event, &mut |args, ()| {
            (
                call(*args.action, &mut log)
                    .map_or(Running, |ok| if ok { Success } else { Failure }),
                0.0,
            )
        });
        if let Some((ended @ (Success | Failure), _)) = status {
            log.lines.push(format!("{tick}:{ended:?}"));
            tree.reset_bt();
            dt = 0.0;
        }
    }
    log.lines
}

fn on_foeman(imported: &Imported, registry: &NodeRegistry<Game>) -> Vec<String> {
    let (trees, _) = load(imported, registry.clone());
    let (mut state, mut log) = (
        TreeState::new(trees.get("random").unwrap(), Rng::new(0)),
        Log::default(),
    );
    for tick in 0..TICKS {
        log.tick = tick;
        if let Some(ended) = state.tick(&mut log, GameTime::new(tick.into())) {
            log.lines.push(format!("{tick}:{ended:?}"));
        }
    }
    log.lines
}

#[test]
fn random_trees_call_the_same_leaves_with_the_same_results() {
    let mut registry = NodeRegistry::new();
    registry
        .add("game.action", NodeType::task::<LeafDef>())
        .unwrap();
    let mut calls = 0;
    for seed in 0..1000 {
        let behavior = Trees(Rng::new(seed)).any(1 + (seed % 4) as u32);
        let imported = if seed % 5 == 0 {
            Importer::new().source(&Source::new(
                "random.json",
                serde_json::to_string(&behavior).unwrap(),
            ))
        } else {
            Importer::behavior("random", &behavior, |leaf| {
                NodeBuilder::new("game.action", serde_json::json!({ "value": leaf }))
            })
        };
        let (imported, expected) = (imported.unwrap(), on_bonsai(&behavior));
        assert_eq!(
            on_foeman(&imported, &registry),
            expected,
            "seed {seed}: {behavior:?}\n{}",
            text(&imported)
        );
        calls += expected.len();
    }
    assert!(calls > 30_000, "{calls}");
}
