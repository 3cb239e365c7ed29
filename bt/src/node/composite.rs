//! Nodes that run several children.

use super::{Behaviour, Ending, NodeState, Outcome, Parameters, Signal, StateType, Status};
use crate::{Branch, Compiler, Host, Tick};

/// A composite as authored. It names its children with [`Compiler::child`]. Register it with
/// [`NodeType::composite`](crate::NodeType::composite).
pub trait CompositeDef<H: Host>: Parameters {
    /// The field that `name: value` sets, when the value is not a map.
    const SHORTHAND: Option<&'static str> = Some("children");

    /// Makes the node that all agents share, or reports why not and returns `None`.
    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Composite<H>>;
}

/// A compiled composite.
///
/// It starts and aborts children through [`Branch`]. When it finishes, the children that still
/// run are aborted for it.
pub trait Composite<H: Host>: Send + Sync + 'static {
    /// What one run keeps. It starts as its default.
    type State: NodeState;
    /// Whether children may run side by side. If not, starting one aborts the one that runs.
    const CONCURRENT: bool = false;
    /// Whether earlier children outrank later ones, so that their `when` can
    /// [pre-empt](Signal::Preempt).
    const PRIORITISED: bool = false;

    /// Reacts to a signal. Return [`Status::Waiting`] while children run.
    fn run(&self, state: &mut Self::State, signal: Signal, cx: &mut Branch<'_, '_, H>) -> Status;

    /// Called exactly once for each start, after the children have ended.
    fn end(&self, _state: &mut Self::State, _ending: Ending, _cx: &mut Tick<'_, '_, H>) {}
}

pub(crate) struct CompositeNode<T>(pub T);

impl<H: Host, T: Composite<H>> Behaviour<H> for CompositeNode<T> {
    fn state_type(&self) -> Option<StateType> {
        StateType::unless_empty::<T::State>()
    }

    fn goes_on_after(&self) -> Option<Outcome> {
        crate::standard::goes_on_after(&self.0)
    }

    #[inline(always)]
    fn step(&self, signal: Signal, cx: &mut Branch<'_, '_, H>) -> Status {
        cx.with_parent_state(
            signal,
            #[inline(always)]
            |state, cx| self.0.run(state, signal, cx),
        )
    }

    #[inline]
    fn end(&self, ending: Ending, cx: &mut Branch<'_, '_, H>) {
        cx.with_leaf_state(|state, cx| self.0.end(state, ending, cx));
    }
}
