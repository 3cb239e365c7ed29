//! Attack tokens.

use super::{FoemanWorld, change, look};
use crate::prelude::*;
use foeman::combat::{PoolStatus, Receipt, TokenCost, TokenRow};

/// As a budget or a free count: no limit.
pub const FOEMAN_UNLIMITED: u32 = 0xFFFF_FFFF;

/// A number of tokens of one tag.
#[repr(C)]
pub struct FoemanTokens {
    pub tag: *const c_char,
    pub count: u32,
}

/// Stands for one claim of tokens.
#[repr(C)]
pub struct FoemanReceipt {
    pub bits: [u64; 3],
}

/// One of a target's pools.
#[repr(C)]
pub struct FoemanPoolStatus {
    pub tag: *const c_char,
    pub budget: u32,
    pub free: u32,
    pub held: u32,
    /// Given back, and waiting out the reissue delay.
    pub cooling: u32,
    pub holders: *const FoemanActorId,
    pub holder_count: usize,
}

fn describe(pool: &PoolStatus, store: &Store) -> FoemanPoolStatus {
    FoemanPoolStatus {
        tag: store.tag(Some(&pool.tag)),
        budget: pool.budget.unwrap_or(FOEMAN_UNLIMITED),
        free: pool.free.unwrap_or(FOEMAN_UNLIMITED),
        held: pool.held,
        cooling: pool.cooling,
        holders: store.array(pool.holders.iter().map(|id| id.to_bits())),
        holder_count: pool.holders.len(),
    }
}

/// Lists a target's pools.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_token_pools(
    world: *const FoemanWorld,
    target: FoemanActorId,
    pools: *mut *const *const FoemanPoolStatus,
    count: *mut usize,
) -> FoemanStatus {
    look(world, |world| {
        let (pools, count) = (Out::new(pools, "pools")?, Out::new(count, "count")?);
        let all = world.tokens().status(present_actor(world, target)?);
        count.set(all.len())?;
        pools.set(results!(
            |store| store.records(all.iter().map(|pool| describe(pool, store)))
        ))
    })
}

/// Sets the world's budget for a tag, or lifts it with FOEMAN_UNLIMITED. A cut below what is held only
/// stops new claims. With a null `reissue_delay` the tag keeps its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_set_token_budget(
    world: *mut FoemanWorld,
    tag: *const c_char,
    budget: u32,
    reissue_delay: *const f64,
) -> FoemanStatus {
    change(world, |world| {
        let tag = read_tag(tag, "tag")?;
        match (budget, optional(reissue_delay)) {
            (FOEMAN_UNLIMITED, _) => world.set_token_row(tag, None),
            (_, Some(delay)) => world.set_token_row(
                tag,
                Some(TokenRow::new(budget, duration(delay, "reissue_delay")?)),
            ),
            (_, None) => world.set_token_budget(tag, budget),
        }
        Ok(())
    })
}

/// Gives one target budgets of its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_set_token_overrides(
    world: *mut FoemanWorld,
    target: FoemanActorId,
    budgets: *const FoemanTokens,
    count: usize,
) -> FoemanStatus {
    change(world, |world| {
        let budgets = list(budgets, count, "budgets", |given| {
            Ok((read_tag(given.tag, "tag")?, given.count))
        })?;
        Ok(world.set_token_overrides(present_actor(world, target)?, budgets)?)
    })
}

/// Gives a target the world's budget back, for one tag or with null all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_clear_token_overrides(
    world: *mut FoemanWorld,
    target: FoemanActorId,
    tag: *const c_char,
) -> FoemanStatus {
    change(world, |world| {
        world.clear_token_overrides(present_actor(world, target)?, optional_tag(tag, "tag")?);
        Ok(())
    })
}

/// Clears a target's overrides and its held and cooling slots, for an actor that the game reuses.
#[unsafe(no_mangle)]
pub extern "C" fn foeman_world_wipe_tokens(
    world: *mut FoemanWorld,
    target: FoemanActorId,
) -> FoemanStatus {
    change(world, |world| {
        present_actor(world, target).map(|target| world.wipe_tokens(target))
    })
}

/// Claims all of `costs` from a target's pools, or gives FOEMAN_STATUS_REFUSED. `receipt` is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_claim_tokens(
    world: *mut FoemanWorld,
    holder: FoemanActorId,
    target: FoemanActorId,
    costs: *const FoemanTokens,
    count: usize,
    receipt: *mut FoemanReceipt,
) -> FoemanStatus {
    change(world, |world| {
        let costs = list(costs, count, "costs", |given| {
            Ok(TokenCost::new(read_tag(given.tag, "tag")?, given.count))
        })?;
        let bits = world
            .claim_tokens(
                present_actor(world, holder)?,
                present_actor(world, target)?,
                costs,
            )?
            .to_bits();
        put(receipt, FoemanReceipt { bits })
    })
}

/// Gives a claim back. `was_held` is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_release_tokens(
    world: *mut FoemanWorld,
    receipt: FoemanReceipt,
    was_held: *mut bool,
) -> FoemanStatus {
    change(world, |world| {
        put(
            was_held,
            Receipt::from_bits(receipt.bits).is_some_and(|receipt| world.release_tokens(receipt)),
        )
    })
}

/// Gives back all of a holder's claims. `released` is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_release_all_tokens(
    world: *mut FoemanWorld,
    holder: FoemanActorId,
    released: *mut usize,
) -> FoemanStatus {
    change(world, |world| {
        put(
            released,
            world.release_all_tokens(present_actor(world, holder)?),
        )
    })
}
