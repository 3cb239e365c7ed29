//! Squads, barks, places and influence maps.

use super::{FoemanWorld, change, look};
use crate::prelude::*;
use foeman::{Stamp, StampBlend};
use std::mem::MaybeUninit;

/// A squad.
#[repr(C)]
pub struct FoemanSquad {
    /// FOEMAN_NOBODY while all its members are paused.
    pub leader: FoemanActorId,
    /// The living, in the order in which they joined.
    pub members: *const FoemanActorId,
    pub member_count: usize,
    pub losses: usize,
    /// From 0 to 1.
    pub morale: f32,
}

/// What one actor holds and says now.
#[repr(C)]
pub struct FoemanTactics {
    /// Null without one.
    pub job: *const c_char,
    /// The line that it is saying, or null.
    pub line: *const c_char,
    /// FOEMAN_NOBODY without a slot.
    pub slot_anchor: FoemanActorId,
    pub slot_point: FoemanVec3,
    pub has_cover: bool,
    pub is_cover_low: bool,
    pub hide_point: FoemanVec3,
    pub peek_points: *const FoemanVec3,
    pub peek_point_count: usize,
    /// The thing whose seat it has reserved, or FOEMAN_NOBODY.
    pub seat_thing: FoemanActorId,
    pub seat_index: u32,
}

/// One holder of a group's or the world's tokens.
#[repr(C)]
pub struct FoemanTokenHolder {
    pub holder: FoemanActorId,
    pub count: u32,
}

/// How a stamp meets what a cell holds.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum FoemanStampBlend {
    /// The greater stays.
    Max = 0,
    Add = 1,
    /// The stamp's replaces it, so an amount of 0 erases.
    Set = 2,
}

/// A mark on an influence map, which reaches as far as a walk of its radius does.
#[repr(C)]
pub struct FoemanStamp {
    pub size: usize,
    pub layer: *const c_char,
    pub centre: FoemanVec3,
    /// At most 64 of the layer's cells.
    pub radius: f32,
    /// Its value at the centre.
    pub amount: f32,
    /// Otherwise the value falls evenly to 0 at the edge.
    pub is_flat: bool,
    /// How fast it spreads. With 0 it is everywhere at once.
    pub speed: f32,
    /// Seconds for which a cell keeps its value before that fades.
    pub hold: f64,
    pub blend: MaybeUninit<FoemanStampBlend>,
}

/// Reads the squad that an agent is a living member of. Without one, `squad` is set to null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_squad_of(
    world: *const FoemanWorld,
    agent: FoemanActorId,
    squad: *mut *const FoemanSquad,
) -> FoemanStatus {
    look(world, |world| {
        let out = Out::new(squad, "squad")?;
        let Some(squad) = world.squad_of(present_actor(world, agent)?) else {
            return out.set(std::ptr::null());
        };
        out.set(results!(|store| store.one(FoemanSquad {
            leader: actor_bits(squad.leader()),
            members: store.array(squad.members().map(|id| id.to_bits())),
            member_count: squad.members().len(),
            losses: squad.losses(),
            morale: squad.morale(),
        })))
    })
}

/// Reads an actor's job, line, slot, cover and seat.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_tactics(
    world: *const FoemanWorld,
    actor: FoemanActorId,
    tactics: *mut *const FoemanTactics,
) -> FoemanStatus {
    look(world, |world| {
        let (out, view) = (
            Out::new(tactics, "tactics")?,
            world.tactics(read_actor(actor)?)?,
        );
        let ((anchor, point), (thing, index), cover) =
            (view.slot.unzip(), view.seat.unzip(), view.cover.as_ref());
        let peeks = cover.map_or(&[][..], |cover| cover.peek_points());
        out.set(results!(|store| store.one(FoemanTactics {
            job: store.tag(view.job.as_ref()),
            line: store.name(view.line.as_ref()),
            slot_anchor: actor_bits(anchor),
            slot_point: point.unwrap_or_default().into(),
            has_cover: cover.is_some(),
            is_cover_low: cover.is_some_and(|cover| cover.is_low()),
            hide_point: cover.map_or(Vec3::ZERO, |cover| cover.hide_point()).into(),
            peek_points: store.array(peeks.iter().map(|&peek| peek.into())),
            peek_point_count: peeks.len(),
            seat_thing: actor_bits(thing),
            seat_index: index.unwrap_or(0),
        })))
    })
}

/// Lists who holds slots of a group's token pool, or with a null `group` of the world's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_shared_token_holders(
    world: *const FoemanWorld,
    group: *const c_char,
    tag: *const c_char,
    holders: *mut *const FoemanTokenHolder,
    count: *mut usize,
) -> FoemanStatus {
    look(world, |world| {
        let (holders, count) = (Out::new(holders, "holders")?, Out::new(count, "count")?);
        let all = world.shared_token_holders(optional_name(group, "group")?, read_tag(tag, "tag")?);
        let describe = |&(id, count): &(foeman::ActorId, u32)| FoemanTokenHolder {
            holder: id.to_bits(),
            count,
        };
        count.set(all.len())?;
        holders.set(results!(|store| store.array(all.iter().map(describe))))
    })
}

/// Has a living actor ask to say a line, which is worth saying for `expires` seconds. It is decided in the next tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_bark(
    world: *mut FoemanWorld,
    actor: FoemanActorId,
    line: *const c_char,
    priority: i32,
    expires: f64,
) -> FoemanStatus {
    change(world, |world| {
        Ok(world.bark(
            read_actor(actor)?,
            text(line, "line")?,
            priority,
            duration(expires, "expires")?,
        )?)
    })
}

/// Reports that an actor's line has ended sooner than the settings say. `was_speaking` is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_end_bark(
    world: *mut FoemanWorld,
    actor: FoemanActorId,
    was_speaking: *mut bool,
) -> FoemanStatus {
    change(world, |world| {
        put(was_speaking, world.end_bark(present_actor(world, actor)?))
    })
}

/// Stamps a layer of the influence maps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_stamp_influence(
    world: *mut FoemanWorld,
    stamp: *const FoemanStamp,
) -> FoemanStatus {
    change(world, |world| {
        let given = sized(stamp, "stamp")?;
        let mut stamp = Stamp::new(
            text(given.layer, "stamp.layer")?,
            given.centre,
            given.radius,
        );
        (stamp.amount, stamp.falloff) = (given.amount, !given.is_flat);
        (stamp.speed, stamp.hold) = (
            (given.speed != 0.0).then_some(given.speed),
            duration(given.hold, "stamp.hold")?,
        );
        stamp.blend = choice(
            given.blend,
            "stamp.blend",
            [
                (FoemanStampBlend::Max, StampBlend::Max),
                (FoemanStampBlend::Add, StampBlend::Add),
                (FoemanStampBlend::Set, StampBlend::Set),
            ],
        )?;
        Ok(world.stamp_influence(stamp)?)
    })
}

/// Empties a layer of the influence maps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_clear_influence(
    world: *mut FoemanWorld,
    layer: *const c_char,
) -> FoemanStatus {
    change(world, |world| {
        Ok(world.clear_influence(text(layer, "layer")?)?)
    })
}

/// Reads a layer of the influence maps at a point on the ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_influence(
    world: *const FoemanWorld,
    layer: *const c_char,
    point: FoemanVec3,
    value: *mut f32,
) -> FoemanStatus {
    look(world, |world| {
        Out::new(value, "value")?.set(world.influence(text(layer, "layer")?, point)?)
    })
}
