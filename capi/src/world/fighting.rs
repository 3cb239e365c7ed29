//! Actions, reactions and their sets.

use super::{FoemanWorld, change, look};
use crate::prelude::*;
use foeman::combat::{ReactionChoice, RoleSets, RunHandle, RunStatus};
use foeman::{EndReason, Occasion, SetKind, SwapMode};

/// Which of an agent's two sets is meant.
#[repr(u32)]
pub enum FoemanSetKind {
    Actions = 0,
    Reactions = 1,
}

impl From<SetKind> for FoemanSetKind {
    fn from(kind: SetKind) -> Self {
        if kind == SetKind::Actions {
            Self::Actions
        } else {
            Self::Reactions
        }
    }
}

unsafe fn set_kind(kind: MaybeUninit<FoemanSetKind>) -> Result<SetKind> {
    choice(
        kind,
        "kind",
        [
            (FoemanSetKind::Actions, SetKind::Actions),
            (FoemanSetKind::Reactions, SetKind::Reactions),
        ],
    )
}

fn swap_mode(after_current: bool) -> SwapMode {
    if after_current {
        SwapMode::AfterCurrent
    } else {
        SwapMode::Immediate
    }
}

unsafe fn occasion(
    stimulus: *const FoemanStimulus,
    context: *const FoemanAbilityContext,
) -> Result<Occasion> {
    match (stimulus.is_null(), FoemanAbilityContext::read(context)?) {
        (true, context) => Ok(context.map_or(Occasion::None, Occasion::from)),
        (false, None) => Ok(FoemanStimulus::read(stimulus)?.into()),
        (false, Some(_)) => Err(Fault::argument(
            "a reaction takes a `stimulus` or a `context`, not both",
        )),
    }
}

/// Starts the action that scores best. Its command goes out in the next tick. Here and below, a veto
/// gives FOEMAN_STATUS_REFUSED with the cause as the message, and `run` is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_start_best_action(
    world: *mut FoemanWorld,
    agent: FoemanActorId,
    run: *mut u32,
) -> FoemanStatus {
    change(world, |world| {
        put(run, world.start_best_action(read_actor(agent)?)?.to_bits())
    })
}

/// Starts an action by its id. `context` may be null, and a target in it replaces the agent's own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_start_action(
    world: *mut FoemanWorld,
    agent: FoemanActorId,
    action: *const c_char,
    context: *const FoemanAbilityContext,
    run: *mut u32,
) -> FoemanStatus {
    change(world, |world| {
        put(
            run,
            world
                .start_action(
                    read_actor(agent)?,
                    text(action, "action")?,
                    FoemanAbilityContext::read(context)?,
                )?
                .to_bits(),
        )
    })
}

/// Checks whether an action would pass its gates now, against `target` or else the agent's own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_can_act(
    world: *mut FoemanWorld,
    agent: FoemanActorId,
    action: *const c_char,
    target: FoemanActorId,
) -> FoemanStatus {
    change(world, |world| {
        Ok(world.can_act(
            read_actor(agent)?,
            text(action, "action")?,
            optional_actor(target)?,
        )?)
    })
}

/// Starts a reaction by its id, for a `stimulus`, with a `context`, or with both null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_react(
    world: *mut FoemanWorld,
    agent: FoemanActorId,
    reaction: *const c_char,
    stimulus: *const FoemanStimulus,
    context: *const FoemanAbilityContext,
    run: *mut u32,
) -> FoemanStatus {
    change(world, |world| {
        put(
            run,
            world
                .react(
                    read_actor(agent)?,
                    text(reaction, "reaction")?,
                    occasion(stimulus, context)?,
                )?
                .to_bits(),
        )
    })
}

/// Checks whether a reaction would pass its gates now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_can_react(
    world: *mut FoemanWorld,
    agent: FoemanActorId,
    reaction: *const c_char,
    stimulus: *const FoemanStimulus,
    context: *const FoemanAbilityContext,
) -> FoemanStatus {
    change(world, |world| {
        Ok(world.can_react(
            read_actor(agent)?,
            text(reaction, "reaction")?,
            occasion(stimulus, context)?,
        )?)
    })
}

/// The reactions to choose among. With no category and no links, it is all of the set.
#[repr(C)]
pub struct FoemanReactionChoice {
    pub size: usize,
    pub category: *const c_char,
    /// Reactions by id, each with a factor on its weight.
    pub links: *const FoemanNumber,
    pub link_count: usize,
}

unsafe fn reaction_choice(among: *const FoemanReactionChoice) -> Result<ReactionChoice> {
    let Some(among) = optional_sized(among, "among")? else {
        return Ok(ReactionChoice::all());
    };
    let choice = optional_tag(among.category, "category")?
        .into_iter()
        .fold(ReactionChoice::all(), ReactionChoice::in_category);
    array(among.links, among.link_count, "links")?
        .iter()
        .try_fold(choice, |choice, link| {
            Ok(choice.with_link(text(link.name, "link.name")?, link.value))
        })
}

/// Selects a reaction and starts it. `among` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_react_among(
    world: *mut FoemanWorld,
    agent: FoemanActorId,
    among: *const FoemanReactionChoice,
    stimulus: *const FoemanStimulus,
    context: *const FoemanAbilityContext,
    run: *mut u32,
) -> FoemanStatus {
    change(world, |world| {
        put(
            run,
            world
                .react_among(
                    read_actor(agent)?,
                    reaction_choice(among)?,
                    occasion(stimulus, context)?,
                )?
                .to_bits(),
        )
    })
}

/// Selects a reaction without starting it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_select_reaction(
    world: *mut FoemanWorld,
    agent: FoemanActorId,
    among: *const FoemanReactionChoice,
    stimulus: *const FoemanStimulus,
    context: *const FoemanAbilityContext,
    reaction: *mut *const c_char,
) -> FoemanStatus {
    change(world, |world| {
        let out = Out::new(reaction, "reaction")?;
        let id = world.select_reaction(
            read_actor(agent)?,
            reaction_choice(among)?,
            occasion(stimulus, context)?,
        )?;
        out.set(results!(|store| store.text(id.as_str())))
    })
}

/// What has become of an action or a reaction that the game started.
#[repr(u32)]
pub enum FoemanRunStatus {
    /// It is too old, or was never this agent's.
    Forgotten = 0,
    /// It is chosen, and starts in the next tick if its tokens are still there.
    Waiting = 1,
    /// Its command is out, and has yet to be accepted.
    Sent = 2,
    Running = 3,
    /// It lost its tokens to another, or the game refused it. It cost nothing.
    NotStarted = 4,
    Succeeded = 5,
    /// It ended without doing its job.
    Failed = 6,
}

/// Says how a run stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_run_status(
    world: *const FoemanWorld,
    agent: FoemanActorId,
    run: u32,
    status: *mut FoemanRunStatus,
) -> FoemanStatus {
    look(world, |world| {
        Out::new(status, "status")?.set(
            match world.run_status(read_actor(agent)?, RunHandle::from_bits(run))? {
                RunStatus::Waiting => FoemanRunStatus::Waiting,
                RunStatus::Running {
                    accepted: false, ..
                } => FoemanRunStatus::Sent,
                RunStatus::Running { .. } => FoemanRunStatus::Running,
                RunStatus::NotStarted(_) | RunStatus::Refused(_) => FoemanRunStatus::NotStarted,
                RunStatus::Ended { success: true, .. } => FoemanRunStatus::Succeeded,
                RunStatus::Ended { .. } => FoemanRunStatus::Failed,
                _ => FoemanRunStatus::Forgotten,
            },
        )
    })
}

/// Stops the running action or reaction. `was_running` is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_stop(
    world: *mut FoemanWorld,
    agent: FoemanActorId,
    kind: MaybeUninit<FoemanSetKind>,
    reason: MaybeUninit<FoemanEndReason>,
    success: bool,
    was_running: *mut bool,
) -> FoemanStatus {
    change(world, |world| {
        let reasons = [
            EndReason::Completed,
            EndReason::Interrupted,
            EndReason::Cancelled,
            EndReason::TimedOut,
        ];
        let reason = choice(
            reason,
            "reason",
            reasons.map(|reason| (reason.into(), reason)),
        )?;
        put(
            was_running,
            world.stop(read_actor(agent)?, set_kind(kind)?, reason, success)?,
        )
    })
}

/// Puts a set ahead of all others, as for a boss's phase. Null clears the override. Here and below,
/// `after_current` lets what is running finish first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_override_set(
    world: *mut FoemanWorld,
    agent: FoemanActorId,
    kind: MaybeUninit<FoemanSetKind>,
    set: *const c_char,
    after_current: bool,
) -> FoemanStatus {
    change(world, |world| {
        Ok(world.override_set(
            read_actor(agent)?,
            set_kind(kind)?,
            optional_name(set, "set")?,
            swap_mode(after_current),
        )?)
    })
}

/// The set to use in one role.
#[repr(C)]
pub struct FoemanRoleSet {
    pub role: *const c_char,
    pub set: *const c_char,
}

/// Gives sets that come ahead of the archetype's, as a weapon does: `set`, unless one of `by_role`
/// applies. With neither, it takes them back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_provide_sets(
    world: *mut FoemanWorld,
    agent: FoemanActorId,
    kind: MaybeUninit<FoemanSetKind>,
    set: *const c_char,
    by_role: *const FoemanRoleSet,
    role_count: usize,
    after_current: bool,
) -> FoemanStatus {
    change(world, |world| {
        let mut sets = optional_name(set, "set")?.map(RoleSets::new);
        for given in array(by_role, role_count, "by_role")? {
            sets = Some(
                sets.unwrap_or_default()
                    .with_role(read_tag(given.role, "role")?, text(given.set, "set")?),
            );
        }
        Ok(world.provide_sets(
            read_actor(agent)?,
            set_kind(kind)?,
            sets,
            swap_mode(after_current),
        )?)
    })
}

/// Names the set that an agent uses when nothing else gives it one, or with null none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_set_default_set(
    world: *mut FoemanWorld,
    agent: FoemanActorId,
    kind: MaybeUninit<FoemanSetKind>,
    set: *const c_char,
    after_current: bool,
) -> FoemanStatus {
    change(world, |world| {
        Ok(world.set_default_set(
            read_actor(agent)?,
            set_kind(kind)?,
            optional_name(set, "set")?,
            swap_mode(after_current),
        )?)
    })
}

/// Names the set that an agent would use in a role, or in none. It may give null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_set_for_role(
    world: *mut FoemanWorld,
    agent: FoemanActorId,
    kind: MaybeUninit<FoemanSetKind>,
    role: *const c_char,
    set: *mut *const c_char,
) -> FoemanStatus {
    change(world, |world| {
        let out = Out::new(set, "set")?;
        let found = world.set_for_role(
            read_actor(agent)?,
            set_kind(kind)?,
            optional_tag(role, "role")?,
        )?;
        out.set(results!(|store| store.name(found.as_ref())))
    })
}
