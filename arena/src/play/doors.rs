//! Doors, which follow the level's areas: closed they block sight, and open they have a tag.

use super::{Arena, PlayError};
use crate::scene::DoorDef;
use foeman::Vec3;
use foeman::base::load::{Diagnostic, Diagnostics};
use foeman::space::{Obstacle, ObstacleId, Shape};

const OPEN: &str = "door.open";

pub(super) struct Door {
    who: usize,
    half_size: Vec3,
    /// It is there while the door is closed.
    leaf: Option<ObstacleId>,
}

impl Arena {
    pub(super) fn hang_door(&mut self, who: usize, def: &DoorDef) -> Result<(), PlayError> {
        let thing = &self.bodies[who];
        let (id, name, span) = (
            thing.id,
            thing.name().clone(),
            thing.spec.def.name.span().clone(),
        );
        self.doors.push(Door {
            who,
            half_size: def.half_size,
            leaf: None,
        });
        self.world.add_tag(id, OPEN)?;
        let hung = self
            .world
            .set_closed(name, !def.open)
            .and_then(|()| self.swing_doors());
        hung.map_err(|error| Diagnostics::from(Diagnostic::error(&span, error.to_string())).into())
    }

    pub(super) fn swing_doors(&mut self) -> foeman::Result {
        for door in &mut self.doors {
            let thing = &self.bodies[door.who];
            let is_there = self.world.actor(thing.id).is_ok();
            let is_closed = self
                .world
                .level()
                .is_some_and(|level| level.closed().contains(thing.name()));
            match (door.leaf, is_closed && is_there) {
                (None, true) => {
                    let shape = Shape::Box {
                        half_size: door.half_size,
                        yaw: 0.0,
                    };
                    let mut leaf =
                        Obstacle::new(shape, thing.position() + Vec3::Y * door.half_size.y);
                    leaf.carves = false;
                    door.leaf = Some(
                        self.world
                            .add_obstacle(self.world.frame().obstacle_to_host(leaf))?,
                    );
                    self.world.remove_tag(thing.id, OPEN)?;
                }
                (Some(leaf), false) => {
                    door.leaf = None;
                    self.world.remove_obstacle(leaf)?;
                    if is_there {
                        self.world.add_tag(thing.id, OPEN)?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }
}
