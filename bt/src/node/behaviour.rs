//! The one object type that the executor drives, whatever the kind of node.

use super::{Ending, Outcome, Signal, StateType, Status};
use crate::standard::Cooldown;
use crate::tree::NodeIndex;
use crate::{Branch, Host, Note, Tick};
use foeman_core::Seconds;

pub(crate) trait Behaviour<H: Host>: Send + Sync + 'static {
    fn state_type(&self) -> Option<StateType>;

    fn step(&self, signal: Signal, cx: &mut Branch<'_, '_, H>) -> Status;

    fn end(&self, ending: Ending, cx: &mut Branch<'_, '_, H>);

    fn wind_down(&self, _cx: &mut Branch<'_, '_, H>) -> Option<Seconds> {
        None
    }

    // These two are compiled for each kind of node, with `step` and `end` inlined, so that a node
    // costs one indirect call however soon it ends.

    fn enter(&self, node: NodeIndex, cx: &mut Branch<'_, '_, H>) -> Status {
        cx.open(node);
        let status = self.step(Signal::Start, cx);
        cx.conclude(node, status, self)
    }

    fn signal(&self, node: NodeIndex, signal: Signal, cx: &mut Branch<'_, '_, H>) -> Status {
        cx.node = node;
        let status = self.step(signal, cx);
        cx.conclude(node, status, self)
    }

    /// For a sequence or a selector: the result of a child after which the next one starts.
    fn goes_on_after(&self) -> Option<Outcome> {
        None
    }

    /// Whether entering now would get as far as the child.
    fn admits(&self, _cx: &Tick<'_, '_, H>) -> bool {
        true
    }

    /// Why it does not admit.
    fn refusal(&self, _cx: &Tick<'_, '_, H>) -> Option<Note> {
        None
    }

    fn as_cooldown(&self) -> Option<&Cooldown> {
        None
    }
}
