//! Measures steering alone, with and without avoidance: `cargo run --release --example steering_cost`.

use foeman_core::{Actor, Actors, Body, Gait, MoveRequest, Rng, Seconds, Vec3, Waypoint};
use foeman_space::{
    Level, MovementProfile, NavFilter, Scratch, Steering, SteeringScene, SteeringState,
};
use std::time::Instant;

const DT: Seconds = Seconds::new(1.0 / 30.0);
const TICKS: usize = 150;

#[derive(Clone)]
struct Crowd {
    actors: Actors,
    agents: Vec<(Body, SteeringState, Steering)>,
    nanoseconds: Vec<f64>,
}

impl Crowd {
    /// A square of agents `spacing` metres apart, each with 30 m to run in a direction of its own.
    fn new(count: usize, spacing: f32, moving: bool) -> Self {
        let (mut actors, mut agents, mut rng) = (Actors::default(), Vec::new(), Rng::new(1));
        let side = count.isqrt() + 1;
        for index in 0..count {
            let place = Vec3::new((index % side) as f32, 0.0, (index / side) as f32) * spacing;
            let start = place + Vec3::new(50.0, 0.0, 50.0);
            let goal = start + foeman_core::math::turned(Vec3::X * 30.0, rng.range(0.0, 360.0));
            let mut body = Body::new(actors.insert(Actor::new("runner").at(start)).unwrap());
            if moving {
                body.set_gait(Gait::Run);
                body.move_to(MoveRequest::new(goal, 0.0));
                body.give_path(
                    [start, goal].map(|at| Waypoint::new(at, None)).into(),
                    true,
                    &actors,
                );
                body.flush(&actors, &mut Vec::new());
            }
            agents.push((body, SteeringState::default(), Steering::default()));
        }
        let nanoseconds = Vec::new();
        Self {
            actors,
            agents,
            nanoseconds,
        }
    }

    fn tick(&mut self, profile: &MovementProfile, level: &Level, scratch: &mut Scratch) {
        let started = Instant::now();
        let filter = NavFilter::DEFAULT;
        let scene = SteeringScene::new(&self.actors, DT, &|_| true).with_navigation(level, &filter);
        let mut nudges = Vec::new();
        for (body, state, steering) in &mut self.agents {
            if state.is_active(body) {
                *steering = state.steer(body, profile, &scene, scratch);
                nudges.extend(steering.nudge);
            }
        }
        for nudge in nudges {
            self.agents[nudge.target().index()].1.nudge(nudge);
        }
        self.nanoseconds
            .push(started.elapsed().as_nanos() as f64 / self.agents.len() as f64);
        for (body, _, Steering { velocity, .. }) in &self.agents {
            let to = self.actors.get(body.agent()).unwrap().position() + *velocity * DT.as_f32();
            self.actors
                .set_pose(body.agent(), to, *velocity, *velocity)
                .unwrap();
        }
    }

    fn median(&mut self) -> f64 {
        self.nanoseconds.sort_by(f64::total_cmp);
        self.nanoseconds[self.nanoseconds.len() / 2]
    }
}

fn main() {
    let mut ground = foeman_space::LevelDef::default();
    ground
        .tiles
        .insert(foeman_space::TilesDef::new(vec![".".repeat(800); 800]))
        .size = 10.0;
    let (level, mut scratch) = (ground.load().unwrap(), Scratch::new());
    println!(
        "bytes of state for each agent: {}",
        size_of::<SteeringState>()
    );
    println!(
        "ns for each agent and tick, on one thread:\n agents  crowd          following  with avoidance"
    );
    for count in [1_000, 100_000] {
        let crowds = [
            ("standing", 5.0, false),
            ("20 m apart", 20.0, true),
            ("5 m apart", 5.0, true),
            ("2 m apart", 2.0, true),
        ];
        for (name, spacing, moving) in crowds {
            let mut plain = Crowd::new(count, spacing, moving);
            let mut avoiding = plain.clone();
            for _ in 0..TICKS {
                plain.tick(
                    &MovementProfile::DEFAULT.with_avoidance(false),
                    &level,
                    &mut scratch,
                );
                avoiding.tick(&MovementProfile::DEFAULT, &level, &mut scratch);
            }
            println!(
                "{count:7}  {name:13} {:10.0} {:15.0}",
                plain.median(),
                avoiding.median()
            );
        }
    }
}
