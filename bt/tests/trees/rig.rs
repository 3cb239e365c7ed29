//! A host that writes down what happens, and one scripted leaf.

use foeman_bt::*;
use foeman_core::load::{Diagnostics, Documents, Source};
use foeman_core::{ActorId, GameTime, Name, Place, Rng, Seconds, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;
use std::cell::Cell;
use std::collections::BTreeMap;

pub struct Game;

#[derive(Clone, Default)]
pub struct Stage {
    /// `a+` is a start, `a:ok` and `a:fail` are finishes, and `a!` is an abort.
    pub log: Vec<String>,
    pub resumes: usize,
    pub runs: BTreeMap<String, RunId>,
    pub held: Vec<RunId>,
    pub sent: Vec<Message>,
    pub traces: Vec<(NodeId, Transition, String)>,
    pub danger: f32,
    pub looks: Cell<usize>,
}

pub fn actor(index: u32) -> ActorId {
    ActorId::from_bits(1 << 32 | u64::from(index)).unwrap()
}

impl Host for Game {
    type Context<'a> = Stage;
    type Assets = ();

    fn actor(_: &Stage) -> Option<ActorId> {
        Some(actor(1))
    }

    fn position(_: &Stage, actor: ActorId) -> Option<Vec3> {
        Some(Vec3::X * actor.index() as f32)
    }

    fn release(stage: &mut Stage, run: RunId) {
        let held = stage.held.iter().position(|&held| held == run);
        stage
            .held
            .remove(held.expect("each lease is released once"));
    }

    fn send_event(stage: &mut Stage, event: &Message) {
        stage.sent.push(event.clone());
    }

    fn log(stage: &mut Stage, text: &dyn std::fmt::Display) {
        stage.log.push(text.to_string());
    }

    fn trace(stage: &mut Stage, trace: &Trace<'_>) {
        stage
            .traces
            .push((trace.node, trace.transition, trace.to_string()));
    }
}

/// A leaf that does as it is told.
#[derive(Deserialize, JsonSchema)]
struct ActDef {
    /// What the log calls it.
    name: Name,
    /// On which of its ticks it finishes. With none it sleeps until it is woken.
    ticks: Option<InputDef<u32>>,
    /// Whether it succeeds.
    ok: Option<InputDef<bool>>,
    /// How many seconds it may take to abort.
    linger: Option<Seconds>,
}

struct Act {
    name: Name,
    ticks: Option<Input<u32>>,
    ok: Input<bool>,
    linger: Option<Seconds>,
}

impl TaskDef<Game> for ActDef {
    const SHORTHAND: Option<&'static str> = Some("name");

    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Task<Game>> {
        let (ticks, ok) = (
            compiler.optional_input(&self.ticks),
            compiler.input_or(&self.ok, true),
        );
        Some(Act {
            name: self.name,
            ticks,
            ok,
            linger: self.linger,
        })
    }
}

impl Act {
    fn count(&self, ticks: &mut u32, cx: &Tick<Game>) -> Status {
        *ticks += 1;
        match self.ticks.as_ref().and_then(|ticks| cx.get(ticks)) {
            None if *ticks == 1 => Status::Waiting,
            Some(last) if *ticks < last => Status::Running,
            _ => (cx.get(&self.ok) == Some(true)).into(),
        }
    }
}

impl Task<Game> for Act {
    type State = u32;

    fn start(&self, ticks: &mut u32, cx: &mut Tick<Game>) -> Status {
        let run = cx.hold();
        cx.host.held.push(run);
        cx.host.runs.insert(self.name.to_string(), run);
        cx.host.log.push(format!("{}+", self.name));
        self.count(ticks, cx)
    }

    fn resume(&self, ticks: &mut u32, cx: &mut Tick<Game>) -> Status {
        cx.host.resumes += 1;
        self.count(ticks, cx)
    }

    fn wind_down(&self, _: &mut u32, _: &mut Tick<Game>) -> Option<Seconds> {
        self.linger
    }

    fn end(&self, _: &mut u32, ending: Ending, cx: &mut Tick<Game>) {
        let mark = match ending {
            Ending::Succeeded => ":ok",
            Ending::Failed => ":fail",
            Ending::Aborted => "!",
        };
        cx.host.log.push(format!("{}{mark}", self.name));
    }
}

pub fn registry() -> NodeRegistry<Game> {
    let mut registry = NodeRegistry::new();
    registry.add_standard("act", NodeType::task::<ActDef>());
    let danger = |cx: &Tick<Game>, ()| {
        cx.host.looks.set(cx.host.looks.get() + 1);
        cx.host.danger
    };
    registry.add_standard(
        "danger",
        NodeType::function("How bad things are.", [], danger),
    );
    let distance =
        |cx: &Tick<Game>, (a, b): (Place, Place)| Some(cx.position(a)?.distance(cx.position(b)?));
    registry.add_standard(
        "distance",
        NodeType::function("Metres apart.", ["a", "b"], distance),
    );
    registry
}

const KEYS: &str = "{a: {type: bool, default: false}, b: {type: bool, default: false}, \
    n: {type: int, default: 0}, x: float, word: name, foe: actor, spot: point, \
    state: {enum: [calm, wary, angry], default: calm}}";

/// A file whose tree, `main`, has this root and the usual keys. The root starts on line 5.
pub fn file(root: &str) -> String {
    let root: Vec<_> = root
        .trim_start_matches('\n')
        .lines()
        .map(|line| format!("  {line}"))
        .collect();
    format!(
        "version: 1\ntree: main\nblackboard: {KEYS}\nroot:\n{}\n",
        root.join("\n")
    )
}

pub fn load(text: &str, registry: &NodeRegistry<Game>) -> (Trees<Game>, Diagnostics) {
    let (mut documents, mut diagnostics) = (Documents::default(), Diagnostics::default());
    documents.add_source(&Source::new("t.yaml", text), &mut diagnostics);
    let mut registry = registry.clone();
    registry.declare(&documents, &mut diagnostics);
    (
        Trees::compile(&documents, &registry, &(), &mut diagnostics),
        diagnostics,
    )
}

/// All that loading says about a text.
pub fn report(text: &str) -> String {
    load(text, &registry()).1.to_string()
}

#[track_caller]
pub fn assert_reports(text: &str, expected: &[&str]) {
    let report = report(text);
    for part in expected {
        assert!(report.contains(part), "`{part}` is not in:\n{report}");
    }
}

/// One agent. Its first tick is at time 0, and each later one is a second on.
pub struct Rig {
    pub trees: Trees<Game>,
    pub agent: TreeState<Game>,
    pub stage: Stage,
    pub now: GameTime,
    pub step: Seconds,
}

impl Rig {
    #[track_caller]
    pub fn new(root: &str) -> Self {
        Self::from_text(&file(root))
    }

    #[track_caller]
    pub fn from_text(text: &str) -> Self {
        Self::with(text, &registry())
    }

    #[track_caller]
    pub fn with(text: &str, registry: &NodeRegistry<Game>) -> Self {
        let trees = Trees::from_text(text, registry, &()).unwrap();
        let agent = TreeState::new(trees.get("main").unwrap(), Rng::new(7));
        Self {
            trees,
            agent,
            stage: Stage::default(),
            now: GameTime::ZERO,
            step: Seconds::new(1.0),
        }
    }

    #[track_caller]
    pub fn once(root: &str) -> Self {
        let mut rig = Self::new(root);
        rig.agent.set_run_once(true);
        rig
    }

    pub fn log(&mut self) -> String {
        std::mem::take(&mut self.stage.log).join(" ")
    }

    /// Ticks, and returns what was logged.
    pub fn tick(&mut self) -> String {
        self.agent.tick(&mut self.stage, self.now);
        self.now += self.step;
        self.log()
    }

    /// The logs of several ticks, with `|` between them.
    pub fn ticks(&mut self, count: usize) -> String {
        (0..count)
            .map(|_| self.tick())
            .collect::<Vec<_>>()
            .join("|")
    }

    #[track_caller]
    pub fn set(&mut self, key: &str, value: impl Into<Value>) -> &mut Self {
        self.agent.blackboard_mut().set(key, value).unwrap();
        self
    }

    #[track_caller]
    pub fn get(&self, key: &str) -> Value {
        self.agent.blackboard().get(key).unwrap().clone()
    }

    /// The shortest and the longest time between two logs of `s`, in tenths of a second.
    pub fn gaps_in_tenths(&mut self) -> (usize, usize) {
        self.step = Seconds::new(0.1);
        let log = self.ticks(1000);
        let gaps = log
            .trim_matches('|')
            .trim_matches('s')
            .split('s')
            .map(str::len);
        (gaps.clone().min().unwrap(), gaps.max().unwrap())
    }

    pub fn wake(&mut self, name: &str) -> bool {
        self.agent.wake(self.stage.runs[name])
    }

    pub fn stop(&mut self) -> String {
        self.agent.stop(&mut self.stage, self.now);
        self.log()
    }

    #[track_caller]
    pub fn reload(&mut self, text: &str) -> String {
        self.trees = Trees::from_text(text, &registry(), &()).unwrap();
        self.agent
            .reload(self.trees.get("main").unwrap(), &mut self.stage, self.now);
        self.log()
    }

    pub fn succeeded(&self) -> bool {
        self.agent.result() == Some(Outcome::Success)
    }

    pub fn failed(&self) -> bool {
        self.agent.result() == Some(Outcome::Failure)
    }
}
