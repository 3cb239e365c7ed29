//! A fight that uses every service and every call. Each release keeps samples of it.

mod every_call;
mod summary;

pub use every_call::make_every_call;
pub use summary::summary;

use crate::host::Host;
use foeman::bt::{Compiler, NodeType, Status, Task, TaskDef, Tick};
use foeman::space::{Obstacle, Shape, Spot};
use foeman::{
    Actor, ActorId, AgentStatus, AssetLoader, Assets, Budgets, Damage, Event, EventKind, Frame,
    Game, Level, Message, Noise, Registry, Seconds, Spawn, Stimulus, Tag, Team, Vec3, Vital,
    Workers, World,
};
use serde::{Deserialize, Serialize};

pub const ASSETS: &str = include_str!("assets.yaml");

/// Counts seconds aloud.
#[derive(Deserialize, schemars::JsonSchema)]
struct Count {}

#[derive(Clone, Default, Serialize, Deserialize)]
struct CountState {
    seconds: i64,
}

impl TaskDef<Game> for Count {
    fn compile(self, _: &mut Compiler<'_, Game>) -> Option<impl Task<Game>> {
        Some(self)
    }
}

impl Task<Game> for Count {
    type State = CountState;

    fn start(&self, state: &mut CountState, cx: &mut Tick<'_, '_, Game>) -> Status {
        cx.host
            .send(Message::new("count").with_value(state.seconds));
        state.seconds += 1;
        cx.wake_after(Seconds::new(1.0));
        Status::Waiting
    }
}

pub fn registry() -> Registry {
    let (mut registry, count) = (Registry::default(), NodeType::task::<Count>());
    registry.nodes.add("game.count", count).unwrap();
    registry
}

pub fn assets() -> Assets {
    let loader = AssetLoader::new().registry(registry());
    loader.text("assets.yaml", ASSETS).load().unwrap()
}

pub fn level() -> Level {
    let folder = env!("CARGO_MANIFEST_DIR");
    Level::load(format!("{folder}/tests/world/fortress/level.yaml")).unwrap()
}

pub fn empty(assets: &Assets, level: Level, frame: Frame) -> Host {
    let builder = World::builder(assets).level(level).frame(frame).seed(5);
    let builder = builder.steering(true).workers(Workers::inline());
    Host::of(builder.build().unwrap())
}

/// A person at a place in metres, in the host's frame.
fn person(frame: Frame, name: &str, team: Team, x: f32, z: f32) -> Actor {
    Actor::new(name)
        .with_team(team)
        .at(frame.point_to_host(Vec3::new(x, 0.0, z)))
        .with_facing(frame.direction_to_host(Vec3::Z))
        .with_size(frame.length_to_host(0.4), frame.length_to_host(1.8))
}

/// Stopped between two ticks with work under way in every service, and with output undrained.
pub fn mid_action() -> Host {
    let mut host = empty(&assets(), level(), Frame::default());
    let person = |name, team, x, z| person(Frame::default(), name, team, x, z);
    let world = &mut host.world;
    let hero = person("hero", Team::PLAYERS, 16.0, 10.0).with_vital("health", 80.0, 100.0);
    let hero = world.add_actor(hero.with_tag("armed.sword")).unwrap();
    let healer = world.add_actor(person("healer", Team::PLAYERS, 20.0, 4.0));
    let healer = healer.unwrap();
    world.register_target(hero, true).unwrap();
    let raiders: Vec<ActorId> = (0..8)
        .map(|n| {
            let body = person("raider", Team::ENEMIES, 5.0 + 2.0 * n as f32, 18.0);
            world.spawn("raider", body).unwrap()
        })
        .collect();
    let sentry = Spawn::new("sentry", person("sentry", Team::ENEMIES, 3.0, 6.0));
    let sentry = world.spawn_with(sentry.with_key("laps", 10)).unwrap();
    let climber = person("climber", Team::ENEMIES, 24.0, 10.0);
    world.spawn("climber", climber).unwrap();
    let well = person("well", Team::NONE, 6.0, 3.0).with_tag("object.well");
    world.add_thing(well).unwrap();
    for x in [8.0, 10.0, 12.0, 14.0] {
        let trooper = person("trooper", Team::ENEMIES, x, 3.0);
        world.spawn("trooper", trooper).unwrap();
    }
    host.run(3.5);

    let mut budgets = Budgets::default();
    budgets.query_units = 60.try_into().ok();
    budgets.sight_rays = 1.try_into().ok();
    budgets.paths = 1.try_into().ok();
    host.world.set_budgets(budgets);
    host.run(1.5);

    let world = &mut host.world;
    let telegraphed = Stimulus::new(Tag::ATTACK_TELEGRAPHED).with_source(hero);
    let hit = Damage::new(4.0).with_source(hero).with_tag("damage.melee");
    let crate_shape = Shape::Box {
        half_size: Vec3::ONE,
        yaw: 30.0,
    };
    let obstacle = Obstacle::new(crate_shape, Vec3::new(40.0, 1.0, 18.0)).closing("garden");
    world.add_obstacle(obstacle).unwrap();
    world.stimulate(raiders[1], telegraphed.clone()).unwrap();
    world.damage(raiders[2], hit.clone()).unwrap();
    world.taunt(raiders[2], hero, Seconds::new(9.0)).unwrap();
    world.add_threat(raiders[2], healer, 2.0).unwrap();
    world.start_action(raiders[3], "shout", None).unwrap();
    world.set_traced(raiders[1], true).unwrap();
    world.set_threat_factor(hero, 2.0).unwrap();
    world.set_token_budget("token.grab", 1);
    world.replan_moves();
    host.run(0.1);

    let world = &mut host.world;
    world.tick(0.05).unwrap();
    world.set_group_key("pack", "rally", Vec3::X).unwrap();
    world.set_spots(vec![Spot::at(Vec3::Z)]).unwrap();
    world
        .set_vital(
            healer,
            "mana",
            Vital {
                current: 3.0,
                max: 9.0,
            },
        )
        .unwrap();
    world.claim_point(healer, [20.0, 0.0, 1.0], 0.5).unwrap();
    world.noise(Noise::at([9.0, 0.0, 14.0])).unwrap();
    world.damage(raiders[0], hit).unwrap();
    world.stimulate(raiders[0], telegraphed).unwrap();
    world.send(sentry, Message::new("alarm")).unwrap();
    world.stagger(raiders[4], Seconds::new(1.0)).unwrap();
    world.set_paused(raiders[5], true).unwrap();
    world.kill(raiders[6]).unwrap();
    world.despawn(raiders[7]).unwrap();
    host
}

/// Checks that what [`mid_action`] left under way comes to its end, in a world that was restored from it.
pub fn assert_plays_on(host: &mut Host) {
    let running = host
        .world
        .agents()
        .flat_map(|(_, mind)| mind.body().running_abilities());
    host.playing = running.map(|(handle, ..)| (handle, 0)).collect();
    host.world.set_budgets(Budgets::default());
    let named = |name| host.world.actors().named(name).unwrap();
    let (sentry, climber) = (named("sentry"), named("climber"));
    let askers: Vec<ActorId> = host
        .world
        .agents()
        .filter(|(_, mind)| {
            let tree = mind.tree().unwrap();
            let mut labels = tree
                .active_nodes()
                .map(|node| tree.tree().outline().node(node).unwrap().label());
            mind.status() == AgentStatus::Active && labels.any(|label| label.starts_with("query"))
        })
        .map(|(id, _)| id)
        .collect();
    assert!(askers.len() >= 2);

    host.run(1.0);
    for id in askers {
        let is_answer =
            |event: &Event| event.agent() == Some(id) && event.name() == "query_finished";
        assert!(
            host.events.iter().any(is_answer),
            "agent {id} got no answer"
        );
    }
    let first_count = host.events.iter().find_map(|event| match event.kind() {
        EventKind::Message { value, .. } => value.to::<i64>(),
        _ => None,
    });
    assert_eq!(first_count, Some(6));
    assert_eq!(host.logs(), ["alarmed"]);
    assert!(host.count("reaction_ended") >= 2 && host.count("action_ended") >= 1);

    host.world
        .set_pose(climber, [34.0, 0.0, 10.0], Vec3::X, Vec3::ZERO)
        .unwrap();
    host.world.finish_link(climber).unwrap();
    host.run(12.0);
    assert_eq!(host.logs(), ["alarmed", "across"]);
    assert!(host.count("route_point_reached") > 0 && host.count("action_started") > 2);
    assert!(host.key(sentry, "laps").to::<i64>() > Some(60) && host.count("agent_failed") == 0);
}
