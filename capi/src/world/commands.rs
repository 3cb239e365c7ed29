//! Commands for bodies, and the answers to them.

use super::{FoemanWorld, change, drain};
use crate::prelude::*;
use foeman::{Ability, Answer, Command, CommandHandle, CommandKind, Gait, Place};

/// Names a command that takes time, so that it can be answered.
#[repr(C)]
#[derive(Default)]
pub struct FoemanCommandHandle {
    pub agent: FoemanActorId,
    pub serial: u32,
}

/// What a body is to do, and which fields of the FoemanCommand say more. Pass over a kind that you do not know.
#[repr(u32)]
pub enum FoemanCommandKind {
    /// Walk `path` in place of any earlier one, and answer `handle` on arrival. A world that steers
    /// does both for you. Also `stop_within` and `arrive_facing`.
    Move = 0,
    /// Keep facing `place` from now on. If it is null, face the way of travel.
    Face = 1,
    /// Turn towards `place`. The world ends `handle` when the body faces that way.
    Turn = 2,
    /// Move at `gait` from now on.
    SetGait = 3,
    /// Play `ability` with `context`. Accept or refuse `handle`, and answer it again when the ability is over.
    StartAbility = 4,
    /// Stop the move, turn or ability `handle`, for `reason`. It needs no answer.
    Stop = 5,
}

/// How fast a body moves.
#[repr(u32)]
pub enum FoemanGait {
    Idle = 0,
    /// A body starts with this one.
    Walk = 1,
    Run = 2,
    Sprint = 3,
}

/// One order for one agent's body. Fields that its kind does not name are zero.
#[repr(C)]
pub struct FoemanCommand {
    pub kind: FoemanCommandKind,
    pub agent: FoemanActorId,
    pub handle: FoemanCommandHandle,
    /// From where the body stands to the goal.
    pub path: *const FoemanWaypoint,
    pub path_length: usize,
    /// The body has arrived when this much of the path is left.
    pub stop_within: f32,
    /// Which way to face on arrival, or null.
    pub arrive_facing: *const FoemanVec3,
    pub place: *const FoemanPlace,
    pub gait: FoemanGait,
    /// Its name, or if `is_ability_tag` a tag that it must carry.
    pub ability: *const c_char,
    pub is_ability_tag: bool,
    pub context: *const FoemanAbilityContext,
    pub reason: FoemanEndReason,
}

fn convert(command: &Command, world: &World, store: &Store) -> Option<FoemanCommand> {
    let blank = |kind, handle: Option<&CommandHandle>| FoemanCommand {
        kind,
        agent: command.agent.to_bits(),
        handle: handle
            .map(|handle| FoemanCommandHandle {
                agent: handle.agent().to_bits(),
                serial: handle.serial(),
            })
            .unwrap_or_default(),
        // SAFETY: zero is a value of every field.
        ..unsafe { std::mem::zeroed() }
    };
    let place = |place: Place| match place {
        Place::Point(point) => FoemanPlace {
            actor: FOEMAN_NOBODY,
            point: point.into(),
        },
        Place::Actor(id) => FoemanPlace {
            actor: id.to_bits(),
            point: world
                .frame()
                .point_to_host(place.position(world.actors()).unwrap_or_default())
                .into(),
        },
    };
    Some(match &command.kind {
        CommandKind::Move {
            handle,
            path,
            stop_within,
            arrive_facing,
            ..
        } => FoemanCommand {
            path: store.array(path.iter().map(|corner| FoemanWaypoint {
                position: corner.position.into(),
                link: store.name(corner.link.as_ref()),
            })),
            path_length: path.len(),
            stop_within: *stop_within,
            arrive_facing: store.optional(*arrive_facing),
            ..blank(FoemanCommandKind::Move, Some(handle))
        },
        CommandKind::Face(focus) => FoemanCommand {
            place: store.optional(focus.map(place)),
            ..blank(FoemanCommandKind::Face, None)
        },
        CommandKind::Turn { handle, toward, .. } => FoemanCommand {
            place: store.one(place(*toward)),
            ..blank(FoemanCommandKind::Turn, Some(handle))
        },
        CommandKind::SetGait(gait) => FoemanCommand {
            gait: match gait {
                Gait::Idle => FoemanGait::Idle,
                Gait::Run => FoemanGait::Run,
                Gait::Sprint => FoemanGait::Sprint,
                _ => FoemanGait::Walk,
            },
            ..blank(FoemanCommandKind::SetGait, None)
        },
        CommandKind::StartAbility {
            handle,
            ability,
            context,
            ..
        } => FoemanCommand {
            ability: store.name(Some(ability.label())),
            is_ability_tag: matches!(ability, Ability::Tagged(_)),
            context: store.one(FoemanAbilityContext::of(context, store)),
            ..blank(FoemanCommandKind::StartAbility, Some(handle))
        },
        CommandKind::Stop { handle, reason, .. } => FoemanCommand {
            reason: (*reason).into(),
            ..blank(FoemanCommandKind::Stop, Some(handle))
        },
        _ => return None,
    })
}

/// Takes the commands for the game's bodies, in the order in which to carry them out. You may make
/// any other call on the world while you go through them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_drain_commands(
    world: *mut FoemanWorld,
    commands: *mut *const *const FoemanCommand,
    count: *mut usize,
) -> FoemanStatus {
    drain(world, |world, drained| {
        let (commands, count) = (Out::new(commands, "commands")?, Out::new(count, "count")?);
        let store = drained.commands.cleared();
        drained.spare_commands.extend(world.drain_commands());
        let all: Vec<_> = drained
            .spare_commands
            .drain(..)
            .filter_map(|command| Some(store.one(convert(&command, world, store)?)))
            .collect();
        count.set(all.len())?;
        commands.set(store.array(all.into_iter()))
    })
}

/// What the game says about a command.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum FoemanAnswer {
    /// It has begun. Any later answer but a refusal implies this one.
    Accepted = 0,
    /// It will not begin. `detail` may say why.
    Refused = 1,
    /// The ability has reached the window that `detail` names, such as "recovery".
    WindowOpened = 2,
    /// The ability has left the window that `detail` names.
    WindowClosed = 3,
    /// It ran to its end and did its job.
    Succeeded = 4,
    /// It ran to its end without doing its job: a swing that was parried, a move that was blocked.
    Failed = 5,
    /// Something in the game cut it short.
    Interrupted = 6,
}

/// Answers a command. A late or repeated answer is harmless, and sets the optional `was_heard` to false.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_answer(
    world: *mut FoemanWorld,
    handle: FoemanCommandHandle,
    answer: MaybeUninit<FoemanAnswer>,
    detail: *const c_char,
    was_heard: *mut bool,
) -> FoemanStatus {
    change(world, |world| {
        use FoemanAnswer::*;
        let (known, window) = (
            [
                Accepted,
                Refused,
                WindowOpened,
                WindowClosed,
                Succeeded,
                Failed,
                Interrupted,
            ],
            || text(detail, "detail"),
        );
        let answer = match choice(answer, "answer", known.map(|answer| (answer, answer)))? {
            Accepted => Answer::Accepted,
            Refused => {
                Answer::Refused(optional_text(detail, "detail")?.unwrap_or("refused").into())
            }
            WindowOpened => Answer::WindowOpened(window()?.into()),
            WindowClosed => Answer::WindowClosed(window()?.into()),
            Succeeded => Answer::Succeeded,
            Failed => Answer::Failed,
            Interrupted => Answer::Interrupted,
        };
        put(
            was_heard,
            world.answer(
                CommandHandle::from_parts(read_actor(handle.agent)?, handle.serial),
                answer,
            ),
        )
    })
}

/// Interrupts all that an agent's body does. With INFINITY it lasts until foeman_world_end_stagger.
#[unsafe(no_mangle)]
pub extern "C" fn foeman_world_stagger(
    world: *mut FoemanWorld,
    agent: FoemanActorId,
    length: f64,
) -> FoemanStatus {
    change(world, |world| {
        Ok(world.stagger(
            read_actor(agent)?,
            Some(duration(length, "length")?).filter(|_| length.is_finite()),
        )?)
    })
}

/// Ends a stagger.
#[unsafe(no_mangle)]
pub extern "C" fn foeman_world_end_stagger(
    world: *mut FoemanWorld,
    agent: FoemanActorId,
) -> FoemanStatus {
    change(world, |world| Ok(world.end_stagger(read_actor(agent)?)?))
}
