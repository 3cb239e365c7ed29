//! A game's own nodes.

use crate::rig::*;
use foeman_bt::*;
use foeman_core::Place;
use foeman_core::load::Spanned;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Gait {
    /// Slowly.
    Walk,
    Run,
}

/// Takes the next step of a walk.
#[derive(Deserialize, JsonSchema)]
struct StepDef {
    /// Where to.
    target: InputDef<Place>,
    gait: Option<InputDef<Choice<Gait>>>,
    count: Option<OutputDef<i64>>,
    #[serde(default)]
    quiet: bool,
}

impl TaskDef<Game> for StepDef {
    const SHORTHAND: Option<&'static str> = Some("target");

    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Task<Game>> {
        let (target, gait) = (
            compiler.input(&self.target),
            compiler.input_or(&self.gait, Choice(Gait::Walk)),
        );
        let (count, steps) = (
            self.count.map(|count| compiler.output(&count)),
            compiler.memory::<i64>(),
        );
        Some(move |cx: &mut Tick<Game>| {
            let step = cx.recall(&steps) + 1;
            cx.remember(&steps, step);
            count.iter().for_each(|count| cx.set(count, step));
            let to = cx
                .get(&target)
                .and_then(|target| cx.position(target))
                .zip(cx.get(&gait));
            let line = to
                .filter(|_| !self.quiet)
                .map(|(to, gait)| format!("{:?}>{}", gait.0, to.x));
            cx.host.log.extend(line);
            Status::from(to.is_some())
        })
    }
}

/// Holds if a number is odd.
#[derive(Deserialize, JsonSchema)]
struct OddDef {
    number: InputDef<i64>,
}

impl ConditionDef<Game> for OddDef {
    const SHORTHAND: Option<&'static str> = Some("number");
    const READS_WORLD: bool = false;

    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Condition<Game>> {
        let number = compiler.input(&self.number);
        Some(move |cx: &Tick<Game>| cx.get(&number).is_some_and(|number| number % 2 == 1))
    }
}

/// Asks for a token, and runs the node only if it is granted.
#[derive(Deserialize, JsonSchema)]
struct Token {}

impl DecoratorDef<Game> for Token {
    const ORDER: u16 = 390;

    fn compile(self, _: &mut Compiler<'_, Game>) -> Option<impl Decorator<Game>> {
        Some(self)
    }
}

impl Decorator<Game> for Token {
    type State = ();

    fn start(&self, (): &mut (), cx: &mut Branch<Game>) -> Status {
        let run = cx.hold();
        cx.host.held.push(run);
        cx.host.runs.insert("token".into(), run);
        Status::Waiting
    }

    fn resume(&self, (): &mut (), cx: &mut Branch<Game>) -> Status {
        if cx.host.danger > 0.0 {
            Status::Failure
        } else {
            cx.start_child(0)
        }
    }
}

/// Runs the next of its children each time.
#[derive(Deserialize, JsonSchema)]
struct RotaDef {
    children: Vec<ChildDef>,
}

struct Rota(Memory<usize>);

impl CompositeDef<Game> for RotaDef {
    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Composite<Game>> {
        compiler.children(&self.children);
        Some(Rota(compiler.memory()))
    }
}

impl Composite<Game> for Rota {
    type State = ();

    fn run(&self, (): &mut (), signal: Signal, cx: &mut Branch<Game>) -> Status {
        if let Signal::ChildEnded(_, outcome) = signal {
            return outcome.into();
        }
        let (turn, count) = (cx.recall(&self.0), cx.child_count());
        cx.remember(&self.0, (turn + 1) % count);
        cx.start_child(turn)
    }
}

/// Turns a noise into keys.
#[derive(Deserialize, JsonSchema)]
struct HearDef {
    #[serde(rename = "if")]
    condition: PredicateDef,
    set: AssignmentsDef,
    needs: Option<Spanned<String>>,
}

impl ServiceDef<Game> for HearDef {
    const INTERVAL: Option<f32> = None;

    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Service<Game>> {
        if let Some(key) = &self.needs {
            compiler.resolve_key(key, key.span())?;
        }
        let locals = [("source", Type::Actor), ("loudness", Type::Float)];
        let (condition, set) = compiler.with_locals(&locals, |compiler| {
            (
                compiler.predicate(&self.condition),
                compiler.assignments(&self.set),
            )
        });
        Some(move |cx: &mut Tick<Game>| {
            let noise = [actor(9).into(), cx.host.danger.into()];
            if cx.test_with(&condition, &noise) {
                cx.assign_with(&set, &noise);
            }
        })
    }
}

pub fn game() -> NodeRegistry<Game> {
    let mut registry = registry();
    let all = [
        ("game.step", NodeType::task::<StepDef>()),
        ("game.odd", NodeType::condition::<OddDef>()),
        (
            "game.scared",
            NodeType::condition_fn("Whether there is danger.", |cx: &Tick<Game>| {
                cx.host.danger > 0.0
            }),
        ),
        ("game.token", NodeType::decorator::<Token>()),
        ("game.rota", NodeType::composite::<RotaDef>()),
        ("game.hear", NodeType::service::<HearDef>()),
        (
            "game.twice",
            NodeType::pure_function("Doubles.", ["number"], |(number,): (i64,)| number * 2),
        ),
    ];
    all.into_iter()
        .for_each(|(name, node)| registry.add(name, node).unwrap());
    registry
}

fn rig(root: &str) -> Rig {
    Rig::with(&file(root), &game())
}

#[test]
fn a_task_reads_places_and_choices_writes_keys_and_remembers() {
    let mut rig = rig("[game.step: [4, 0, 0], game.step: {target: foe, gait: run, count: n}]");
    assert_eq!(
        rig.set("foe", actor(6)).ticks(2),
        "Walk>4 Run>6|Walk>4 Run>6"
    );
    assert_eq!(rig.get("n"), Value::Int(2));
    let report = load(
        &file("game.step: {target: n, gait: rnu, count: foe}"),
        &game(),
    )
    .1
    .to_string();
    for expected in [
        "expected place",
        "did you mean `run`?",
        "`foe` has the type actor, but this node writes int",
    ] {
        assert!(report.contains(expected), "{report}");
    }
}

#[test]
fn a_condition_is_a_leaf_or_a_guard_and_is_polled_only_if_it_reads_the_world() {
    let mut odd = rig(
        "selector: [{when: {game.odd: game.twice(n) + n}, sequence: [game.odd: 3, act: odd]}, idle]",
    );
    odd.tick();
    assert_eq!(odd.agent.next_due(), None);
    assert_eq!(odd.set("n", 1).tick(), "odd+");
    let mut scared = rig("selector: [{when: game.scared, act: flee}, idle]");
    scared.tick();
    scared.stage.danger = 1.0;
    assert_eq!(scared.tick(), "flee+");
}

#[test]
fn a_decorator_can_wait_and_then_enter_its_child_or_fail_without() {
    for (danger, log, held) in [(0.0, "a+", 2), (1.0, "other+", 1)] {
        let mut rig = rig("selector: [{game.token: true, act: a}, act: other]");
        assert_eq!(rig.ticks(2), "|");
        rig.stage.danger = danger;
        rig.wake("token");
        assert_eq!((rig.tick().as_str(), rig.stage.held.len()), (log, held));
    }
}

#[test]
fn a_composite_chooses_its_own_children() {
    assert_eq!(
        rig("game.rota: [log: a, act: {name: b, ticks: 2}]").ticks(4),
        "a|b+|b:ok|a"
    );
}

#[test]
fn a_service_supplies_locals_to_conditions_and_assignments() {
    let mut rig = rig(
        "{services: {game.hear: {if: loudness > n, set: {foe: source, x: loudness * 2}}}, do: idle}",
    );
    rig.stage.danger = 3.0;
    rig.tick();
    assert_eq!(
        (rig.get("foe"), rig.get("x"), rig.agent.next_due()),
        (actor(9).into(), 6.0.into(), None)
    );
}
