//! The smallest host: a brute sees the hero, runs up and wins. `cargo run --example smallest_host`

use foeman::{Actor, Answer, Assets, CommandKind, Team, Vec3, World};

const DT: f32 = 1.0 / 30.0;

fn main() -> Result<(), foeman::Error> {
    let assets = Assets::from_text(include_str!("brute.yaml"))?;
    let mut world = World::builder(&assets).steering(true).build()?;
    let brute = world.spawn("brute", Actor::new("brute").with_team(Team::ENEMIES))?;
    let hero = Actor::new("hero").with_team(Team::PLAYERS);
    let hero = world.add_actor(hero.at([8.0, 0.0, 3.0]))?;
    let (mut position, mut health) = (Vec3::ZERO, 30);

    for _frame in 0..300 {
        world.tick(DT)?;

        let steering = world.steering(brute)?;
        position += steering.velocity * DT;
        let facing = steering.facing.unwrap_or_default();
        world.set_pose(brute, position, facing, steering.velocity)?;

        for command in world.drain_commands().collect::<Vec<_>>() {
            if let CommandKind::StartAbility { handle, .. } = command.kind {
                health -= 10;
                println!("{}: a punch leaves {health} health", world.now());
                world.answer(handle, Answer::Succeeded);
                if health == 0 {
                    world.kill(hero)?;
                }
            }
        }
    }
    assert_eq!(health, 0);
    Ok(())
}
