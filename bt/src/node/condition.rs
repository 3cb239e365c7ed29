//! Questions with a yes or a no.

use super::{Behaviour, Ending, Parameters, Signal, StateType, Status};
use crate::{Branch, Compiler, Host, Predicate, Tick};

/// A condition as authored. It can be a leaf, or the value of an `if`, `when` or `while`.
/// Register it with [`NodeType::condition`](crate::NodeType::condition).
pub trait ConditionDef<H: Host>: Parameters {
    /// The field that `name: value` sets, when the value is not a map.
    const SHORTHAND: Option<&'static str> = None;
    /// Whether the answer can change while the keys that it reads do not. If so, `when` polls it.
    const READS_WORLD: bool = true;

    /// Makes the node that all agents share, or reports why not and returns `None`.
    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Condition<H>>;
}

/// A compiled condition. A closure `|cx: &Tick<H>| -> bool` is one too.
pub trait Condition<H: Host>: Send + Sync + 'static {
    /// Whether it holds now.
    fn holds(&self, cx: &Tick<'_, '_, H>) -> bool;
}

impl<H: Host, F> Condition<H> for F
where
    F: Fn(&Tick<'_, '_, H>) -> bool + Send + Sync + 'static,
{
    fn holds(&self, cx: &Tick<'_, '_, H>) -> bool {
        self(cx)
    }
}

/// A condition in the place of a leaf.
pub(crate) struct ConditionNode(pub Predicate);

impl<H: Host> Behaviour<H> for ConditionNode {
    fn state_type(&self) -> Option<StateType> {
        None
    }

    #[inline(always)]
    fn step(&self, _: Signal, cx: &mut Branch<'_, '_, H>) -> Status {
        cx.test_and_note(&self.0).into()
    }

    fn end(&self, _: Ending, _: &mut Branch<'_, '_, H>) {}
}
