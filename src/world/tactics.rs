//! Squads, barks, places and influence maps, as a game reads and drives them.

use super::{Call, World};
use crate::error::require;
use crate::{Error, Result, Squad, Stamp};
use foeman_core::{ActorId, EndReason, Name, Seconds, Tag, Vec3};
use foeman_nodes::engine::LayerDef;
use foeman_space::{Cover, footprint};

/// What one actor holds and says now, in the host's frame.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TacticsView {
    /// Its job in its squad.
    pub job: Option<Tag>,
    /// The line that it is saying.
    pub line: Option<Name>,
    /// The anchor of its slot, and where the slot is.
    pub slot: Option<(ActorId, Vec3)>,
    /// The cover that it has reserved.
    pub cover: Option<Cover>,
    /// The thing whose seat it has reserved, and the seat's index.
    pub seat: Option<(ActorId, u32)>,
}

impl World {
    /// The squad that an agent is a living member of.
    pub fn squad_of(&self, id: ActorId) -> Option<&Squad> {
        self.shared.services.squads.of(id)
    }

    /// An actor's job, line, slot, cover and seat.
    pub fn tactics(&self, id: ActorId) -> Result<TacticsView> {
        self.actor(id)?;
        let (services, to_host) = (&self.shared.services, |point| {
            self.frame.point_to_host(point)
        });
        Ok(TacticsView {
            job: self
                .squad_of(id)
                .and_then(|squad| squad.job_of(id).cloned()),
            line: services.barks.line_of(id).cloned(),
            slot: services
                .slots
                .of(id)
                .map(|held| (held.anchor, to_host(held.point))),
            cover: services
                .covers
                .of(id)
                .map(|held| held.cover.clone().with_points(to_host)),
            seat: services.seats.of(id).map(|seat| (seat.thing, seat.index)),
        })
    }

    /// Who holds slots of a group's token pool, or without a group of the world's, and how many each.
    pub fn shared_token_holders(
        &self,
        group: Option<Name>,
        tag: impl Into<Tag>,
    ) -> Vec<(ActorId, u32)> {
        self.shared
            .services
            .shared_tokens
            .holders(&(group, tag.into()))
            .collect()
    }

    /// Has a living actor, a player too, ask to say a line as the `bark` node does. It is decided in the next tick.
    pub fn bark(
        &mut self,
        id: ActorId,
        line: impl Into<Name>,
        priority: i32,
        expires: Seconds,
    ) -> Result {
        let line = line.into();
        self.log_call(|| Call::Bark(id, line.clone(), priority, expires));
        if !self.actor(id)?.is_alive() {
            return Err(Error::NotActive(id));
        }
        if let Some(known) = self.assets().library().tactics().barks.refuses(&line) {
            return Err(Error::unknown("line", &line, known));
        }
        let expires = self.now().deadline(expires);
        self.shared
            .services
            .barks
            .request(id, line, priority, expires);
        Ok(())
    }

    /// Reports that an actor's line has ended sooner than the settings say, and says whether it was speaking.
    pub fn end_bark(&mut self, id: ActorId) -> bool {
        self.log_call(|| Call::EndBark(id));
        self.with_services(|services, cx| services.barks.finish(id, EndReason::Completed, cx))
    }

    /// Stamps a layer of the influence maps.
    pub fn stamp_influence(&mut self, mut stamp: Stamp) -> Result {
        self.log_call(|| Call::StampInfluence(stamp.clone()));
        stamp.centre = self.frame.point_from_host(stamp.centre);
        stamp.radius = self.frame.length_from_host(stamp.radius);
        stamp.speed = stamp.speed.map(|speed| self.frame.length_from_host(speed));
        let layer = self.layer(&stamp.layer)?.clone();
        require(
            stamp.is_sound(layer.cell_size.get()),
            "the stamp's centre, radius, amount or speed",
        )?;
        let (shared, circle) = (&mut self.shared, (stamp.centre, stamp.radius));
        let ground = footprint(
            shared.space.navigation(),
            circle,
            layer.cell_size.get(),
            &mut self.scratch.sound,
        );
        shared
            .services
            .influence
            .stamp(&stamp, &layer, &ground, shared.now);
        Ok(())
    }

    /// Empties a layer of the influence maps.
    pub fn clear_influence(&mut self, layer: impl Into<Name>) -> Result {
        let layer = layer.into();
        self.log_call(|| Call::ClearInfluence(layer.clone()));
        self.layer(&layer)?;
        self.shared.services.influence.clear(&layer);
        Ok(())
    }

    /// The value of a layer of the influence maps at a point on the ground.
    pub fn influence(&self, layer: impl Into<Name>, point: impl Into<Vec3>) -> Result<f32> {
        let (layer, point) = (layer.into(), self.frame.point_from_host(point.into()));
        self.layer(&layer)?;
        require(foeman_core::math::is_sane(point), "the point")?;
        Ok(self
            .shared
            .services
            .influence
            .value(&layer, point, self.now()))
    }

    fn layer(&self, name: &Name) -> Result<&LayerDef> {
        let layers = &self.assets().library().tactics().layers;
        layers
            .get(name.as_str())
            .ok_or_else(|| Error::unknown("influence layer", name, layers.names()))
    }
}
