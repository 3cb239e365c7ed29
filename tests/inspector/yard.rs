//! A small game whose story is known, tick by tick. It runs at ten ticks a second.

use foeman::space::{LevelDef, Obstacle, Shape};
use foeman::*;

pub const INTRUDER: &str = "</script><img src=x>";

pub struct Yard {
    pub world: World,
    pub guard: ActorId,
    pub twin: ActorId,
    pub intruder: ActorId,
    /// Every command and event so far.
    pub output: Vec<String>,
    /// The abilities that run, each with the tick in which it ends.
    running: Vec<(u64, CommandHandle)>,
}

pub fn data(name: &str) -> String {
    format!("{}/tests/inspector/data/{name}", env!("CARGO_MANIFEST_DIR"))
}

impl Yard {
    pub fn new() -> Self {
        Self::in_frame(Frame::default())
    }

    pub fn in_frame(frame: Frame) -> Self {
        let assets = Assets::from_text(include_str!("data/yard.yaml")).unwrap();
        let level = LevelDef::from_file(data("yard.obj"))
            .unwrap()
            .load()
            .unwrap();
        let mut world = World::builder(&assets)
            .level(level)
            .frame(frame)
            .build()
            .unwrap();
        let actor = |name, x, team| {
            let placed = Actor::new(name)
                .at(frame.point_to_host(Vec3::X * x))
                .with_facing(frame.direction_to_host(Vec3::X));
            let sized = placed.with_size(frame.length_to_host(0.4), frame.length_to_host(1.8));
            sized
                .with_team(Team::new(team))
                .with_vital("health", 100.0, 100.0)
        };
        let guard = world.spawn("sentry", actor("guard", 0.0, 1)).unwrap();
        let twin = world.spawn("sentry", actor("guard", -10.0, 1)).unwrap();
        let intruder = world.add_actor(actor(INTRUDER, 30.0, 0)).unwrap();
        Self {
            world,
            guard,
            twin,
            intruder,
            output: Vec::new(),
            running: Vec::new(),
        }
    }

    pub fn play_until(&mut self, last_tick: u64) {
        while self.world.ticks() < last_tick {
            let tick = self.world.ticks() + 1;
            self.stage(tick).unwrap();
            for (_, handle) in self.running.extract_if(.., |(end, _)| *end == tick) {
                self.world.answer(handle, Answer::Succeeded);
            }
            self.world.tick(0.1).unwrap();
            for command in self.world.drain_commands().collect::<Vec<_>>() {
                self.output.push(format!("{tick} {command:?}"));
                if let CommandKind::StartAbility { handle, .. } = command.kind {
                    self.world.answer(handle, Answer::Accepted);
                    self.running.push((tick + 5, handle));
                }
            }
            self.output
                .extend(self.world.drain_events().map(|event| format!("{event:?}")));
        }
    }

    fn stage(&mut self, tick: u64) -> Result {
        let Self {
            world,
            guard,
            twin,
            intruder,
            ..
        } = self;
        let (frame, guard, intruder) = (world.frame(), *guard, *intruder);
        let at = |x, z| frame.point_to_host(Vec3::new(x, 0.0, z));
        match tick {
            5 => world.noise(Noise::at(at(5.0, 5.0)).with_source(intruder)),
            10 => {
                world.set_pose(
                    intruder,
                    at(6.0, 0.0),
                    frame.direction_to_host(Vec3::NEG_X),
                    Vec3::ZERO,
                )?;
                world.register_target(intruder, true)?;
                world.assign_target(guard, intruder, combat::EvaluateRoles::Now)
            }
            15 => world
                .set_key(guard, "foe", intruder)
                .and(world.set_key(guard, "state", "fighting")),
            25 | 35 => world.stimulate(
                guard,
                Stimulus::new("stimulus.attack_telegraphed").with_source(intruder),
            ),
            36 => {
                world.annotate(guard, "hit", "a blow to the head");
                world.set_vital(
                    guard,
                    "health",
                    Vital {
                        current: 70.0,
                        max: 100.0,
                    },
                )?;
                world.damage(guard, Damage::new(30.0).with_source(intruder))
            }
            40 => world.despawn(*twin),
            42 => world
                .add_obstacle(Obstacle::new(
                    Shape::Box {
                        half_size: Vec3::splat(frame.length_to_host(3.0)),
                        yaw: 0.0,
                    },
                    at(10.0, 0.0),
                ))
                .map(drop),
            43 => world.set_pose(intruder, at(30.0, 0.0), at(1.0, 0.0), Vec3::ZERO),
            55 => world.kill(guard),
            _ => Ok(()),
        }
    }
}
