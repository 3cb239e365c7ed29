//! Foeman, through its public interface, with the melee enemy's six keys.

use foeman_bench_trees::work::{AGENTS, STATES, Shape, Side, Tally, branches};
use foeman_bt::*;
use foeman_core::load::{Diagnostics, Documents};
use foeman_core::{GameTime, Rng, Seconds};
use schemars::JsonSchema;
use serde::Deserialize;

struct Bench;

/// How a slow leaf passes its time.
#[derive(Clone, Copy, PartialEq)]
pub enum Leaves {
    /// It sets a timer and sleeps, as the standard tasks do.
    Sleeping,
    /// It is called on every tick and counts down, as bonsai-bt's leaves must.
    Polled,
}

impl Host for Bench {
    type Context<'a> = Tally;
    type Assets = ();
}

macro_rules! leaf {
    ($def:ident, |$leaf:ident| $task:expr) => {
        #[derive(Deserialize, JsonSchema)]
        struct $def {
            leaf: u8,
        }

        impl TaskDef<Bench> for $def {
            const SHORTHAND: Option<&'static str> = Some("leaf");

            fn compile(self, _: &mut Compiler<'_, Bench>) -> Option<impl Task<Bench>> {
                let $leaf = self.leaf;
                Some($task)
            }
        }
    };
}

leaf!(CheckDef, |leaf| move |cx: &mut Tick<Bench>| Status::from(
    cx.host.start(leaf).passes()
));
leaf!(SleepingDef, |leaf| Sleeping(leaf));
leaf!(PolledDef, |leaf| Polled(leaf));

struct Sleeping(u8);

impl Task<Bench> for Sleeping {
    type State = ();

    fn start(&self, (): &mut (), cx: &mut Tick<Bench>) -> Status {
        let start = cx.host.start(self.0);
        cx.wake_after(seconds(cx.host.duration(start)));
        Status::Waiting
    }

    fn resume(&self, (): &mut (), _: &mut Tick<Bench>) -> Status {
        Status::Success
    }
}

struct Polled(u8);

impl Task<Bench> for Polled {
    type State = u32;

    fn start(&self, ticks_left: &mut u32, cx: &mut Tick<Bench>) -> Status {
        let start = cx.host.start(self.0);
        *ticks_left = cx.host.duration(start);
        Status::Running
    }

    fn resume(&self, ticks_left: &mut u32, _: &mut Tick<Bench>) -> Status {
        *ticks_left -= 1;
        if *ticks_left == 0 {
            Status::Success
        } else {
            Status::Running
        }
    }
}

fn seconds(ticks: u32) -> Seconds {
    Seconds::from_nanos(u64::from(ticks) * 1_000_000_000)
}

fn nodes(shapes: &[Shape], leaves: &mut u8) -> Vec<NodeBuilder> {
    let node = |shape: &Shape| {
        let kind = match shape {
            Shape::Sequence(children) => return NodeBuilder::sequence(nodes(children, leaves)),
            Shape::Selector(children) => return NodeBuilder::selector(nodes(children, leaves)),
            Shape::Slow => "bench.slow",
            Shape::Check => "bench.check",
        };
        *leaves += 1;
        NodeBuilder::new(kind, *leaves)
    };
    shapes.iter().map(node).collect()
}

fn tree() -> TreeBuilder {
    let mut leaves = 0;
    let guarded = branches().into_iter().zip(STATES).map(|(steps, state)| {
        NodeBuilder::sequence(nodes(&steps, &mut leaves))
            .when(&format!("state == {state}"))
            .and("repeat", "forever")
    });
    TreeBuilder::new("melee", NodeBuilder::selector(guarded))
        .key("state", &Type::one_of(STATES), "passive")
        .key("attack_target", &Type::Actor, ())
        .key("point_of_interest", &Type::Point, ())
        .key("defend_radius", &Type::Float, 1.5)
        .key("patrol_route", &Type::Route, ())
        .key("hits", &Type::Int, 0)
}

pub struct Ours {
    agents: Vec<TreeState<Bench>>,
    state: Key,
    states: Vec<Value>,
}

impl Ours {
    pub fn new(leaves: Leaves) -> Self {
        let slow = match leaves {
            Leaves::Sleeping => NodeType::task::<SleepingDef>(),
            Leaves::Polled => NodeType::task::<PolledDef>(),
        };
        let mut registry = NodeRegistry::new();
        registry.add_standard("bench.slow", slow);
        registry.add_standard("bench.check", NodeType::task::<CheckDef>());
        let (mut documents, mut diagnostics) = (Documents::default(), Diagnostics::default());
        tree().add_to(&mut documents, &mut diagnostics);
        let trees = Trees::compile(&documents, &registry, &(), &mut diagnostics);
        let tree = diagnostics
            .into_result(trees.get("melee"))
            .expect("the tree is sound");
        let board = tree.blackboard();
        let (state, declared) = board.keys().next().expect("`state` comes first");
        let Type::Enum(choices) = declared.key_type() else {
            unreachable!("`state` is an enum")
        };
        let states = choices.values().iter().cloned().map(Value::Name).collect();
        let agents = (0..AGENTS as u64)
            .map(|seed| TreeState::new(tree, Rng::new(seed)))
            .collect();
        Self {
            agents,
            state,
            states,
        }
    }

    pub fn node_count(&self) -> usize {
        self.agents[0].tree().outline().nodes().len()
    }
}

impl Side for Ours {
    fn tick(&mut self, changes: &[(usize, u8)], tally: &mut Tally) {
        for &(agent, state) in changes {
            let state = self.states[usize::from(state)].clone();
            self.agents[agent]
                .blackboard_mut()
                .write(self.state, state)
                .expect("it is a state");
        }
        let now = GameTime::ZERO + seconds(tally.tick);
        for (tree, agent) in self.agents.iter_mut().zip(0..) {
            tally.agent = agent;
            tree.tick(tally, now);
        }
    }
}
