//! Movement for games that have none.

use super::{FoemanWorld, change, look};
use crate::prelude::*;
use foeman::space::{MoveStatus, Steering};

/// Why a body is or is not moving.
#[repr(u32)]
pub enum FoemanMoveStatus {
    /// It has no path. It may still step aside for someone.
    Idle = 0,
    Following = 1,
    /// It is at its goal, or as near as other bodies allow.
    Arrived = 2,
    /// The game must take it from `link_from` to `link_to`. The event "link_reached" gives the link's kind.
    AtLink = 3,
    /// An ability or a stagger has the move channel.
    Held = 4,
    /// Other bodies are in its way.
    Waiting = 5,
    /// It has got no nearer for a while, and no other body is the cause.
    Stuck = 6,
}

/// What a body should do until the next tick.
#[repr(C)]
pub struct FoemanSteering {
    /// Level. Apply it whatever the status.
    pub velocity: FoemanVec3,
    /// A level unit vector to turn towards, or zero to leave the facing alone.
    pub facing: FoemanVec3,
    pub status: FoemanMoveStatus,
    pub link_from: FoemanVec3,
    pub link_to: FoemanVec3,
}

fn describe(steering: Steering) -> FoemanSteering {
    let mut link = (Vec3::ZERO, Vec3::ZERO);
    let status = match steering.status {
        MoveStatus::Following => FoemanMoveStatus::Following,
        MoveStatus::Arrived => FoemanMoveStatus::Arrived,
        MoveStatus::AtLink { from, to, .. } => {
            link = (from, to);
            FoemanMoveStatus::AtLink
        }
        MoveStatus::Held => FoemanMoveStatus::Held,
        MoveStatus::Waiting => FoemanMoveStatus::Waiting,
        MoveStatus::Stuck => FoemanMoveStatus::Stuck,
        _ => FoemanMoveStatus::Idle,
    };
    FoemanSteering {
        velocity: steering.velocity.into(),
        facing: steering.facing.unwrap_or_default().into(),
        status,
        link_from: link.0.into(),
        link_to: link.1.into(),
    }
}

/// Gives the steering of each of `agents`, in their order. All are idle unless FoemanWorldDesc's `steering` is set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_steering(
    world: *const FoemanWorld,
    agents: *const FoemanActorId,
    count: usize,
    steering: *mut *const *const FoemanSteering,
) -> FoemanStatus {
    look(world, |world| {
        let all = list(agents, count, "agents", |agent| {
            Ok(describe(world.steering(read_actor(*agent)?)?))
        })?;
        Out::new(steering, "steering")?.set(results!(|store| store.records(all.into_iter())))
    })
}

/// An actor's place in the arrays of foeman_world_velocities. A later actor may get the same one.
#[unsafe(no_mangle)]
pub extern "C" fn foeman_actor_index(actor: FoemanActorId) -> usize {
    foeman::ActorId::from_bits(actor).map_or(0, foeman::ActorId::index)
}

/// Gives the `velocity` and `facing` of FoemanSteering for all agents, as two arrays of `count` without a
/// copy. An agent's are at its foeman_actor_index, and other places hold zero. They last until the next
/// call that changes the world. `facings` is optional, and `count` is 0 unless the world steers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_velocities(
    world: *const FoemanWorld,
    velocities: *mut *const FoemanVec3,
    facings: *mut *const FoemanVec3,
    count: *mut usize,
) -> FoemanStatus {
    const { assert!(size_of::<Vec3>() == size_of::<FoemanVec3>()) };
    look(world, |world| {
        let (velocities, count) = (
            Out::new(velocities, "velocities")?,
            Out::new(count, "count")?,
        );
        put(facings, world.facings().as_ptr().cast())?;
        velocities.set(world.velocities().as_ptr().cast())?;
        count.set(world.velocities().len())
    })
}

/// Reports that the game has taken a body along a link. `was_at_link` is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_finish_link(
    world: *mut FoemanWorld,
    agent: FoemanActorId,
    was_at_link: *mut bool,
) -> FoemanStatus {
    change(world, |world| {
        put(was_at_link, world.finish_link(read_actor(agent)?)?)
    })
}
