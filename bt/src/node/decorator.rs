//! Nodes that wrap one child.

use super::{Behaviour, Ending, NodeState, Outcome, Parameters, Signal, StateType, Status};
use crate::standard::Cooldown;
use crate::{Branch, Compiler, Host, Note, Tick};

/// A decorator as authored. In a file it sits beside the kind key of the node that it wraps.
/// Register it with [`NodeType::decorator`](crate::NodeType::decorator).
pub trait DecoratorDef<H: Host>: Parameters {
    /// The field that `name: value` sets, when the value is not a map. Without one, `name: true`
    /// applies the decorator and `name: false` leaves it out.
    const SHORTHAND: Option<&'static str> = None;
    /// Where it nests among the decorators of one node: lower is further out, and ties go by name.
    /// `when` is 200, `if` 300, `cooldown` 400, services 600, `time_limit` 700 and `repeat` 800.
    const ORDER: u16 = 500;

    /// Makes the node that all agents share, or reports why not and returns `None`.
    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Decorator<H>>;
}

/// A compiled decorator. By default it runs its child and passes on the result.
///
/// It may wait before it calls [`Branch::start_child`], or finish without ever doing so. If it
/// finishes while the child runs, the child is aborted for it.
pub trait Decorator<H: Host>: Send + Sync + 'static {
    /// What one run keeps. It starts as its default.
    type State: NodeState;

    /// Begins a run.
    fn start(&self, _state: &mut Self::State, cx: &mut Branch<'_, '_, H>) -> Status {
        cx.start_child(0)
    }

    /// Something that it asked for has happened. The child may or may not be running.
    fn resume(&self, _state: &mut Self::State, _cx: &mut Branch<'_, '_, H>) -> Status {
        Status::Waiting
    }

    /// The child, which had been left running, has finished. A child that finishes at once is
    /// reported by [`Branch::start_child`] instead.
    fn child_ended(
        &self,
        _state: &mut Self::State,
        outcome: Outcome,
        _cx: &mut Branch<'_, '_, H>,
    ) -> Status {
        outcome.into()
    }

    /// Called exactly once for each start, after the child has ended.
    fn end(&self, _state: &mut Self::State, _ending: Ending, _cx: &mut Tick<'_, '_, H>) {}

    /// Return `false` if this node, as compiled, needs nothing kept in its state. It is then given
    /// a default one for each call, and takes up no room in the agent.
    fn keeps_state(&self) -> bool {
        true
    }

    /// Return `false` if entering now would certainly fail. A `when` above it then does not
    /// interrupt a sibling for nothing.
    fn admits(&self, _cx: &Tick<'_, '_, H>) -> bool {
        true
    }

    /// Why [`Self::admits`] is false.
    #[doc(hidden)]
    fn refusal(&self, _cx: &Tick<'_, '_, H>) -> Option<Note> {
        None
    }
}

pub(crate) struct DecoratorNode<T>(pub T);

impl<H: Host, T: Decorator<H>> Behaviour<H> for DecoratorNode<T> {
    fn state_type(&self) -> Option<StateType> {
        StateType::unless_empty::<T::State>().filter(|_| self.0.keeps_state())
    }

    #[inline(always)]
    fn step(&self, signal: Signal, cx: &mut Branch<'_, '_, H>) -> Status {
        cx.with_parent_state(
            signal,
            #[inline(always)]
            |state, cx| match signal {
                Signal::Start => self.0.start(state, cx),
                Signal::ChildEnded(_, outcome) => self.0.child_ended(state, outcome, cx),
                Signal::Woken | Signal::Preempt(_) => self.0.resume(state, cx),
            },
        )
    }

    #[inline]
    fn end(&self, ending: Ending, cx: &mut Branch<'_, '_, H>) {
        cx.with_leaf_state(|state, cx| self.0.end(state, ending, cx));
    }

    fn admits(&self, cx: &Tick<'_, '_, H>) -> bool {
        self.0.admits(cx)
    }

    fn refusal(&self, cx: &Tick<'_, '_, H>) -> Option<Note> {
        self.0.refusal(cx)
    }

    fn as_cooldown(&self) -> Option<&Cooldown> {
        (&self.0 as &dyn std::any::Any).downcast_ref()
    }
}
