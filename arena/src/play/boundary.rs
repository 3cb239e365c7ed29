//! Talking to the world in a host's frame. The arena itself works in metres with Y up.

use super::Arena;
use foeman::nodes::engine::map_points;
use foeman::space::{MoveStatus, Steering};
use foeman::{Actor, ActorId, Noise, Stamp, Stimulus, Value, Vec3};

impl Arena {
    pub(super) fn actor_to_host(&self, actor: Actor) -> Actor {
        let frame = self.world.frame();
        actor.converted(
            |direction| frame.direction_to_host(direction),
            frame.length_from_host(1.0),
        )
    }

    pub(super) fn value_to_host(&self, value: &Value) -> Value {
        map_points(value, |point| self.world.frame().point_to_host(point))
    }

    pub(super) fn report_pose(&mut self, who: usize, velocity: Vec3) {
        let (frame, simulated) = (self.world.frame(), &self.bodies[who]);
        let (id, position, facing) = (
            simulated.id,
            frame.point_to_host(simulated.position()),
            frame.direction_to_host(simulated.facing),
        );
        self.report(|world| world.set_pose(id, position, facing, frame.point_to_host(velocity)));
    }

    pub(super) fn report_size(&mut self, id: ActorId, radius: f32, height: f32) {
        let frame = self.world.frame();
        self.report(|world| {
            world.set_size(
                id,
                frame.length_to_host(radius),
                frame.length_to_host(height),
            )
        });
    }

    pub(super) fn report_noise(&mut self, mut noise: Noise) {
        noise.position = self.world.frame().point_to_host(noise.position);
        self.report(|world| world.noise(noise));
    }

    pub(super) fn stimulate(&mut self, id: ActorId, mut stimulus: Stimulus) -> foeman::Result {
        let frame = self.world.frame();
        stimulus.origin = stimulus.origin.map(|origin| frame.point_to_host(origin));
        stimulus.direction = stimulus
            .direction
            .map(|direction| frame.direction_to_host(direction));
        self.world.stimulate(id, stimulus)
    }

    pub(super) fn announce(&mut self, centre: Vec3, radius: f32, stimulus: Stimulus) {
        let frame = self.world.frame();
        self.report(|world| {
            world.telegraph(
                frame.point_to_host(centre),
                frame.length_to_host(radius),
                stimulus,
            )
        });
    }

    pub(super) fn stamp(&mut self, mut stamp: Stamp) -> foeman::Result {
        let frame = self.world.frame();
        (stamp.centre, stamp.radius) = (
            frame.point_to_host(stamp.centre),
            frame.length_to_host(stamp.radius),
        );
        self.world.stamp_influence(stamp)
    }

    pub(super) fn steering(&self, id: ActorId) -> Steering {
        let (frame, mut steering) = (
            self.world.frame(),
            self.world.steering(id).unwrap_or_default(),
        );
        steering.velocity = frame.point_from_host(steering.velocity);
        steering.facing = steering
            .facing
            .map(|facing| frame.direction_from_host(facing));
        if let MoveStatus::AtLink { from, to, .. } = &mut steering.status {
            (*from, *to) = (frame.point_from_host(*from), frame.point_from_host(*to));
        }
        steering
    }
}
