//! Queries that the game runs itself, and claims on points.

use super::{FoemanWorld, change};
use crate::prelude::*;
use foeman::eqs::Item;
use foeman::{Place, QueryCall};

/// The members of one of a query's contexts.
#[repr(C)]
pub struct FoemanContext {
    pub name: *const c_char,
    pub members: *const FoemanPlace,
    pub member_count: usize,
}

/// One run of a query.
#[repr(C)]
pub struct FoemanQueryDesc {
    pub size: usize,
    pub name: *const c_char,
    /// The context `self`. An agent's paths use its size and area costs.
    pub querier: FoemanPlace,
    pub contexts: *const FoemanContext,
    pub context_count: usize,
    /// Like the numbers in files, these are in metres.
    pub parameters: *const FoemanNumber,
    pub parameter_count: usize,
    pub seed: u64,
}

/// What a query has picked.
#[repr(C)]
pub struct FoemanItem {
    pub position: FoemanVec3,
    pub score: f32,
    /// The actor that it stands for, or FOEMAN_NOBODY.
    pub actor: FoemanActorId,
    /// Zero if it has none.
    pub facing: FoemanVec3,
}

impl FoemanItem {
    pub(crate) fn of(item: Item) -> Self {
        Self {
            position: item.position.into(),
            score: item.score,
            actor: actor_bits(item.actor),
            facing: item.facing.unwrap_or_default().into(),
        }
    }
}

impl FoemanQueryDesc {
    pub(super) unsafe fn read(&self) -> Result<QueryCall> {
        self.read_with(|place| place.read())
    }

    pub(crate) unsafe fn read_with(
        &self,
        place: impl Fn(&FoemanPlace) -> Result<Place>,
    ) -> Result<QueryCall> {
        let mut call =
            QueryCall::new(text(self.name, "name")?, place(&self.querier)?).with_seed(self.seed);
        for context in array(self.contexts, self.context_count, "contexts")? {
            let members = list(context.members, context.member_count, "members", &place)?;
            call = call.with_context(text(context.name, "context.name")?, members);
        }
        for parameter in array(self.parameters, self.parameter_count, "parameters")? {
            call = call.with_parameter(text(parameter.name, "parameter.name")?, parameter.value);
        }
        Ok(call)
    }
}

/// Runs a query now on the calling thread, outside any budget, and gives what it picks, best first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_run_query(
    world: *mut FoemanWorld,
    desc: *const FoemanQueryDesc,
    items: *mut *const *const FoemanItem,
    count: *mut usize,
) -> FoemanStatus {
    change(world, |world| {
        let (items, count) = (Out::new(items, "items")?, Out::new(count, "count")?);
        let picked = world
            .run_query(&sized(desc, "desc")?.read()?)?
            .into_iter()
            .map(FoemanItem::of);
        count.set(picked.len())?;
        items.set(results!(|store| store.records(picked)))
    })
}

/// Claims a point for an actor in place of its last. One that overlaps another's gives FOEMAN_STATUS_REFUSED.
#[unsafe(no_mangle)]
pub extern "C" fn foeman_world_claim_point(
    world: *mut FoemanWorld,
    actor: FoemanActorId,
    point: FoemanVec3,
    radius: f32,
) -> FoemanStatus {
    change(world, |world| {
        let is_free = world.claim_point(read_actor(actor)?, point, radius)?;
        is_free
            .then_some(())
            .ok_or_else(|| Fault::refused("another actor has claimed that place"))
    })
}

/// Gives up an actor's claim. `had_one` is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_release_point(
    world: *mut FoemanWorld,
    actor: FoemanActorId,
    had_one: *mut bool,
) -> FoemanStatus {
    change(world, |world| {
        put(had_one, world.release_point(present_actor(world, actor)?))
    })
}
