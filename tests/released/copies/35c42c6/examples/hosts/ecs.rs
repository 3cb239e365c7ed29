//! A host on hecs. The entities own positions, health and animations, and each holds the id of its
//! actor. Foeman's world is a resource that the systems share. `cargo run --example ecs_host`

use foeman::space::{NavFilter, Projection, Scratch};
use foeman::{Actor, ActorId, Answer, Assets, CommandHandle, CommandKind, Damage};
use foeman::{Level, Pose, Result, Team, Vec3};
use hecs::Entity;
use std::collections::HashMap;

const DT: f32 = 1.0 / 30.0;
const PUNCH_SECONDS: f32 = 0.5;
const PUNCH_REACH: f32 = 2.0;
const PUNCH_DAMAGE: f32 = 10.0;

struct Transform {
    position: Vec3,
    facing: Vec3,
    velocity: Vec3,
}

struct Health(f32);

/// Marks an entity that Foeman steers.
struct Steered;

/// An animation that Foeman waits for.
#[derive(Clone, Copy)]
struct Punch {
    handle: CommandHandle,
    target: Option<ActorId>,
    left: f32,
}

struct Game {
    ecs: hecs::World,
    ai: foeman::World,
    entities: HashMap<ActorId, Entity>,
    scratch: Scratch,
}

impl Game {
    fn spawn(&mut self, actor: Actor, archetype: Option<&str>) -> Result {
        let mut entity = hecs::EntityBuilder::new();
        entity.add(Health(100.0)).add(Transform {
            position: actor.position(),
            facing: actor.facing(),
            velocity: Vec3::ZERO,
        });
        let id = match archetype {
            Some(archetype) => {
                entity.add(Steered);
                self.ai.spawn(archetype, actor)?
            }
            None => self.ai.add_actor(actor)?,
        };
        self.entities
            .insert(id, self.ecs.spawn(entity.add(id).build()));
        Ok(())
    }

    fn report_poses(&mut self) -> Result {
        let bodies = self.ecs.query_mut::<(&ActorId, &Transform)>().into_iter();
        let poses = bodies.map(|(id, at)| Pose::new(*id, at.position, at.facing, at.velocity));
        self.ai.set_poses(poses.collect::<Vec<_>>())
    }

    fn obey_commands(&mut self) {
        for command in self.ai.drain_commands().collect::<Vec<_>>() {
            let Some(&entity) = self.entities.get(&command.agent) else {
                continue;
            };
            let playing = self
                .ecs
                .get::<&Punch>(entity)
                .map(|punch| punch.handle)
                .ok();
            match command.kind {
                CommandKind::StartAbility {
                    handle, context, ..
                } => {
                    let punch = Punch {
                        handle,
                        target: context.target,
                        left: PUNCH_SECONDS,
                    };
                    _ = self.ecs.insert_one(entity, punch);
                    self.ai.answer(handle, Answer::Accepted);
                }
                CommandKind::Stop { handle, .. } if playing == Some(handle) => {
                    _ = self.ecs.remove_one::<Punch>(entity)
                }
                // Steering sees to moves, turns and gaits.
                _ => {}
            }
        }
    }

    fn move_bodies(&mut self) -> Result {
        let navigation = self.ai.navigation().ok_or(foeman::Error::NoLevel)?;
        for (id, at, _) in self.ecs.query_mut::<(&ActorId, &mut Transform, &Steered)>() {
            let (steering, filter) = (self.ai.steering(*id)?, &NavFilter::DEFAULT);
            if let Some(ground) = navigation.project(at.position, &Projection::DEFAULT, filter) {
                let wanted = at.position + steering.velocity * DT;
                at.position = navigation
                    .slide(ground, wanted, filter, &mut self.scratch)
                    .position;
            }
            (at.facing, at.velocity) = (steering.facing.unwrap_or(at.facing), steering.velocity);
        }
        Ok(())
    }

    fn animate(&mut self) -> Result {
        let mut finished = Vec::new();
        for (entity, punch, at) in self.ecs.query_mut::<(Entity, &mut Punch, &Transform)>() {
            punch.left -= DT;
            finished.extend((punch.left <= 0.0).then_some((entity, *punch, at.position)));
        }
        for (entity, punch, from) in finished {
            _ = self.ecs.remove_one::<Punch>(entity);
            let lands = self.strike(punch, from)?;
            self.ai.answer(
                punch.handle,
                if lands {
                    Answer::Succeeded
                } else {
                    Answer::Failed
                },
            );
        }
        Ok(())
    }

    fn strike(&mut self, punch: Punch, from: Vec3) -> Result<bool> {
        let victim = punch.target.and_then(|id| self.entities.get(&id));
        let victim = victim.and_then(|entity| {
            self.ecs
                .query_one_mut::<(&ActorId, &Transform, &mut Health)>(*entity)
                .ok()
        });
        let Some((id, _, health)) =
            victim.filter(|(_, at, _)| at.position.distance(from) <= PUNCH_REACH)
        else {
            return Ok(false);
        };
        health.0 -= PUNCH_DAMAGE;
        self.ai.damage(
            *id,
            Damage::new(PUNCH_DAMAGE).with_source(punch.handle.agent()),
        )?;
        Ok(true)
    }

    fn remove_the_dead(&mut self) -> Result {
        let all = self
            .ecs
            .query_mut::<(Entity, &ActorId, &Health)>()
            .into_iter();
        let dead: Vec<_> = all
            .filter_map(|(entity, id, health)| (health.0 <= 0.0).then_some((entity, *id)))
            .collect();
        for (entity, id) in dead {
            println!("{}: {} falls", self.ai.now(), self.ai.actor(id)?.name());
            self.ai.despawn(id)?;
            self.entities.remove(&id);
            _ = self.ecs.despawn(entity);
        }
        Ok(())
    }
}

fn main() -> Result {
    let assets = Assets::from_text(include_str!("brute.yaml"))?;
    let (open, pillar) = ("................", ".......##.......");
    let level = Level::from_tiles([open, open, open, pillar, pillar, open, open, open])?;
    let mut game = Game {
        ecs: hecs::World::new(),
        ai: foeman::World::builder(&assets)
            .level(level)
            .steering(true)
            .build()?,
        entities: HashMap::new(),
        scratch: Scratch::new(),
    };
    game.spawn(
        Actor::new("hero")
            .at([13.0, 0.0, 1.0])
            .with_team(Team::PLAYERS),
        None,
    )?;
    for row in 1..=6 {
        let brute = Actor::new("brute").at([2.0, 0.0, row as f32]);
        game.spawn(brute.with_team(Team::ENEMIES), Some("brute"))?;
    }

    for _frame in 0..450 {
        game.report_poses()?;
        game.ai.tick(DT)?;
        game.obey_commands();
        game.move_bodies()?;
        game.animate()?;
        game.remove_the_dead()?;
    }
    assert_eq!((game.ecs.len(), game.ai.actors().len()), (6, 6));
    Ok(())
}
