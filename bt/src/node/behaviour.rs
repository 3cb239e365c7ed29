//! The one object type that the executor drives, whatever the kind of node.

use super::{Ending, Signal, StateType, Status};
use crate::{Branch, Host, Tick};
use foeman_core::Seconds;

pub(crate) trait Behaviour<H: Host>: Send + Sync + 'static {
    fn state_type(&self) -> Option<StateType>;

    fn step(&self, signal: Signal, cx: &mut Branch<'_, '_, H>) -> Status;

    fn end(&self, ending: Ending, cx: &mut Branch<'_, '_, H>);

    fn wind_down(&self, _cx: &mut Branch<'_, '_, H>) -> Option<Seconds> {
        None
    }

    /// Whether entering now would get as far as the child.
    fn admits(&self, _cx: &Tick<'_, '_, H>) -> bool {
        true
    }
}
