//! Starting, stopping and renewing an agent.

use super::*;
use foeman_bt::{Blackboard, Tree, TreeState};
use foeman_core::{EndReason, GameTime, Name, Rank, Rng};
use foeman_perception::PerceptionState;
use std::any::Any;
use std::sync::Arc;

/// A mind whose keys have their starting values. Those raise no events.
pub fn new(
    mut state: AgentState,
    archetype: Arc<Archetype>,
    tree: Option<&Arc<Tree<Game>>>,
) -> Mind {
    let tree = tree.map(|tree| TreeState::new(tree, Rng::new(state.rng.next_u64())));
    let mut mind = Mind {
        tree,
        state,
        archetype,
    };
    if let Some(tree) = &mut mind.tree {
        give_starting_keys(tree.blackboard_mut(), &mind.state, &mind.archetype, |_| {
            true
        });
        tree.blackboard_mut().drain_changes(|_, _| {});
    }
    mind
}

/// Brings its sets in line with its role and with the host's answers, between thinks.
pub fn catch_up(mind: &mut Mind, world: &WorldView<'_>, outbox: &mut Outbox) {
    act(mind, world, outbox, |tree, agent| {
        if agent.compiled_archetype().has_sets || agent.state().fighter.is_some() {
            agent.with_fighter(|fighter| fighter.catch_up());
        }
        if let (true, Some(tree)) = (follow_assignment(agent), tree) {
            wake_holders(agent.state(), tree, |lease| {
                matches!(lease, Lease::Listening)
            });
        }
    });
}

/// Aborts the tree, cancels its commands and frees all that it holds, for a death or a removal.
pub fn shut_down(mind: &mut Mind, has_died: bool, world: &WorldView<'_>, outbox: &mut Outbox) {
    if has_died {
        outbox.raise_death(world.now, mind.state.body.agent());
    }
    act(mind, world, outbox, |tree, agent| {
        stop_body(agent);
        tree.into_iter()
            .for_each(|tree| tree.stop(agent, world.now));
    });
    mind.state.status = AgentStatus::Dead;
    clear_senses(mind);
}

/// Returns it to how it spawned, whatever its status.
pub fn reset(
    mind: &mut Mind,
    spawn_tree: Option<&Arc<Tree<Game>>>,
    world: &WorldView<'_>,
    outbox: &mut Outbox,
) {
    mind.state.status = AgentStatus::Active;
    act(mind, world, outbox, |tree, agent| {
        if let Some(tree) = tree {
            tree.stop(agent, world.now);
            spawn_tree
                .into_iter()
                .for_each(|first| tree.swap(first, agent, world.now));
            tree.reset(agent, world.now);
            let archetype = agent.compiled_archetype();
            give_starting_keys(tree.blackboard_mut(), agent.state(), archetype, |_| true);
        }
        if agent.state().fighter.is_some() {
            agent.with_fighter(|fighter| fighter.reset());
        }
        agent.state().body.reset();
        agent.forget(None);
    });
    mind.tree = mind.tree.take().filter(|_| spawn_tree.is_some());
    clear_senses(mind);
    (mind.state.is_reassigned, mind.state.next_think) = (true, GameTime::ZERO);
}

/// Aborts its tree and starts another, or none. Keys with the same name and type keep their values.
pub fn swap_tree(
    mind: &mut Mind,
    new: Option<&Arc<Tree<Game>>>,
    world: &WorldView<'_>,
    outbox: &mut Outbox,
) {
    let old = mind.tree.as_ref().map(|tree| tree.blackboard().clone());
    act(mind, world, outbox, |tree, agent| match (tree, new) {
        (Some(tree), Some(new)) => tree.swap(new, agent, world.now),
        (Some(tree), None) => tree.stop(agent, world.now),
        (None, _) => {}
    });
    let kept = mind.tree.take();
    mind.tree = new.map(|new| {
        kept.unwrap_or_else(|| TreeState::new(new, Rng::new(mind.state.rng.next_u64())))
    });
    if let Some(tree) = &mut mind.tree {
        let is_new = |name: &Name| {
            old.as_ref()
                .is_none_or(|old| old.key(name.as_str()).is_none())
        };
        give_starting_keys(tree.blackboard_mut(), &mind.state, &mind.archetype, is_new);
        tree.set_tracing(mind.state.explains_itself());
    }
}

/// Moves to a new version of its archetype and its tree. A key that still has the old archetype's
/// starting value takes the new one's.
pub fn reload(
    mind: &mut Mind,
    archetype: Arc<Archetype>,
    new: Option<&Arc<Tree<Game>>>,
    world: &WorldView<'_>,
    outbox: &mut Outbox,
) {
    let old_archetype = std::mem::replace(&mut mind.archetype, archetype);
    let old = mind.tree.as_ref().map(|tree| tree.blackboard().clone());
    let (radius, height) = (mind.state.filter.radius(), mind.state.filter.height());
    mind.state.filter = mind.archetype.filter.clone().with_size(radius, height);
    mind.state.perception.wake();
    mind.state.is_reassigned |= mind.archetype.targeting.is_some();
    let is_same_tree = mind
        .tree
        .as_ref()
        .zip(new)
        .is_some_and(|(tree, new)| tree.tree().name() == new.name());
    if !is_same_tree {
        swap_tree(mind, new, world, outbox);
    }
    let is_awake = matches!(mind.state.status, AgentStatus::Active | AgentStatus::Paused);
    act(mind, world, outbox, |tree, agent| {
        if is_awake && (agent.compiled_archetype().has_sets || agent.state().fighter.is_some()) {
            agent.with_fighter(|fighter| fighter.rebind());
        }
        let Some((tree, new)) = tree.zip(new) else {
            return;
        };
        tree.reload(new, agent, world.now);
        let (archetype, state) = (agent.compiled_archetype(), &*agent.state());
        let is_untouched = |name: &Name| {
            let started_as = old_archetype
                .keys
                .iter()
                .chain(&state.spawn_keys)
                .rfind(|(key, _)| key == name);
            let had = old.as_ref().and_then(|old| old.get(name.as_str()));
            had.is_none_or(|had| started_as.map_or(!had.is_set(), |(_, value)| value == had))
        };
        give_starting_keys(tree.blackboard_mut(), state, archetype, is_untouched);
    });
}

/// While it is paused its abilities are interrupted and its move waits, as under a stagger.
pub fn set_paused(mind: &mut Mind, paused: bool, world: &WorldView<'_>, outbox: &mut Outbox) {
    match (mind.state.status, paused) {
        (AgentStatus::Active, true) => {
            mind.state.status = AgentStatus::Paused;
            mind.state.body.set_paused(true);
            revoke_tokens(mind, outbox);
            give_back_keys(mind, outbox);
            catch_up(mind, world, outbox);
        }
        (AgentStatus::Paused, false) => {
            mind.state.status = AgentStatus::Active;
            mind.state.body.set_paused(false);
        }
        _ => {}
    }
}

/// Whatever a coarser tier had put off is due at once in a finer one.
pub fn set_tier(mind: &mut Mind, choice: TierChoice) {
    let before = *mind.detail();
    mind.state.tier = choice;
    let now = *mind.detail();
    if now.think_interval < before.think_interval {
        mind.state.next_think = GameTime::ZERO;
        mind.state.body.review_soon();
    }
    if now.sight_interval < before.sight_interval {
        mind.state.perception.wake();
    }
}

/// The branches that held them fail when it next thinks.
fn revoke_tokens(mind: &mut Mind, outbox: &mut Outbox) {
    let id = mind.state.body.agent();
    for (run, lease) in &mut mind.state.leases {
        if let Lease::Tokens { granted } = lease {
            *granted = Some(false);
            outbox.combat.release_hold(id, run.to_bits().into());
            mind.tree.as_mut().map(|tree| tree.wake(*run));
        }
    }
}

pub fn give_back_keys(mind: &mut Mind, outbox: &mut Outbox) {
    let id = mind.state.body.agent();
    let Some(tree) = &mut mind.tree else { return };
    tree.blackboard_mut().give_back_keys(id);
    if tree.blackboard().has_group_writes() {
        outbox.orders.push((id, Order::ShareKeys));
    }
}

pub fn forget(
    mind: &mut Mind,
    source: Option<foeman_core::ActorId>,
    world: &WorldView<'_>,
    outbox: &mut Outbox,
) {
    act(mind, world, outbox, |_, agent| agent.forget(source));
    wake_listeners(mind);
}

pub fn set_traced(mind: &mut Mind, traced: bool) {
    mind.state.is_traced = traced;
    set_recorded(mind, mind.state.is_recorded);
}

pub fn set_recorded(mind: &mut Mind, recorded: bool) {
    mind.state.is_recorded = recorded;
    if let Some(tree) = &mut mind.tree {
        tree.set_tracing(mind.state.explains_itself());
    }
}

#[cold]
pub(super) fn fail(
    mind: &mut Mind,
    panic: &(dyn Any + Send),
    world: &WorldView<'_>,
    outbox: &mut Outbox,
) {
    let text = panic
        .downcast_ref::<String>()
        .map(String::as_str)
        .or(panic.downcast_ref::<&str>().copied());
    let cause = text.unwrap_or("a panic").to_owned();
    outbox.raise(
        world.now,
        mind.state.body.agent(),
        EventKind::of_panic(cause),
    );
    // Neither call runs the game's code, so this cannot panic again.
    drop(lend(mind, world, outbox, |tree, agent| {
        stop_body(agent);
        tree.into_iter().for_each(|tree| tree.abandon(agent));
    }));
    mind.state.status = AgentStatus::Failed;
    give_back_keys(mind, outbox);
    outbox
        .orders
        .push((mind.state.body.agent(), Order::LeaveTargeting));
    clear_senses(mind);
}

fn clear_senses(mind: &mut Mind) {
    mind.state.cut_off = None;
    mind.state.perception = PerceptionState::default();
    mind.state.inbox.clear();
    mind.state.drop_percepts(mind.state.percepts.len());
}

pub(super) fn stop_body(agent: &mut Agent<'_>) {
    if agent.state().fighter.is_some() {
        agent.with_fighter(|fighter| fighter.shut_down());
    }
    agent.state().body.stop_all(EndReason::Interrupted);
    while agent.state().body.take_notice(Rank::Tree).is_some() {}
}

/// A tree that lacks one of the keys, or has it with another type, goes without.
fn give_starting_keys(
    board: &mut Blackboard,
    state: &AgentState,
    archetype: &Archetype,
    chosen: impl Fn(&Name) -> bool,
) {
    let is_placed = |name: &Name| state.spawn_keys.iter().any(|(placed, _)| placed == name);
    let inherited = archetype.keys.iter().filter(|(name, _)| !is_placed(name));
    for (name, value) in inherited
        .chain(&state.spawn_keys)
        .filter(|(name, _)| chosen(name))
    {
        let _ = board.set(name.as_str(), value.clone());
    }
}
