//! A host for many steered bodies: it slides them along walls, carries them over links, and measures them.

use crate::host::{assets, builder, orc};
use foeman::space::{LevelDef, MoveStatus, NavFilter, NavPoint, Scratch, TilesDef};
use foeman::{
    Actor, ActorId, CommandKind, EventKind, Level, Place, Pose, Spawn, Team, Vec3, Waypoint, World,
};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Metres a second.
const LINK_SPEED: f32 = 4.0;

pub fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

/// Tiles of `size` metres, with floor at those whose middles `is_floor` takes.
pub fn tiles(
    size: f32,
    [columns, rows]: [u32; 2],
    is_floor: impl Fn(f32, f32) -> bool,
) -> LevelDef {
    let middle = |index: u32| (index as f32 + 0.5) * size;
    let tile = |column, row| {
        if is_floor(middle(column), middle(row)) {
            '.'
        } else {
            ' '
        }
    };
    let rows = (0..rows).map(|row| {
        (0..columns)
            .map(|column| tile(column, row))
            .collect::<String>()
    });
    let mut def = LevelDef::default();
    def.tiles.insert(TilesDef::new(rows)).size = size;
    def
}

/// An `orc` that runs to its key `goal`, and logs how that ends. A chaser then starts again.
pub fn runner(sections: &str, within: f32, is_chaser: bool) -> String {
    let go = format!("move_to: {{ target: goal, within: {within} }}");
    let then = if is_chaser { "wait: 0.5" } else { "idle" };
    let root = format!("[set_speed: run, selector: [[{go}, log: done], log: failed], {then}]");
    orc(sections, "goal: place", &root)
}

pub struct Throng {
    pub world: World,
    pub dt: f32,
    /// How each agent's moves have ended.
    pub endings: BTreeMap<ActorId, Vec<bool>>,
    /// The last path that each was given.
    pub paths: BTreeMap<ActorId, Arc<[Waypoint]>>,
}

impl Throng {
    pub fn new(text: &str, level: Level) -> Self {
        Self::of(builder(&assets(text)).level(level).build().unwrap())
    }

    pub fn of(world: World) -> Self {
        Self {
            world,
            dt: 1.0 / 30.0,
            endings: BTreeMap::new(),
            paths: BTreeMap::new(),
        }
    }

    pub fn send(&mut self, from: Vec3, to: impl Into<Place>) -> ActorId {
        let orc = Spawn::new("orc", Actor::new("orc").at(from).with_team(Team::ENEMIES));
        self.world
            .spawn_with(orc.with_key("goal", to.into()))
            .unwrap()
    }

    pub fn player(&mut self, position: Vec3) -> ActorId {
        let player = Actor::new("player").at(position).with_team(Team::PLAYERS);
        self.world.add_actor(player).unwrap()
    }

    pub fn put(&mut self, id: ActorId, position: Vec3) {
        self.world
            .set_pose(id, position, Vec3::ZERO, Vec3::ZERO)
            .unwrap();
    }

    pub fn position(&self, id: ActorId) -> Vec3 {
        self.world.actor(id).unwrap().position()
    }

    pub fn ids(&self) -> Vec<ActorId> {
        self.world.agents().map(|(id, _)| id).collect()
    }

    pub fn tick(&mut self) {
        self.world.tick(self.dt).unwrap();
        for command in self.world.drain_commands() {
            if let CommandKind::Move { path, .. } = command.kind {
                self.paths.insert(command.agent, path);
            }
        }
        for event in self.world.drain_events() {
            if let (Some(id), EventKind::Log { text, .. }) = (event.agent(), event.kind()) {
                self.endings.entry(id).or_default().push(text == "done");
            }
        }
        let (world, mut scratch) = (&self.world, Scratch::new());
        let moved = |id: ActorId| {
            let (from, steering) = (self.position(id), world.steering(id).unwrap());
            assert_eq!(steering.velocity, world.velocities()[id.index()]);
            assert_eq!(
                steering.facing.unwrap_or_default(),
                world.facings()[id.index()]
            );
            let step = from + steering.velocity * self.dt;
            let to = match steering.status {
                MoveStatus::AtLink { to, .. } => from.move_towards(to, LINK_SPEED * self.dt),
                _ if step == from => from,
                _ => {
                    let ground = world.navigation().unwrap();
                    ground
                        .slide(NavPoint::at(from), step, &NavFilter::DEFAULT, &mut scratch)
                        .position
                }
            };
            Pose::new(
                id,
                to,
                steering.facing.unwrap_or_default(),
                (to - from) / self.dt,
            )
        };
        let poses: Vec<Pose> = self.ids().into_iter().map(moved).collect();
        self.world.set_poses(poses).unwrap();
    }

    pub fn run(&mut self, seconds: f32) {
        (0..(seconds / self.dt).round() as u32).for_each(|_| self.tick());
    }

    /// Runs until every agent's first move has succeeded. Gives the seconds, and the deepest overlap.
    #[track_caller]
    pub fn finish(&mut self, mut each_tick: impl FnMut(&Self)) -> (f32, f32) {
        let (count, mut seconds, mut overlap) = (self.ids().len(), 0.0, 0.0_f32);
        while self.endings.len() < count {
            self.tick();
            each_tick(self);
            (seconds, overlap) = (seconds + self.dt, overlap.max(self.overlap()));
            assert!(
                seconds < 150.0,
                "{} of {count} moves have ended",
                self.endings.len()
            );
        }
        let failed = self.endings.values().filter(|endings| !endings[0]).count();
        assert_eq!(failed, 0, "of {count}, after {seconds} s");
        (seconds, overlap)
    }

    pub fn overlap(&self) -> f32 {
        let (actors, mut deepest) = (self.world.actors(), 0.0_f32);
        for (id, one) in actors.iter() {
            actors.within(one.position(), 0.8, |other_id, other| {
                if other_id < id {
                    deepest = deepest.max(0.8 - one.position().distance(other.position()));
                }
            });
        }
        deepest
    }
}
