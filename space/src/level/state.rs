//! What one world has changed in its level.

use super::{Level, Obstacle, ObstacleId};
use crate::bounds::Bounds;
use crate::bvh::Bvh;
use crate::collide::Solid;
use crate::error::refuse;
use crate::{LevelError, RayFilter};
use foeman_core::load::nearest;
use foeman_core::{ActorId, Name};
use foeman_store::stored_struct;
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::sync::{Arc, OnceLock};

/// One world's obstacles, and what it has closed: all of a [`Level`] that a saved game needs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LevelState {
    /// By rising id.
    obstacles: Vec<(ObstacleId, Obstacle)>,
    last_id: u64,
    /// Closed by name, and not by an obstacle.
    closed: Vec<Name>,
}

stored_struct!(LevelState as LevelState { obstacles, last_id, closed });

/// The state, and what follows from it.
#[derive(Clone, Default)]
pub struct Changes {
    pub state: LevelState,
    /// One for each obstacle.
    solids: Vec<(Solid, Bounds)>,
    /// Built by the first ray after a change, if there are many obstacles.
    tree: OnceLock<Bvh>,
    /// Everything that is closed, for whatever reason.
    pub closed: Vec<Name>,
}

/// With no more obstacles than this, trying each is quicker than a tree.
const FEW: usize = 32;

impl Changes {
    /// Checks all that can be checked without the level.
    pub fn from_state(state: LevelState) -> Result<Self, LevelError> {
        let ids = state.obstacles.iter().map(|(id, _)| id.0);
        if !ids.clone().is_sorted_by(|a, b| a < b) || ids.max() > Some(state.last_id) {
            refuse!("the saved obstacles' ids are out of order");
        }
        let solids = state.obstacles.iter().map(|(_, obstacle)| solid(obstacle));
        let mut changes = Self {
            solids: solids.collect::<Result<_, _>>()?,
            state,
            ..Self::default()
        };
        changes.list_closed();
        Ok(changes)
    }

    pub fn has_obstacles(&self) -> bool {
        !self.solids.is_empty()
    }

    /// Whether `test` holds for any obstacle near `bounds` that is not filtered out.
    pub fn any_obstacle(
        &self,
        bounds: Bounds,
        filter: &RayFilter,
        also_ignore: [Option<ActorId>; 2],
        test: impl Fn(&Solid) -> bool,
    ) -> bool {
        let counts = |index: usize| {
            let Obstacle { layers, owner, .. } = self.state.obstacles[index].1;
            let is_ignored =
                |actor| filter.ignore.contains(&actor) || also_ignore.contains(&Some(actor));
            layers.intersects(filter.layers)
                && !owner.is_some_and(is_ignored)
                && test(&self.solids[index].0)
        };
        if self.solids.len() <= FEW {
            let touches =
                |other: Bounds| (other.min.cmple(bounds.max) & other.max.cmpge(bounds.min)).all();
            return (0..self.solids.len())
                .any(|index| touches(self.solids[index].1) && counts(index));
        }
        let build = || Bvh::of_boxes(&self.solids.iter().map(|solid| solid.1).collect::<Vec<_>>());
        self.tree
            .get_or_init(build)
            .any_touching(bounds, |leaf| counts(leaf as usize))
    }

    fn list_closed(&mut self) {
        let by_obstacles = self
            .state
            .obstacles
            .iter()
            .flat_map(|(_, obstacle)| &obstacle.closes);
        self.closed.clear();
        self.closed
            .extend(by_obstacles.chain(&self.state.closed).cloned());
        self.closed.sort_unstable();
        self.closed.dedup();
    }
}

impl Level {
    /// Adds an obstacle.
    pub fn add_obstacle(&mut self, obstacle: Obstacle) -> Result<ObstacleId, LevelError> {
        let solid = self.check_obstacle(&obstacle)?;
        let changes = self.edit_obstacles();
        changes.state.last_id = changes.state.last_id.saturating_add(1);
        let (id, closes) = (
            ObstacleId(changes.state.last_id),
            !obstacle.closes.is_empty(),
        );
        changes.state.obstacles.push((id, obstacle));
        changes.solids.push(solid);
        if closes {
            changes.list_closed();
        }
        Ok(id)
    }

    /// Moves an obstacle's centre.
    pub fn move_obstacle(&mut self, id: ObstacleId, centre: Vec3) -> Result<(), LevelError> {
        let old = self.changes.state.obstacles[self.find_obstacle(id)?]
            .1
            .clone();
        self.replace_obstacle(id, Obstacle { centre, ..old })
    }

    /// Changes anything about an obstacle, such as the yaw of a swinging door.
    pub fn replace_obstacle(
        &mut self,
        id: ObstacleId,
        obstacle: Obstacle,
    ) -> Result<(), LevelError> {
        let (index, solid) = (self.find_obstacle(id)?, self.check_obstacle(&obstacle)?);
        let changes = self.edit_obstacles();
        changes.solids[index] = solid;
        let old = std::mem::replace(&mut changes.state.obstacles[index].1, obstacle);
        if old.closes != changes.state.obstacles[index].1.closes {
            changes.list_closed();
        }
        Ok(())
    }

    /// Removes an obstacle, and opens what only it closed.
    pub fn remove_obstacle(&mut self, id: ObstacleId) -> Result<Obstacle, LevelError> {
        let index = self.find_obstacle(id)?;
        let changes = self.edit_obstacles();
        changes.solids.remove(index);
        let (_, obstacle) = changes.state.obstacles.remove(index);
        if !obstacle.closes.is_empty() {
            changes.list_closed();
        }
        Ok(obstacle)
    }

    /// The obstacles, oldest first.
    pub fn obstacles(&self) -> impl Iterator<Item = (ObstacleId, &Obstacle)> {
        self.changes
            .state
            .obstacles
            .iter()
            .map(|(id, obstacle)| (*id, obstacle))
    }

    /// Closes or opens an area, a named link or a kind of link. What an obstacle closes stays
    /// closed until the obstacle goes.
    pub fn set_closed(&mut self, name: impl Into<Name>, closed: bool) -> Result<(), LevelError> {
        let name = name.into();
        self.check_closable(&name)?;
        let changes = Arc::make_mut(&mut self.changes);
        changes.state.closed.retain(|other| *other != name);
        changes.state.closed.extend(closed.then_some(name));
        changes.list_closed();
        Ok(())
    }

    /// Every area and link that is closed, sorted. A path found before this changed may be stale.
    pub fn closed(&self) -> &[Name] {
        &self.changes.closed
    }

    /// What to save with a game.
    pub fn state(&self) -> &LevelState {
        &self.changes.state
    }

    /// Puts back a saved state. If it does not fit this level, nothing changes.
    pub fn restore(&mut self, state: LevelState) -> Result<(), LevelError> {
        let changes = Changes::from_state(state)?;
        changes
            .closed
            .iter()
            .try_for_each(|name| self.check_closable(name))?;
        self.changes = Arc::new(changes);
        Ok(())
    }

    fn edit_obstacles(&mut self) -> &mut Changes {
        let changes = Arc::make_mut(&mut self.changes);
        changes.tree.take();
        changes
    }

    fn find_obstacle(&self, id: ObstacleId) -> Result<usize, LevelError> {
        let found = self
            .changes
            .state
            .obstacles
            .binary_search_by_key(&id, |(id, _)| *id);
        found.map_err(|_| LevelError::new(format_args!("{id} is not in the level")))
    }

    fn check_obstacle(&self, obstacle: &Obstacle) -> Result<(Solid, Bounds), LevelError> {
        obstacle
            .closes
            .iter()
            .try_for_each(|name| self.check_closable(name))?;
        solid(obstacle)
    }

    fn check_closable(&self, name: &Name) -> Result<(), LevelError> {
        if !self.fixed.closable.contains(name) {
            let near = nearest(name.as_str(), &self.fixed.closable);
            let advice = near
                .map(|near| format!("; did you mean `{near}`?"))
                .unwrap_or_default();
            refuse!("the level has no area or link called `{name}`{advice}");
        }
        Ok(())
    }
}

fn solid(obstacle: &Obstacle) -> Result<(Solid, Bounds), LevelError> {
    let Obstacle { shape, centre, .. } = obstacle;
    let Some(solid) = Solid::new(shape, *centre) else {
        refuse!(
            "an obstacle cannot be {shape:?} at {centre}: a number is negative, too large or not finite"
        );
    };
    Ok((solid, solid.bounds()))
}
