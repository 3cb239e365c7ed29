//! Targets and roles.

use super::{FoemanWorld, change, look};
use crate::prelude::*;
use foeman::combat::EvaluateRoles;

fn when(evaluate_roles: bool) -> EvaluateRoles {
    if evaluate_roles {
        EvaluateRoles::Now
    } else {
        EvaluateRoles::Later
    }
}

/// Makes an actor a combat target. With `assign_waiting`, agents without a target choose at once.
#[unsafe(no_mangle)]
pub extern "C" fn foeman_world_register_target(
    world: *mut FoemanWorld,
    target: FoemanActorId,
    assign_waiting: bool,
) -> FoemanStatus {
    change(world, |world| {
        Ok(world.register_target(present_actor(world, target)?, assign_waiting)?)
    })
}

/// Stops an actor being a target. Its combatants choose again. `was_one` is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_unregister_target(
    world: *mut FoemanWorld,
    target: FoemanActorId,
    was_one: *mut bool,
) -> FoemanStatus {
    change(world, |world| {
        put(
            was_one,
            world.unregister_target(present_actor(world, target)?),
        )
    })
}

/// Lists the agents that are assigned to a target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_combatants(
    world: *const FoemanWorld,
    target: FoemanActorId,
    agents: *mut *const FoemanActorId,
    count: *mut usize,
) -> FoemanStatus {
    look(world, |world| {
        let (agents, count) = (Out::new(agents, "agents")?, Out::new(count, "count")?);
        let all = world.targeting().combatants(present_actor(world, target)?);
        count.set(all.len())?;
        agents.set(results!(
            |store| store.array(all.iter().map(|id| id.to_bits()))
        ))
    })
}

/// Gives an agent a target, whatever its selector would say. Without `evaluate_roles`, roles wait for the next cycle.
#[unsafe(no_mangle)]
pub extern "C" fn foeman_world_assign_target(
    world: *mut FoemanWorld,
    agent: FoemanActorId,
    target: FoemanActorId,
    evaluate_roles: bool,
) -> FoemanStatus {
    change(world, |world| {
        Ok(world.assign_target(
            present_actor(world, agent)?,
            present_actor(world, target)?,
            when(evaluate_roles),
        )?)
    })
}

/// Takes an agent's target away.
#[unsafe(no_mangle)]
pub extern "C" fn foeman_world_unassign_target(
    world: *mut FoemanWorld,
    agent: FoemanActorId,
) -> FoemanStatus {
    change(world, |world| {
        Ok(world.unassign_target(present_actor(world, agent)?)?)
    })
}

/// Says which of `candidates` an agent's selector would choose, if any. Nothing is assigned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_select_target_among(
    world: *mut FoemanWorld,
    agent: FoemanActorId,
    candidates: *const FoemanActorId,
    count: usize,
    chosen: *mut FoemanActorId,
) -> FoemanStatus {
    change(world, |world| {
        let (out, candidates) = (
            Out::new(chosen, "chosen")?,
            list(candidates, count, "candidates", |id| read_actor(*id))?,
        );
        out.set(actor_bits(
            world.select_target_among(present_actor(world, agent)?, candidates),
        ))
    })
}

/// Runs one agent's selector again. `target` is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_reselect_target(
    world: *mut FoemanWorld,
    agent: FoemanActorId,
    target: *mut FoemanActorId,
) -> FoemanStatus {
    change(world, |world| {
        put(
            target,
            actor_bits(world.reselect_target(present_actor(world, agent)?)?),
        )
    })
}

/// Moves one target's combatants to another. `moved` is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_transfer_combatants(
    world: *mut FoemanWorld,
    from: FoemanActorId,
    to: FoemanActorId,
    evaluate_roles: bool,
    moved: *mut usize,
) -> FoemanStatus {
    change(world, |world| {
        put(
            moved,
            world.transfer_combatants(
                present_actor(world, from)?,
                present_actor(world, to)?,
                when(evaluate_roles),
            )?,
        )
    })
}

/// Makes one target that of everyone who may fight it. `assigned` is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_assign_all(
    world: *mut FoemanWorld,
    target: FoemanActorId,
    assigned: *mut usize,
) -> FoemanStatus {
    change(world, |world| {
        put(assigned, world.assign_all(present_actor(world, target)?)?)
    })
}

/// Runs every selector again, but those of agents that ignore redistribution.
#[unsafe(no_mangle)]
pub extern "C" fn foeman_world_reselect_targets(world: *mut FoemanWorld) -> FoemanStatus {
    change(world, |world| {
        world.reselect_targets();
        Ok(())
    })
}

/// Spreads the agents evenly over the targets, whatever their selectors would say.
#[unsafe(no_mangle)]
pub extern "C" fn foeman_world_spread_targets(world: *mut FoemanWorld) -> FoemanStatus {
    change(world, |world| {
        world.spread_targets();
        Ok(())
    })
}

/// Sets how often roles are evaluated, and whether selectors run again first.
#[unsafe(no_mangle)]
pub extern "C" fn foeman_world_set_reassignment(
    world: *mut FoemanWorld,
    cycle: f64,
    refresh_targets: bool,
) -> FoemanStatus {
    change(world, |world| {
        duration(cycle, "cycle").map(|cycle| world.set_reassignment(cycle, refresh_targets))
    })
}

/// Gives an agent a role, or with null none. With `lock`, evaluation leaves it alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_force_role(
    world: *mut FoemanWorld,
    agent: FoemanActorId,
    role: *const c_char,
    lock: bool,
) -> FoemanStatus {
    change(world, |world| {
        Ok(world.force_role(
            present_actor(world, agent)?,
            optional_tag(role, "role")?,
            lock,
        )?)
    })
}

/// Lets evaluation change an agent's role again.
#[unsafe(no_mangle)]
pub extern "C" fn foeman_world_unlock_role(
    world: *mut FoemanWorld,
    agent: FoemanActorId,
) -> FoemanStatus {
    change(world, |world| {
        Ok(world.unlock_role(present_actor(world, agent)?)?)
    })
}
