//! The least host that tests need: bodies that glide along their paths, and abilities that take half a second.

use foeman::space::{LevelDef, TilesDef};
use foeman::{
    Actor, ActorId, Answer, Assets, CommandHandle, CommandKind, Event, EventKind, Field, Level,
    Team, Value, Vec3, Workers, World, WorldBuilder,
};

pub const DT: f64 = 0.05;
const ABILITY_TICKS: u64 = 10;

/// Compiles documents that leave out `version`.
pub fn assets(text: &str) -> Assets {
    Assets::from_text(&versioned(text)).unwrap()
}

pub fn versioned(text: &str) -> String {
    format!(
        "version: 1\n{}",
        text.replace("\n---\n", "\n---\nversion: 1\n")
    )
}

/// A floor 64 m square, around the origin.
pub fn field() -> Level {
    let (mut tiles, mut def) = (TilesDef::new(["."]), LevelDef::default());
    (tiles.size, tiles.origin) = (64.0, Vec3::new(-32.0, 0.0, -32.0));
    def.tiles = Some(tiles);
    def.load().unwrap()
}

pub fn builder(assets: &Assets) -> WorldBuilder {
    World::builder(assets)
        .level(field())
        .steering(true)
        .workers(Workers::inline())
}

pub struct Host {
    pub world: World,
    pub events: Vec<Event>,
    pub commands: Vec<CommandKind>,
    /// Running abilities, each with the tick in which it ends.
    pub playing: Vec<(CommandHandle, u64)>,
    pub answers: bool,
}

impl Host {
    pub fn new(text: &str) -> Self {
        Self::of(builder(&assets(text)).build().unwrap())
    }

    pub fn of(world: World) -> Self {
        Self {
            world,
            events: Vec::new(),
            commands: Vec::new(),
            playing: Vec::new(),
            answers: true,
        }
    }

    pub fn enemy(&mut self, archetype: &str, x: f32, z: f32) -> ActorId {
        self.world.spawn(archetype, enemy_at(x, z)).unwrap()
    }

    /// A registered target.
    pub fn player(&mut self, x: f32, z: f32) -> ActorId {
        let id = self
            .world
            .add_actor(
                Actor::new("player")
                    .at([x, 0.0, z])
                    .with_team(Team::PLAYERS),
            )
            .unwrap();
        self.world.register_target(id, true).unwrap();
        id
    }

    pub fn run(&mut self, seconds: f64) {
        (0..(seconds / DT).round() as usize).for_each(|_| self.tick());
    }

    pub fn tick(&mut self) {
        self.world.tick(DT).unwrap();
        let tick = self.world.ticks();
        for command in self.world.drain_commands().collect::<Vec<_>>() {
            if let (CommandKind::StartAbility { handle, .. }, true) = (&command.kind, self.answers)
            {
                self.world.answer(*handle, Answer::Accepted);
                self.playing.push((*handle, tick + ABILITY_TICKS));
            }
            self.commands.push(command.kind);
        }
        for (handle, _) in self.playing.extract_if(.., |(_, end)| *end <= tick) {
            self.world.answer(handle, Answer::Succeeded);
        }
        for id in self.world.agents().map(|(id, _)| id).collect::<Vec<_>>() {
            let steering = self.world.steering(id).unwrap();
            let position =
                self.world.frame().point_to_host(self.position(id)) + steering.velocity * DT as f32;
            self.world
                .set_pose(
                    id,
                    position,
                    steering.facing.unwrap_or_default(),
                    steering.velocity,
                )
                .unwrap();
        }
        self.events.extend(self.world.drain_events());
    }

    pub fn position(&self, id: ActorId) -> Vec3 {
        self.world.actor(id).unwrap().position()
    }

    pub fn key(&self, id: ActorId, key: &str) -> Value {
        self.world.key(id, key).unwrap()
    }

    pub fn has_tag(&self, id: ActorId, tag: &str) -> bool {
        self.world.actor(id).unwrap().tags().has(&tag.into())
    }

    pub fn count(&self, event: &str) -> usize {
        self.events
            .iter()
            .filter(|raised| raised.name() == event)
            .count()
    }

    /// One text field of each event of a kind.
    pub fn texts(&self, event: &str, field: &str) -> Vec<String> {
        let mut texts = Vec::new();
        for kind in self
            .events
            .iter()
            .map(Event::kind)
            .filter(|kind: &&EventKind| kind.name() == event)
        {
            kind.for_each_field(|name, value| match value {
                Field::Text(text) if name == field => texts.push(text.to_owned()),
                _ => {}
            });
        }
        texts
    }

    pub fn logs(&self) -> Vec<String> {
        self.texts("log", "text")
    }
}

pub fn enemy_at(x: f32, z: f32) -> Actor {
    Actor::new("enemy")
        .at([x, 0.0, z])
        .with_facing([1.0, 0.0, 0.0])
        .with_team(Team::ENEMIES)
}

/// An archetype `orc` with these sections, and a tree with these keys and this root.
pub fn orc(sections: &str, keys: &str, root: &str) -> String {
    format!(
        "archetype: orc\ntree: main\n{sections}\n---\ntree: main\nblackboard: {{ {keys} }}\nroot: {root}"
    )
}

pub const SETS: &str = "
---
action_set: swings
actions:
  swing: { gates: { token: token.attack }, adds_tags: state.swinging, cooldown: 0.3 }
  shout: { automatic: false, cooldown: { duration: 30, randomization: 0 } }
---
action_set: rage
actions: { smash: { gates: { token: { tag: token.attack, cost: 2 } }, adds_tags: state.swinging } }
---
reaction_set: guards
reactions:
  parry: { category: defence, adds_tags: state.reaction_active }
  wince: { cancel_action: false, adds_tags: state.reaction_active }
rules:
  blow: { stimulus: stimulus.attack_telegraphed, links: parry }
  hurt: { stimulus: stimulus.damage, links: wince }
---
role_set: parts
roles: [{ tag: role.front, limit: 1, priority: 1, range: 2, gait: sprint }, { tag: role.rear, range: 6 }]
---
query: ring
parameters: { range: 4 }
generate: { circle: { around: target, radius: range, points: 8 } }
tests:
  - { distance: { to: self }, score: { curve: inverse } }
  - { path_exists: { from: self }, keep: true }
pick: best";
