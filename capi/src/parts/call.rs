//! One run of a callback, and what it can ask of any world.

use super::part::Part;
use super::tick::NodeRun;
use crate::prelude::*;
use foeman::base::{Actors, Rng};
use foeman::{GameTime, Stimulus, Value};
use std::cell::{Cell, RefCell};

/// The size of a task's or service's `state`.
pub const FOEMAN_STATE_SIZE: usize = 64;

/// What a part's callback is told. It and all that it points to last until the callback returns.
///
/// A callback cannot call its world, and uses the foeman_call functions instead. For snapshots and
/// replays to hold, it must depend only on these and on game state that does not change during a tick.
#[repr(C)]
pub struct FoemanCall {
    /// The part's `user`.
    pub user: *mut c_void,
    /// The world's `user`.
    pub world_user: *mut c_void,
    /// Game time. It is 0 for a selector, test or generator.
    pub now: f64,
    /// Who is thinking, or FOEMAN_NOBODY in a query that a point asks.
    pub agent: FoemanActorId,
    /// Its target, if it has one. It is FOEMAN_NOBODY in a query.
    pub target: FoemanActorId,
    /// One for each parameter, in their order. That of an output is what its key holds.
    pub arguments: *const FoemanValue,
    pub argument_count: usize,
    /// FOEMAN_STATE_SIZE bytes of a task or service for this one run, aligned to 8 and zero at first.
    /// They are saved with the world, so keep no pointers there. It is null for other parts.
    pub state: *mut c_void,
    /// For a gate or scorer of a reaction or a rule, and otherwise null.
    pub stimulus: *const FoemanStimulus,
}

/// What the foeman_call functions can reach.
pub(super) enum Access<'a> {
    Nothing,
    Actors(&'a Actors),
    Selection(&'a Actors, &'a mut Rng),
    Node(&'a mut dyn NodeRun),
}

/// What is known of one run, in Foeman's frame.
#[derive(Default)]
pub(super) struct Facts<'a> {
    pub now: GameTime,
    pub agent: Option<ActorId>,
    pub target: Option<ActorId>,
    pub arguments: &'a [Value],
    pub state: Option<&'a mut [u64; FOEMAN_STATE_SIZE / 8]>,
    pub stimulus: Option<&'a Stimulus>,
}

thread_local! {
    /// The innermost callback on this thread, and its `Access`.
    static RUNNING: Cell<(*const FoemanCall, *mut c_void)> = const { Cell::new((null(), std::ptr::null_mut())) };
    /// A list, since a callback may tick another world.
    static SPARE_STORES: RefCell<Vec<Store>> = const { RefCell::new(Vec::new()) };
}

impl Part {
    /// Calls into the game. `callback` also gets the world's frame, and a store for more that it passes.
    pub(super) fn call<T>(
        &self,
        facts: Facts<'_>,
        mut access: Access<'_>,
        callback: impl FnOnce(&FoemanCall, Frame, &Store) -> T,
    ) -> T {
        let Ambient { user, frame } = Ambient::current();
        let mut spare = SPARE_STORES.with_borrow_mut(Vec::pop).unwrap_or_default();
        let store = spare.cleared();
        let call = FoemanCall {
            user: self.user.get(),
            world_user: user.get(),
            now: facts.now.as_f64(),
            agent: actor_bits(facts.agent),
            target: actor_bits(facts.target),
            arguments: store.array(
                facts
                    .arguments
                    .iter()
                    .map(|value| FoemanValue::of(value, frame, store)),
            ),
            argument_count: facts.arguments.len(),
            state: facts
                .state
                .map_or(std::ptr::null_mut(), |state| state.as_mut_ptr().cast()),
            stimulus: store.optional(
                facts
                    .stimulus
                    .map(|stimulus| FoemanStimulus::of(stimulus, frame, store)),
            ),
        };
        let result = {
            let _outer = Running::replace((&call, (&raw mut access).cast()));
            callback(&call, frame, store)
        };
        SPARE_STORES.with_borrow_mut(|stores| stores.push(spare));
        result
    }
}

/// Puts the outer call back when dropped.
struct Running((*const FoemanCall, *mut c_void));

impl Running {
    fn replace(inner: (*const FoemanCall, *mut c_void)) -> Self {
        Self(RUNNING.replace(inner))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        RUNNING.set(self.0);
    }
}

/// Runs an exported function that a callback calls. `call` is compared, never followed.
pub(super) fn within(
    call: *const FoemanCall,
    work: impl FnOnce(&mut Access<'_>, Frame) -> Result,
) -> FoemanStatus {
    guard(|| {
        // Taken for the while, since `work` may reach the game's collision, and that this function.
        let running = Running::replace((null(), std::ptr::null_mut()));
        let (current, access) = running.0;
        if call.is_null() {
            Err(Fault::null("call"))
        } else if call != current {
            Err(Fault(
                FoemanStatus::StaleHandle,
                "`call` is not that of the callback which is running on this thread".into(),
            ))
        } else {
            // SAFETY: `Part::call` keeps the access until it takes the pointer back, and only this function has it.
            work(unsafe { &mut *access.cast() }, Ambient::current().frame)
        }
    })
}

/// Reads an actor, from any part but a test or generator: queries see only what they captured.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_call_actor(
    call: *const FoemanCall,
    actor: FoemanActorId,
    info: *mut *const FoemanActorInfo,
) -> FoemanStatus {
    within(call, |access, frame| {
        let actors = match access {
            Access::Nothing => {
                return Err(Fault::refused("a test or generator cannot read actors"));
            }
            Access::Actors(actors) | Access::Selection(actors, _) => *actors,
            Access::Node(run) => run.actors(),
        };
        Out::new(info, "info")?.set(results!(|store| FoemanActorInfo::find(
            actor, actors, frame, store
        ))?)
    })
}

/// Draws a number from 0 up to 1 from the world's seeded streams, for a task, service or selector.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_call_random(
    call: *const FoemanCall,
    number: *mut f32,
) -> FoemanStatus {
    within(call, |access, _| {
        Out::new(number, "number")?.set(match access {
            Access::Selection(_, rng) => rng.unit(),
            other => other.acting()?.random(),
        })
    })
}
