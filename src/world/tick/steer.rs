use super::sharing;
use crate::world::mind::{self, WorldView};
use crate::world::minds::{SHARD_SIZE, Shard, Slots, address};
use crate::{Frame, World};
use foeman_core::{ActorId, GameTime, Seconds, Vec3};
use foeman_space::{Crowd, LinkVisit, Scratch, Steered, SteeringScene};
use std::mem::discriminant;

/// Laying out the crowd pays with so many actors, of whom one in so many looks for neighbours.
const WORTH_A_CROWD: (usize, usize) = (48, 24);

#[derive(Default)]
pub(super) struct SteerScratch {
    crowd: Crowd,
    /// Copies of what steering reads of other shards, while the shards are lent out.
    yielding: Vec<Slots>,
    resting: Vec<(ActorId, Vec3)>,
    link_visits: Vec<LinkVisit>,
}

/// What is the same for every agent in one steering phase.
struct Pass<'a> {
    world: WorldView<'a>,
    dt: Seconds,
    frame: Frame,
}

impl World {
    pub(super) fn steer(&mut self) {
        if !self.state.steers {
            return;
        }
        let (world, dt) = (self.shared.view(&()), self.state.last_dt);
        let SteerScratch { crowd, yielding, resting, .. } = &mut self.scratch.steering;
        yielding.clear();
        resting.clear();
        let (mut due, mut avoiding) = (0, 0);
        for shard in &mut self.minds.shards {
            let slots = shard.due_for_steering(world.now + dt);
            (due, avoiding) = (due + slots.len(), avoiding + slots.and(shard.yielding).len());
            yielding.push(shard.yielding);
        }
        if due > 0 {
            self.minds.shards.iter().for_each(|shard| resting.extend(shard.resting_at()));
            let yields = |id| yielding.get(address(id).0).is_some_and(|slots| slots.has(address(id).1));
            let actors = world.actors.len();
            let has_crowd = actors >= WORTH_A_CROWD.0 && avoiding * WORTH_A_CROWD.1 >= actors;
            if has_crowd {
                crowd.gather(world.actors, yields);
            }

            let (pass, largest) = (Pass { world, dt, frame: self.frame }, self.state.largest_radius);
            let (usable, batch) = sharing(&self.minds, self.scratch.threads.len());
            let minds = &mut self.minds;
            let [velocities, facings] =
                [&mut minds.velocities, &mut minds.facings].map(|all| all.as_chunks_mut().0.chunks_mut(batch));
            let jobs = minds.shards.chunks_mut(batch).zip(velocities.zip(facings));
            let threads = &mut self.scratch.threads[..usable];
            self.workers.for_each_with(threads, jobs, |scratch, (shards, (velocities, facings))| {
                let open = SteeringScene::new(world.actors, dt, &yields).with_largest_radius(largest);
                let open = if has_crowd { open.with_crowd(crowd) } else { open }.managed(resting);
                for (shard, (velocities, facings)) in shards.iter_mut().zip(velocities.iter_mut().zip(facings)) {
                    shard.steer(&pass, &open, &mut scratch.space, [velocities, facings]);
                }
            });
        }
        self.pass_on_requests();
    }

    /// Delivers what steered bodies have asked of each other and of the links.
    fn pass_on_requests(&mut self) {
        let (visits, shards) = (&mut self.scratch.steering.link_visits, &mut self.minds.shards);
        for index in 0..shards.len() {
            self.outbox.events.append(&mut shards[index].outbox.events);
            visits.append(&mut shards[index].output.link_visits);
            // Only bodies that yield are nudged, and those are agents.
            while let Some(nudge) = shards[index].output.nudges.pop() {
                let (shard, slot) = address(nudge.target());
                let shard = &mut shards[shard];
                shard.walkers[slot].state.nudge(nudge);
                shard.steer_due[slot] = shard.walkers[slot].wake();
                shard.steered.set(slot, true);
            }
        }
        let dt = self.state.last_dt.as_f32();
        self.state.link_queues.take_turns(visits, dt, |id, turn, has_moved| {
            let (shard, slot) = address(id);
            shards[shard].walkers[slot].state.take_turn(turn, has_moved);
        });
    }
}

impl Shard {
    /// Those whose steering does not hold until `time`.
    fn due_for_steering(&self, time: GameTime) -> Slots {
        match self.steered.is_empty() {
            true => self.steered,
            false => self.steered.and(Slots::due(&self.steer_due, time)),
        }
    }

    fn resting_at(&self) -> impl Iterator<Item = (ActorId, Vec3)> {
        self.resting.filter_map(|slot| {
            let id = self.minds[slot].as_ref()?.body().agent();
            Some((id, self.walkers[slot].state.rest_goal()?))
        })
    }

    fn steer(
        &mut self,
        Pass { world, dt, frame }: &Pass<'_>,
        open: &SteeringScene<'_>,
        scratch: &mut Scratch,
        [velocities, facings]: [&mut [Vec3; SHARD_SIZE]; 2],
    ) {
        for slot in self.due_for_steering(world.now + *dt) {
            let (Some(mind), walker) = (&mut self.minds[slot], &mut self.walkers[slot]) else {
                continue;
            };
            let mut scene = open.with_quality(mind.detail().avoidance);
            if let Some(navigation) = world.navigation {
                scene = scene.with_navigation(navigation, &mind.state.filter);
            }
            if let Some((since, _)) = walker.coasting {
                walker.state.catch_up(world.now.since(since + *dt).as_f32());
            }
            let (body, mut steered) = (&mut mind.state.body, Steered::default());
            walker.state.steer_into(body, &mind.archetype.movement, &scene, scratch, &mut steered);
            let (output, is_active) = (&steered.steering, walker.state.is_active(body));
            let holds = is_active && steered.holds_for >= 2.0 * dt.as_f32();
            walker.coasting = holds.then(|| (world.now, world.now + Seconds::new(steered.holds_for.into())));
            self.steer_due[slot] = walker.steer_due();
            self.steered.set(slot, is_active);
            self.resting.set(slot, walker.state.rest_goal().is_some());
            if let Some(nudge) = &output.nudge {
                self.output.nudges.push(*nudge);
            }
            if let Some(visit) = &steered.link {
                self.output.link_visits.push(*visit);
            }
            if discriminant(&output.status) != discriminant(&walker.status) {
                mind::steering_changed(mind, output.status, &walker.state, world, &mut self.outbox);
            }
            walker.set_output(output);
            velocities[slot] = frame.point_to_host(output.velocity);
            facings[slot] = output.facing.map_or(Vec3::ZERO, |it| frame.direction_to_host(it));
            if mind.body().has_output() {
                self.refresh(slot);
            }
        }
    }
}
