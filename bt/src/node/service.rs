//! Work that goes on beside a branch.

use super::{Behaviour, Ending, NodeState, Parameters, Signal, StateType, Status};
use crate::{Branch, Compiler, Host, Input, Tick};
use foeman_core::Seconds;

/// A service as authored. Register it with [`NodeType::service`](crate::NodeType::service).
pub trait ServiceDef<H: Host>: Parameters {
    /// The field that `name: value` sets, when the value is not a map.
    const SHORTHAND: Option<&'static str> = None;
    /// Seconds between runs when the author gives no `every`. With `None` it runs only on entry
    /// and when woken.
    const INTERVAL: Option<f32> = Some(0.5);

    /// Makes the node that all agents share, or reports why not and returns `None`.
    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Service<H>>;
}

/// A compiled service. A closure `|cx: &mut Tick<H>|` is one too.
///
/// Besides its interval it is run by whatever it asks for: a timer, a key's change, an event, or a
/// wake by the host. Guards see what it writes in the same tick.
pub trait Service<H: Host>: Send + Sync + 'static {
    /// What it keeps while its node is active. It starts as its default.
    type State: NodeState;

    /// Its node has become active. This is called even if the service does not run on entry.
    fn start(&self, _state: &mut Self::State, _cx: &mut Tick<'_, '_, H>) {}

    /// Does the work once.
    fn run(&self, state: &mut Self::State, cx: &mut Tick<'_, '_, H>);

    /// Called exactly once for each start, after its node has ended.
    fn end(&self, _state: &mut Self::State, _cx: &mut Tick<'_, '_, H>) {}
}

impl<H: Host, F> Service<H> for F
where
    F: Fn(&mut Tick<'_, '_, H>) + Send + Sync + 'static,
{
    type State = ();

    fn run(&self, (): &mut (), cx: &mut Tick<'_, '_, H>) {
        self(cx);
    }
}

pub(crate) struct Schedule {
    pub every: Option<Input<Seconds>>,
    pub deviation: Option<Input<Seconds>>,
    pub on_entry: Input<bool>,
}

impl Schedule {
    fn plan<H: Host>(&self, cx: &mut Tick<'_, '_, H>) {
        if let Some(every) = self.every.as_ref().and_then(|every| cx.get(every)) {
            let interval = cx.deviate(every, self.deviation.as_ref());
            cx.set_alarm(cx.now().deadline(interval));
        }
    }
}

pub(crate) struct ServiceNode<T> {
    pub service: T,
    pub schedule: Schedule,
}

impl<H: Host, T: Service<H>> Behaviour<H> for ServiceNode<T> {
    fn state_type(&self) -> Option<StateType> {
        StateType::unless_empty::<T::State>()
    }

    fn step(&self, signal: Signal, cx: &mut Branch<'_, '_, H>) -> Status {
        if let Signal::ChildEnded(_, outcome) = signal {
            return outcome.into();
        }
        let entering = signal == Signal::Start;
        cx.with_leaf_state(|state: &mut T::State, cx| {
            if entering {
                *state = T::State::default();
                self.service.start(state, cx);
            }
            if !entering || cx.get(&self.schedule.on_entry) == Some(true) {
                self.service.run(state, cx);
            }
            // A wake between two intervals leaves the next one where it was.
            if !cx.has_alarm() {
                self.schedule.plan(cx);
            }
        });
        if entering {
            cx.start_child(0)
        } else {
            Status::Waiting
        }
    }

    fn end(&self, _: Ending, cx: &mut Branch<'_, '_, H>) {
        cx.with_leaf_state(|state, cx| self.service.end(state, cx));
    }
}
