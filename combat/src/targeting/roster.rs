use foeman_core::{ActorId, Attitude, Tag, Team};
use foeman_store::stored_struct;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// A target and its place in the order of registration, which breaks every tie.
pub(super) type Ranked = (u64, ActorId);

/// One target and those who fight it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Pool {
    pub target: ActorId,
    pub order: u64,
    pub team: Team,
    /// Each member knows its own place here.
    pub combatants: Vec<ActorId>,
    /// How many of them hold each role.
    pub holders: Vec<(Tag, u32)>,
    /// Whether its roles are to be evaluated in the next tick.
    pub is_unsettled: bool,
}

stored_struct!(Pool as TargetPool { target, order, team, combatants, holders, is_unsettled });

impl Pool {
    fn load(&self) -> (usize, Ranked) {
        (self.combatants.len(), (self.order, self.target))
    }
}

/// The targets of one team, so that a selector never walks through its own side.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Side {
    pub team: Team,
    /// Sorted.
    pub by_order: Vec<Ranked>,
    pub by_load: BTreeSet<(usize, Ranked)>,
}

stored_struct!(Side as Side { team, by_order, by_load });

/// The registered targets.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Roster {
    /// By [`ActorId::index`].
    pools: Vec<Option<Box<Pool>>>,
    /// Sorted.
    by_order: Vec<Ranked>,
    /// Sorted by team, and none is empty.
    sides: Vec<Side>,
    registrations: u64,
}

stored_struct!(Roster as Roster { pools, by_order, sides, registrations });

impl Roster {
    pub fn get(&self, target: ActorId) -> Option<&Pool> {
        self.in_slot_of(target).filter(|pool| pool.target == target)
    }

    pub fn get_mut(&mut self, target: ActorId) -> Option<&mut Pool> {
        let pool = self.pools.get_mut(target.index())?.as_deref_mut();
        pool.filter(|pool| pool.target == target)
    }

    /// The pool of this actor, or of an earlier one with the same index.
    pub(super) fn in_slot_of(&self, actor: ActorId) -> Option<&Pool> {
        self.pools.get(actor.index())?.as_deref()
    }

    pub(super) fn in_order(&self) -> &[Ranked] {
        &self.by_order
    }

    /// The sides that a member of `team` may fight.
    pub(super) fn opposing(&self, team: Team) -> impl Iterator<Item = &Side> + Clone {
        let sides = self.sides.iter();
        sides.filter(move |side| team.attitude(side.team) != Attitude::Friendly)
    }

    pub(super) fn add(&mut self, target: ActorId, team: Team) {
        self.registrations = self.registrations.saturating_add(1);
        let pool = Pool {
            target,
            order: self.registrations,
            team,
            combatants: Vec::new(),
            holders: Vec::new(),
            is_unsettled: false,
        };
        self.by_order.push((pool.order, target));
        self.join_side(team, pool.load());
        if self.pools.len() <= target.index() {
            self.pools.resize(target.index() + 1, None);
        }
        self.pools[target.index()] = Some(Box::new(pool));
    }

    pub(super) fn remove(&mut self, target: ActorId) -> Option<Box<Pool>> {
        let slot = self.pools.get_mut(target.index())?;
        let pool = slot.take_if(|pool| pool.target == target)?;
        remove_sorted(&mut self.by_order, (pool.order, target));
        self.leave_side(pool.team, pool.load());
        Some(pool)
    }

    /// Says whether that moved a target to another side.
    pub(super) fn set_team(&mut self, target: ActorId, team: Team) -> bool {
        let Some(pool) = self.get_mut(target).filter(|pool| pool.team != team) else {
            return false;
        };
        let (old, load) = (std::mem::replace(&mut pool.team, team), pool.load());
        self.leave_side(old, load);
        self.join_side(team, load);
        true
    }

    /// Changes a target's list of combatants, and keeps the index by load true.
    pub(super) fn edit_combatants<T>(
        &mut self,
        target: ActorId,
        edit: impl FnOnce(&mut Vec<ActorId>) -> T,
    ) -> Option<T> {
        let pool = self.get_mut(target)?;
        let before = pool.load();
        let answer = edit(&mut pool.combatants);
        let (team, after) = (pool.team, pool.load());
        let side = self.sides.iter_mut().find(|side| side.team == team)?;
        side.by_load.remove(&before);
        side.by_load.insert(after);
        Some(answer)
    }

    fn join_side(&mut self, team: Team, load: (usize, Ranked)) {
        let found = self.sides.binary_search_by_key(&team, |side| side.team);
        let index = found.unwrap_or_else(|place| {
            let side = Side {
                team,
                by_order: Vec::new(),
                by_load: BTreeSet::new(),
            };
            self.sides.insert(place, side);
            place
        });
        let side = &mut self.sides[index];
        let place = side.by_order.partition_point(|other| *other < load.1);
        side.by_order.insert(place, load.1);
        side.by_load.insert(load);
    }

    fn leave_side(&mut self, team: Team, load: (usize, Ranked)) {
        if let Some(side) = self.sides.iter_mut().find(|side| side.team == team) {
            remove_sorted(&mut side.by_order, load.1);
            side.by_load.remove(&load);
        }
        self.sides.retain(|side| !side.by_order.is_empty());
    }
}

fn remove_sorted(list: &mut Vec<Ranked>, entry: Ranked) {
    if let Ok(index) = list.binary_search(&entry) {
        list.remove(index);
    }
}
