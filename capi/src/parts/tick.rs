//! What a node's callback can do to its agent.

use super::call::{Access, FoemanCall, within};
use super::nodes::FoemanNodeStatus;
use crate::prelude::*;
use crate::world::queries::{FoemanItem, FoemanQueryDesc};
use foeman::base::{AbilityRequest, Actors, MoveRequest};
use foeman::bt::{Blackboard, Key, Status, Tick};
use foeman::{Ability, Game, Holding, Message, Name, Noise, Place, QueryAnswer, QueryCall, Value};

/// A node's [`Tick`], without its lifetimes.
pub(super) trait NodeRun {
    fn actors(&self) -> &Actors;
    fn blackboard(&self) -> &Blackboard;
    /// `None` for a condition or function, which may only read.
    fn acting(&mut self) -> Option<&mut dyn Acting>;
}

pub(super) enum Request {
    SetOutput(usize, Value),
    WakeAfter(Seconds),
    HoldTag(Tag),
    MakeNoise(Noise),
    Send(Message),
    Raise(Name, Value),
    Query(QueryCall),
    Move(MoveRequest),
    Turn(Place, f32),
    Play(AbilityRequest),
}

pub(super) trait Acting {
    fn random(&mut self) -> f32;
    fn command_status(&mut self) -> Option<Status>;
    /// `Some(None)` while it waits.
    fn query_answer(&mut self) -> Option<Option<QueryAnswer>>;
    fn perform(&mut self, request: Request) -> Result<Status>;
}

pub(super) struct Reader<'a, 'b, 'c: 'b>(pub &'a Tick<'b, 'c, Game>);

pub(super) struct Writer<'a, 'b, 'c: 'b> {
    pub cx: &'a mut Tick<'b, 'c, Game>,
    /// The key of each parameter that is an output: `Some(None)` if the file left it out.
    pub outputs: &'a [Option<Option<Key>>],
}

impl NodeRun for Reader<'_, '_, '_> {
    fn actors(&self) -> &Actors {
        self.0.host.actors()
    }

    fn blackboard(&self) -> &Blackboard {
        self.0.blackboard()
    }

    fn acting(&mut self) -> Option<&mut dyn Acting> {
        None
    }
}

impl NodeRun for Writer<'_, '_, '_> {
    fn actors(&self) -> &Actors {
        self.cx.host.actors()
    }

    fn blackboard(&self) -> &Blackboard {
        self.cx.blackboard()
    }

    fn acting(&mut self) -> Option<&mut dyn Acting> {
        Some(self)
    }
}

impl Acting for Writer<'_, '_, '_> {
    fn random(&mut self) -> f32 {
        self.cx.rng().unit()
    }

    fn command_status(&mut self) -> Option<Status> {
        self.cx.command_status()
    }

    fn query_answer(&mut self) -> Option<Option<QueryAnswer>> {
        let answer = self.cx.take_query_answer();
        (answer.is_some() || self.cx.is_query_pending()).then_some(answer)
    }

    fn perform(&mut self, request: Request) -> Result<Status> {
        let cx = &mut *self.cx;
        match request {
            Request::SetOutput(index, value) => {
                let key = self.outputs.get(index).copied().flatten();
                if let Some(key) = key.ok_or_else(|| {
                    Fault::argument(format_args!("parameter {index} is no output"))
                })? {
                    cx.write(key, value);
                }
            }
            Request::WakeAfter(delay) => drop(cx.wake_after(delay)),
            Request::HoldTag(tag) => cx.hold_tag(tag),
            Request::MakeNoise(noise) => cx.host.make_noise(noise.with_source(cx.host.id())),
            Request::Send(message) => cx.host.send(message),
            Request::Raise(name, value) => cx.host.raise(name, value),
            Request::Query(query) => query.start(cx)?,
            Request::Move(request) => return Ok(cx.start_move(request)),
            Request::Turn(toward, tolerance) => return Ok(cx.start_turn(toward, tolerance)),
            Request::Play(request) => {
                cx.start_ability(request).map_err(Fault::refused)?;
                return Ok(Status::Waiting);
            }
        }
        Ok(Status::Success)
    }
}

impl Access<'_> {
    pub(super) fn acting(&mut self) -> Result<&mut dyn Acting> {
        let acting = match self {
            Self::Node(run) => run.acting(),
            _ => None,
        };
        acting.ok_or_else(|| Fault::refused("only a task or a service can do this"))
    }
}

unsafe fn perform(
    call: *const FoemanCall,
    status: *mut FoemanNodeStatus,
    request: impl FnOnce(Frame) -> Result<Request>,
) -> FoemanStatus {
    within(call, |access, frame| {
        put(status, access.acting()?.perform(request(frame)?)?.into())
    })
}

unsafe fn perform_at_once(
    call: *const FoemanCall,
    request: impl FnOnce(Frame) -> Result<Request>,
) -> FoemanStatus {
    perform(call, std::ptr::null_mut(), request)
}

fn own_place(place: FoemanPlace, frame: Frame) -> Result<Place> {
    optional_actor(place.actor)?.map_or_else(
        || own_point(frame, place.point, "point").map(Place::Point),
        |id| Ok(id.into()),
    )
}

fn amount(number: f32, what: &str) -> Result<f32> {
    Some(number)
        .filter(|number| (0.0..=f32::MAX).contains(number))
        .ok_or_else(|| Fault::argument(format_args!("`{what}` is negative, infinite or NaN")))
}

/// Reads one of the agent's keys by name, from any node. A parameter is quicker, is checked at load and can wake a guard.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_call_key(
    call: *const FoemanCall,
    key: *const c_char,
    value: *mut FoemanValue,
) -> FoemanStatus {
    within(call, |access, frame| {
        let (Access::Node(run), key) = (access, text(key, "key")?) else {
            return Err(Fault::refused("only a node can read keys"));
        };
        let found = run.blackboard().get(key).ok_or_else(|| {
            Fault(
                FoemanStatus::UnknownName,
                format!("there is no key `{key}`"),
            )
        })?;
        Out::new(value, "value")?.set(results!(|store| FoemanValue::of(found, frame, store)))
    })
}

/// Writes the key that an output parameter names. A value that the key cannot hold unsets it.
/// This and the functions below are for tasks and services.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_call_set_output(
    call: *const FoemanCall,
    parameter: usize,
    value: *const FoemanValue,
) -> FoemanStatus {
    perform_at_once(call, |frame| {
        Ok(Request::SetOutput(
            parameter,
            required(value, "value")?.read(frame)?,
        ))
    })
}

/// Resumes this run after a delay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_call_wake_after(
    call: *const FoemanCall,
    delay: f64,
) -> FoemanStatus {
    perform_at_once(call, |_| duration(delay, "delay").map(Request::WakeAfter))
}

/// Gives the agent a tag until this run ends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_call_hold_tag(
    call: *const FoemanCall,
    tag: *const c_char,
) -> FoemanStatus {
    perform_at_once(call, |_| read_tag(tag, "tag").map(Request::HoldTag))
}

/// Has the agent make a noise. `tag` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_call_make_noise(
    call: *const FoemanCall,
    position: FoemanVec3,
    loudness: f32,
    tag: *const c_char,
) -> FoemanStatus {
    perform_at_once(call, |frame| {
        let mut noise = Noise::at(own_point(frame, position, "position")?)
            .with_loudness(amount(loudness, "loudness")?);
        noise.tag = optional_tag(tag, "tag")?;
        Ok(Request::MakeNoise(noise))
    })
}

/// Sends an event to one agent's tree, or with FOEMAN_NOBODY to the group. `value` may be null. The
/// game sees it as the event "message", in a fixed order on its own thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_call_send(
    call: *const FoemanCall,
    to: FoemanActorId,
    name: *const c_char,
    value: *const FoemanValue,
) -> FoemanStatus {
    perform_at_once(call, |frame| {
        let mut message = Message::new(text(name, "name")?);
        message.value = optional(value)
            .map(|value| value.read(frame))
            .transpose()?
            .unwrap_or_default();
        message.to = optional_actor(to)?;
        Ok(Request::Send(message))
    })
}

/// Starts a move. A run has one command at a time, is resumed when it ends, and cancels it by ending.
/// The optional `status` is what a task should now return: it is success if the body is already there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_call_start_move(
    call: *const FoemanCall,
    goal: FoemanPlace,
    within: f32,
    status: *mut FoemanNodeStatus,
) -> FoemanStatus {
    perform(call, status, |frame| {
        Ok(Request::Move(MoveRequest::new(
            own_place(goal, frame)?,
            frame.length_from_host(amount(within, "within")?),
        )))
    })
}

/// Starts a turn, which ends within `tolerance` degrees of `toward`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_call_start_turn(
    call: *const FoemanCall,
    toward: FoemanPlace,
    tolerance: f32,
    status: *mut FoemanNodeStatus,
) -> FoemanStatus {
    perform(call, status, |frame| {
        Ok(Request::Turn(
            own_place(toward, frame)?,
            amount(tolerance, "tolerance")?,
        ))
    })
}

/// Starts an ability, or gives FOEMAN_STATUS_REFUSED if the body cannot now. `context` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_call_start_ability(
    call: *const FoemanCall,
    ability: *const c_char,
    context: *const FoemanAbilityContext,
) -> FoemanStatus {
    perform_at_once(call, |frame| {
        let mut context = FoemanAbilityContext::read(context)?.unwrap_or_default();
        context.point = context
            .point
            .map(|point| own_point(frame, point.into(), "point"))
            .transpose()?;
        context.direction = context
            .direction
            .map(|direction| frame.direction_from_host(direction));
        Ok(Request::Play(AbilityRequest::new(
            Ability::Named(text(ability, "ability")?.into()),
            context,
        )))
    })
}

/// Says how this run's command ended, or that it is waiting. With no command it gives FOEMAN_STATUS_REFUSED.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_call_command_status(
    call: *const FoemanCall,
    status: *mut FoemanNodeStatus,
) -> FoemanStatus {
    within(call, |access, _| {
        let found = access
            .acting()?
            .command_status()
            .ok_or_else(|| Fault::refused("this run has started no command"))?;
        Out::new(status, "status")?.set(found.into())
    })
}

/// Tells the game of something, with the event "custom". No tree hears it. `value` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_call_raise(
    call: *const FoemanCall,
    name: *const c_char,
    value: *const FoemanValue,
) -> FoemanStatus {
    perform_at_once(call, |frame| {
        let value = optional(value).map(|value| value.read(frame)).transpose()?;
        Ok(Request::Raise(
            text(name, "name")?.into(),
            value.unwrap_or_default(),
        ))
    })
}

/// Submits a query within the world's budget. A run has one query at a time, is resumed when it ends, and
/// cancels it by ending.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_call_start_query(
    call: *const FoemanCall,
    desc: *const FoemanQueryDesc,
) -> FoemanStatus {
    perform_at_once(call, |frame| {
        let query = sized(desc, "desc")?.read_with(|place| own_place(*place, frame))?;
        Ok(Request::Query(query))
    })
}

/// Takes the answer to this run's query. `status` is waiting, success with the picks best first, or failure
/// with none. With no query it gives FOEMAN_STATUS_REFUSED, and the node should then start one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_call_take_query_answer(
    call: *const FoemanCall,
    status: *mut FoemanNodeStatus,
    items: *mut *const *const FoemanItem,
    count: *mut usize,
) -> FoemanStatus {
    within(call, |access, frame| {
        let (status, items, count) = (
            Out::new(status, "status")?,
            Out::new(items, "items")?,
            Out::new(count, "count")?,
        );
        let answer = access.acting()?.query_answer();
        let answer = answer.ok_or_else(|| Fault::refused("this run has no query"))?;
        let best = answer.as_ref().and_then(|answer| answer.best);
        // Under a claim, the best item that was free may not be the first pick.
        let rest = answer.iter().flat_map(|answer| answer.all.iter().skip(1));
        let picked: Vec<_> = best
            .iter()
            .chain(rest.filter(|item| best != Some(**item)))
            .map(|item| {
                let mut item = *item;
                item.position = frame.point_to_host(item.position);
                item.facing = item.facing.map(|facing| frame.direction_to_host(facing));
                FoemanItem::of(item)
            })
            .collect();
        status.set(
            answer
                .map_or(Status::Waiting, |_| best.is_some().into())
                .into(),
        )?;
        count.set(picked.len())?;
        items.set(results!(|store| store.records(picked.into_iter())))
    })
}
