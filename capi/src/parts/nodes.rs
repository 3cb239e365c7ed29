//! Tasks, services, conditions and functions.

use super::call::{Access, FOEMAN_STATE_SIZE, Facts, FoemanCall};
use super::part::{FoemanPartDesc, Part, key_type};
use super::tick::{Reader, Writer};
use super::{FoemanRegistry, register};
use crate::prelude::*;
use foeman::base::load::Node;
use foeman::bt::{Compiler, Ending, Input, Key, NodeType, Service, Status, Task, Tick};
use foeman::{Game, Value};
use std::sync::Arc;

type Cx<'a, 'c> = Tick<'a, 'c, Game>;
type State = [u64; FOEMAN_STATE_SIZE / 8];

/// A task's answer each time that it runs. Any other number is a failure.
#[repr(u32)]
pub enum FoemanNodeStatus {
    Failure = 0,
    Success = 1,
    /// Resume it in the next tick.
    Running = 2,
    /// Resume it when its timer rings or its command ends. It costs nothing until then.
    Waiting = 3,
}

impl From<Status> for FoemanNodeStatus {
    fn from(status: Status) -> Self {
        match status {
            Status::Failure => Self::Failure,
            Status::Success => Self::Success,
            Status::Running => Self::Running,
            Status::Waiting => Self::Waiting,
        }
    }
}

/// How one run of a task ended.
#[repr(u32)]
pub enum FoemanEnding {
    Failed = 0,
    Succeeded = 1,
    Aborted = 2,
}

/// Starts or resumes a task. It may be resumed early, and should check what it waits for.
pub type FoemanTaskFn =
    Option<unsafe extern "C" fn(call: *const FoemanCall) -> MaybeUninit<FoemanNodeStatus>>;
/// Called exactly once for each start.
pub type FoemanTaskEndFn =
    Option<unsafe extern "C" fn(call: *const FoemanCall, ending: FoemanEnding)>;
/// Does a service's work once.
pub type FoemanServiceFn = Option<unsafe extern "C" fn(call: *const FoemanCall)>;
/// Says whether a condition holds, or whether a gate passes.
pub type FoemanConditionFn = Option<unsafe extern "C" fn(call: *const FoemanCall) -> bool>;
/// Writes a function's result, which starts unset. What it points to must outlast the callback.
pub type FoemanFunctionFn =
    Option<unsafe extern "C" fn(call: *const FoemanCall, result: *mut FoemanValue)>;

/// One use of a node in a tree.
struct Bound {
    part: Arc<Part>,
    inputs: Vec<Option<Input<Value>>>,
    outputs: Vec<Option<Option<Key>>>,
}

fn facts<'a>(cx: &Cx, arguments: &'a [Value]) -> Facts<'a> {
    Facts {
        now: cx.now(),
        agent: Some(cx.host.id()),
        target: cx.host.opponent(),
        arguments,
        ..Facts::default()
    }
}

impl Bound {
    fn compile(
        part: &Arc<Part>,
        written: &Node,
        compiler: &mut Compiler<'_, Game>,
    ) -> Option<Self> {
        let mut bound = Self {
            part: part.clone(),
            inputs: Vec::new(),
            outputs: Vec::new(),
        };
        for (parameter, node) in part
            .parameters
            .iter()
            .zip(part.given(written, compiler.diagnostics())?)
        {
            let input = node.as_ref().filter(|_| !parameter.is_output);
            bound
                .inputs
                .push(input.map(|node| compiler.input_of_type(node, &parameter.of)));
            let key = || Some(compiler.output_of_type(&node?, &parameter.of)?.0);
            bound.outputs.push(parameter.is_output.then(key));
        }
        Some(bound)
    }

    fn arguments(&self, cx: &Cx) -> Vec<Value> {
        let read = |(input, output): (&Option<Input<Value>>, &Option<Option<Key>>)| match input {
            Some(input) => cx.get(input),
            None => output.flatten().map(|key| cx.read(key).clone()),
        };
        self.inputs
            .iter()
            .zip(&self.outputs)
            .map(|pair| read(pair).unwrap_or_default())
            .collect()
    }

    fn act<T>(&self, state: &mut State, cx: &mut Cx, callback: impl FnOnce(&FoemanCall) -> T) -> T {
        let arguments = self.arguments(cx);
        let facts = Facts {
            state: Some(state),
            ..facts(cx, &arguments)
        };
        self.part.call(
            facts,
            Access::Node(&mut Writer {
                cx,
                outputs: &self.outputs,
            }),
            |call, _, _| callback(call),
        )
    }
}

struct HostTask {
    bound: Bound,
    start: FoemanTaskFn,
    resume: FoemanTaskFn,
    end: FoemanTaskEndFn,
}

impl HostTask {
    fn run(&self, callback: FoemanTaskFn, state: &mut State, cx: &mut Cx) -> Status {
        let known = [Status::Success, Status::Running, Status::Waiting]
            .map(|status| (status.into(), status));
        self.bound
            .act(state, cx, |call| unsafe {
                choice(callback?(call), "", known).ok()
            })
            .unwrap_or(Status::Failure)
    }
}

impl Task<Game> for HostTask {
    type State = State;

    fn start(&self, state: &mut State, cx: &mut Cx) -> Status {
        self.run(self.start, state, cx)
    }

    fn resume(&self, state: &mut State, cx: &mut Cx) -> Status {
        self.run(self.resume.or(self.start), state, cx)
    }

    fn end(&self, state: &mut State, ending: Ending, cx: &mut Cx) {
        let ending = match ending {
            Ending::Failed => FoemanEnding::Failed,
            Ending::Succeeded => FoemanEnding::Succeeded,
            Ending::Aborted => FoemanEnding::Aborted,
        };
        if let Some(end) = self.end {
            self.bound
                .act(state, cx, |call| unsafe { end(call, ending) });
        }
    }
}

struct HostService(Bound, unsafe extern "C" fn(*const FoemanCall));

impl Service<Game> for HostService {
    type State = State;

    fn run(&self, state: &mut State, cx: &mut Cx) {
        self.0.act(state, cx, |call| unsafe { self.1(call) });
    }
}

fn add(
    registry: &mut foeman::Registry,
    part: &Part,
    node: NodeType<Game>,
) -> Result<(), foeman::base::load::RegistryError> {
    registry.nodes.add(
        part.name.as_str(),
        node.with_shorthand(part.parameters.first().map(|first| first.name.clone())),
    )
}

/// Adds a task. `resume` may be null to call `start` again, and `end` may be null.
///
/// Every node's callbacks run on workers during a tick, one at a time for each agent. A call that
/// aborts a tree, such as foeman_world_kill, runs `end` on its own thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_registry_add_task(
    registry: *mut FoemanRegistry,
    desc: *const FoemanPartDesc,
    start: FoemanTaskFn,
    resume: FoemanTaskFn,
    end: FoemanTaskEndFn,
) -> FoemanStatus {
    register(registry, desc, start, |registry, part, _| {
        let own = part.clone();
        let node = NodeType::task_with(part.schema(), move |written, compiler| {
            Some(HostTask {
                bound: Bound::compile(&own, written, compiler)?,
                start,
                resume,
                end,
            })
        });
        Ok(add(registry, &part, node))
    })
}

/// Adds a service, which runs twice a second unless a file gives `every`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_registry_add_service(
    registry: *mut FoemanRegistry,
    desc: *const FoemanPartDesc,
    run: FoemanServiceFn,
) -> FoemanStatus {
    register(registry, desc, run, |registry, part, run| {
        let own = part.clone();
        let node = NodeType::service_with(part.schema(), move |written, compiler| {
            Some(HostService(Bound::compile(&own, written, compiler)?, run))
        });
        Ok(add(registry, &part, node))
    })
}

/// Adds a condition, for a leaf or an `if`, `when` or `while`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_registry_add_condition(
    registry: *mut FoemanRegistry,
    desc: *const FoemanPartDesc,
    holds: FoemanConditionFn,
) -> FoemanStatus {
    register(registry, desc, holds, |registry, part, holds| {
        part.expect_inputs(|_| true)?;
        let own = part.clone();
        let node =
            NodeType::condition_with(part.schema(), !part.is_pure, move |written, compiler| {
                let bound = Bound::compile(&own, written, compiler)?;
                Some(move |cx: &Cx| {
                    bound.part.call(
                        facts(cx, &bound.arguments(cx)),
                        Access::Node(&mut Reader(cx)),
                        |call, _, _| holds(call),
                    )
                })
            });
        Ok(add(registry, &part, node))
    })
}

/// Adds a function for expressions, which pass every parameter. A result of another kind than `returns` is unset.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_registry_add_function(
    registry: *mut FoemanRegistry,
    desc: *const FoemanPartDesc,
    returns: MaybeUninit<FoemanValueKind>,
    function: FoemanFunctionFn,
) -> FoemanStatus {
    register(registry, desc, function, |registry, part, function| {
        part.expect_inputs(|_| true)?;
        let parameters = part
            .parameters
            .iter()
            .map(|parameter| (parameter.name.clone(), parameter.of.clone()));
        let own = part.clone();
        let node = NodeType::function_with(
            &part.summary,
            parameters.collect(),
            key_type(returns)?,
            !part.is_pure,
            move |cx, arguments| {
                own.call(
                    facts(cx, arguments),
                    Access::Node(&mut Reader(cx)),
                    |call, frame, _| {
                        let mut result = FoemanValue::blank(FoemanValueKind::Unset);
                        function(call, &mut result);
                        result.read(frame).unwrap_or_default()
                    },
                )
            },
        );
        Ok(registry.nodes.add(part.name.as_str(), node))
    })
}
