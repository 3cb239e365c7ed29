//! Foeman's side: a world that steers, and a host that moves the bodies as DetourCrowd moves its own.

use crate::Side;
use crate::field::Field;
use foeman::space::{NavFilter, NavPoint, Navigation, Scratch};
use foeman::{Actor, AssetLoader, Level, Pose, Spawn, Vec3, Workers, World};
use foeman_bench_trees::Result;
use foeman_bench_trees::meter::{Clock, Meter, Times};

const DT: f32 = 1.0 / 30.0;
const RUNNER: &str = "
version: 1
archetype: runner
tree: runner
---
version: 1
tree: runner
blackboard: { goal: point }
root: [set_speed: run, move_to: goal, idle]
";

pub struct Ours {
    world: World,
    level: Level,
    grounds: Vec<NavPoint>,
    poses: Vec<Pose>,
    scratch: Scratch,
    meter: Meter,
    /// Of each turn.
    pub times: Vec<Times>,
}

impl Ours {
    /// The first paths are planned, as the peer's are, before anything is timed.
    pub fn new(field: &Field) -> Result<Self> {
        let assets = AssetLoader::new().text("runner.yaml", RUNNER).load()?;
        let builder = World::builder(&assets).level(field.level.clone());
        let mut world = builder.workers(Workers::inline()).steering(true).build()?;
        let mut poses = Vec::new();
        for &[start, goal] in &field.ends {
            let runner = Spawn::new("runner", Actor::new("runner").at(start));
            let id = world.spawn_with(runner.with_key("goal", goal))?;
            poses.push(Pose::new(id, start, Vec3::ZERO, Vec3::ZERO));
        }
        world.tick(0.0)?;
        let meter = Meter::new(Clock::Thread);
        world.set_phase_hook(meter.hook());
        Ok(Self {
            world,
            level: field.level.clone(),
            grounds: field
                .ends
                .iter()
                .map(|ends| NavPoint::at(ends[0]))
                .collect(),
            poses,
            scratch: Scratch::new(),
            meter,
            times: Vec::new(),
        })
    }

    fn move_bodies(&mut self) -> Result<()> {
        let steering = self.world.velocities().iter().zip(self.world.facings());
        for ((pose, ground), (&velocity, &facing)) in
            self.poses.iter_mut().zip(&mut self.grounds).zip(steering)
        {
            if velocity != Vec3::ZERO {
                let to = pose.position + velocity * DT;
                *ground = self
                    .level
                    .slide(*ground, to, &NavFilter::DEFAULT, &mut self.scratch);
            }
            (pose.velocity, pose.facing) = ((ground.position - pose.position) / DT, facing);
            pose.position = ground.position;
        }
        Ok(self.world.set_poses(&self.poses)?)
    }
}

impl Side for Ours {
    fn play(&mut self, ticks: usize) -> Result<(f64, Vec<Vec3>)> {
        for _ in 0..ticks {
            self.world.tick(DT)?;
            self.world.drain_commands().for_each(drop);
            self.meter.switch(Some("feed"));
            self.move_bodies()?;
            self.meter.switch(None);
        }
        let times = self.meter.take();
        self.times.push(times);
        Ok((
            times.total(),
            self.poses.iter().map(|pose| pose.position).collect(),
        ))
    }
}
