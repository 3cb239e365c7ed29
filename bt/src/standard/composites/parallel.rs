use crate::standard::prelude::*;
use foeman_core::load::Node;
use foeman_store::{serde_by_form, stored_struct};

/// Runs its children side by side, starting them in order. It succeeds once enough have succeeded,
/// and fails once that can no longer happen. The rest are then aborted. A child that has finished
/// is not started again.
#[derive(Deserialize, JsonSchema)]
pub struct ParallelDef {
    /// The branches.
    children: Vec<ChildDef>,
    /// How many must succeed: `all` (the default), `any`, or a number.
    succeed: Option<InputDef<u32>>,
    /// Also fail as soon as this many have failed: `all`, `any`, or a number.
    fail: Option<InputDef<u32>>,
    /// Let every child finish before deciding, and abort none.
    wait_for_all: Option<InputDef<bool>>,
}

impl<H: Host> CompositeDef<H> for ParallelDef {
    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Composite<H>> {
        compiler.children(&self.children);
        let all = self.children.len() as u32;
        let mut count = |def: &Option<InputDef<u32>>| {
            let Some(def) = def else {
                return Input::constant(all);
            };
            let count = match Node::as_str(&def.0) {
                Some("all") => return Input::constant(all),
                Some("any") => return Input::constant(1),
                _ => compiler.input(def),
            };
            if count
                .as_constant()
                .is_some_and(|count| !(1..=all).contains(count))
            {
                let message = format!(
                    "expected `all`, `any` or a number from 1 to {all}, the number of children"
                );
                compiler.diagnostics().error(def.span(), message);
            }
            count
        };
        Some(Parallel {
            succeed: count(&self.succeed),
            fail: count(&self.fail),
            wait_for_all: compiler.input_or(&self.wait_for_all, false),
        })
    }
}

struct Parallel {
    succeed: Input<u32>,
    fail: Input<u32>,
    wait_for_all: Input<bool>,
}

#[derive(Clone, Default)]
struct ParallelState {
    succeeded: u32,
    failed: u32,
}

stored_struct!(ParallelState as ParallelState { succeeded, failed });
serde_by_form!(ParallelState);

impl Parallel {
    fn count<H: Host>(
        &self,
        state: &mut ParallelState,
        status: Status,
        cx: &Branch<'_, '_, H>,
    ) -> Status {
        state.succeeded = state
            .succeeded
            .saturating_add((status == Status::Success).into());
        state.failed = state
            .failed
            .saturating_add((status == Status::Failure).into());
        let all = cx.child_count() as u32;
        let (succeed, fail) = (
            cx.get(&self.succeed).unwrap_or(all),
            cx.get(&self.fail).unwrap_or(all),
        );
        let waits = cx.get(&self.wait_for_all) == Some(true);
        if waits && state.succeeded.saturating_add(state.failed) < all {
            Status::Waiting
        } else if state.failed >= fail.max(1) || all.saturating_sub(state.failed) < succeed {
            Status::Failure
        } else if state.succeeded >= succeed {
            Status::Success
        } else {
            Status::Waiting
        }
    }
}

impl<H: Host> Composite<H> for Parallel {
    type State = ParallelState;
    const CONCURRENT: bool = true;

    fn run(&self, state: &mut ParallelState, signal: Signal, cx: &mut Branch<'_, '_, H>) -> Status {
        match signal {
            Signal::Start => (0..cx.child_count())
                .map(|child| self.count(state, cx.start_child(child), cx))
                .find(|&status| status != Status::Waiting)
                .unwrap_or(Status::Waiting),
            Signal::ChildEnded(_, outcome) => self.count(state, outcome.into(), cx),
            Signal::Woken | Signal::Preempt(_) => Status::Waiting,
        }
    }
}
