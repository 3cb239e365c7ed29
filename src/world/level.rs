//! The ground, the walls, and what changes on them.

use super::{Call, World};
use crate::error::require;
use crate::{Error, Level, Result};
use foeman_core::math::is_sane;
use foeman_core::{Name, Vec3};
use foeman_space::{Collision, LevelError, Navigation, Obstacle, ObstacleId, Spot, Spots};

impl World {
    /// The built-in level, with this world's obstacles and doors.
    pub fn level(&self) -> Option<&Level> {
        self.shared.space.level.as_ref()
    }

    /// The ground that agents use, to be asked in metres with Y up.
    pub fn navigation(&self) -> Option<&dyn Navigation> {
        self.shared.space.navigation()
    }

    /// The walls that agents use, to be asked in metres with Y up.
    pub fn collision(&self) -> Option<&dyn Collision> {
        self.shared.space.collision()
    }

    /// Adds something to the built-in level that blocks rays, and may close areas or links.
    pub fn add_obstacle(&mut self, obstacle: Obstacle) -> Result<ObstacleId> {
        self.log_call(|| Call::AddObstacle(obstacle.clone()));
        let obstacle = self.frame.obstacle_from_host(obstacle);
        self.change_level(|level| level.add_obstacle(obstacle))
    }

    /// Moves an obstacle's centre.
    pub fn move_obstacle(&mut self, id: ObstacleId, centre: impl Into<Vec3>) -> Result {
        let centre = centre.into();
        self.log_call(|| Call::MoveObstacle(id, centre));
        let centre = self.frame.point_from_host(centre);
        self.change_level(|level| level.move_obstacle(id, centre))
    }

    /// Removes an obstacle, and opens what only it closed.
    pub fn remove_obstacle(&mut self, id: ObstacleId) -> Result {
        self.log_call(|| Call::RemoveObstacle(id));
        self.change_level(|level| level.remove_obstacle(id).map(drop))
    }

    /// Closes or opens an area, a named link or a kind of link. Moves are planned again.
    pub fn set_closed(&mut self, name: impl Into<Name>, closed: bool) -> Result {
        let name = name.into();
        self.log_call(|| Call::SetClosed(name.clone(), closed));
        self.change_level(|level| level.set_closed(name, closed))
    }

    /// Has every move planned again. A host with its own navigation calls it when a door closes.
    pub fn replan_moves(&mut self) {
        self.log_call(Call::ReplanMoves);
        self.replan_all();
    }

    /// Replaces the level's tagged spots, such as cover, which queries can draw on.
    pub fn set_spots(&mut self, mut spots: Vec<Spot>) -> Result {
        self.log_call(|| Call::SetSpots(spots.clone()));
        for spot in &mut spots {
            spot.position = self.frame.point_from_host(spot.position);
            spot.facing = spot
                .facing
                .map(|facing| self.frame.direction_from_host(facing));
            require(
                is_sane(spot.position) && spot.facing.is_none_or(Vec3::is_finite),
                "a spot",
            )?;
        }
        (self.shared.spots, self.state.has_own_spots) = (Spots::from(spots), true);
        Ok(())
    }

    fn change_level<T>(
        &mut self,
        change: impl FnOnce(&mut Level) -> Result<T, LevelError>,
    ) -> Result<T> {
        let level = self.shared.space.level.as_mut().ok_or(Error::NoLevel)?;
        let was_closed = level.closed().to_vec();
        let result = change(level)?;
        if level.closed() != was_closed {
            self.replan_all();
        }
        Ok(result)
    }

    fn replan_all(&mut self) {
        for id in self.minds.ids() {
            self.minds.change(id, |mind| mind.state.body.replan());
        }
    }
}
