//! What a change to the level does to the agents in it.

use crate::host::{Host, assets, builder, orc};
use foeman::space::{
    AgentDef, Chunk, Geometry, NavFilter, NavMesh, NavMeshDef, NavPoint, Obstacle, Ray, RayFilter,
    Scratch, Shape,
};
use foeman::{ActorId, Budgets, CommandKind, Level, Vec3};

fn slab(west: f32, east: f32) -> Geometry {
    Geometry::cuboid(Vec3::new(west, -1.0, -10.0), Vec3::new(east, 0.0, 10.0)).unwrap()
}

fn baked(geometry: Geometry) -> Level {
    let def = NavMeshDef::bake(&geometry, &AgentDef::sized(0.4, 1.8), &[], &mut |_| {});
    Level::new(Some(geometry), vec![NavMesh::new(def.unwrap()).unwrap()]).unwrap()
}

fn chunk(geometry: Geometry) -> Chunk {
    Chunk::builder().geometry(geometry).build().unwrap()
}

/// It crosses the whole hall, where X is 20.
fn wall() -> Chunk {
    chunk(Geometry::cuboid(Vec3::new(19.8, 0.0, -10.0), Vec3::new(20.2, 3.0, 10.0)).unwrap())
}

fn crate_at(x: f32, z: f32) -> Obstacle {
    let (half_size, yaw) = (Vec3::ONE, 0.0);
    Obstacle::new(Shape::Box { half_size, yaw }, Vec3::new(x, 1.0, z)).carving()
}

/// A hall from 0 to 40 along X, with this budget for rebuilding.
fn hall(rebuilds: u32) -> Host {
    let root = "[selector: [[move_to: goal, log: done], log: failed], idle]";
    let assets = assets(&orc("", "goal: point", root));
    let mut host = Host::of(
        builder(&assets)
            .level(baked(slab(0.0, 40.0)))
            .build()
            .unwrap(),
    );
    let mut budgets = Budgets::default();
    budgets.rebuilds = rebuilds.try_into().ok();
    host.world.set_budgets(budgets);
    host
}

fn walker(host: &mut Host, z: f32, goal_x: f32) -> ActorId {
    let id = host.enemy("orc", 2.0, z);
    host.world
        .set_key(id, "goal", Vec3::new(goal_x, 0.0, z))
        .unwrap();
    id
}

/// The Z of the goal of each path that has been sent since this was last asked.
fn new_paths(host: &mut Host) -> Vec<f32> {
    let goal = |command| match command {
        CommandKind::Move { path, .. } => Some(path.last()?.position.z.round()),
        _ => None,
    };
    host.commands.drain(..).filter_map(goal).collect()
}

#[test]
fn a_crate_replans_only_the_move_that_it_blocks() {
    let mut host = hall(64);
    let [blocked, _] = [-5.0, 5.0].map(|z| walker(&mut host, z, 30.0));
    host.run(2.0);
    assert_eq!(new_paths(&mut host), [-5.0, 5.0]);
    host.world.add_obstacle(crate_at(15.0, -5.0)).unwrap();
    let distance = |_| {
        host.tick();
        host.position(blocked).distance(Vec3::new(15.0, 0.0, -5.0))
    };
    let nearest = (0..500).map(distance).fold(f32::INFINITY, f32::min);
    assert!((1.3..2.0).contains(&nearest), "{nearest}");
    assert_eq!(new_paths(&mut host), [-5.0]);
    assert_eq!(host.logs(), ["done"; 2]);
}

#[test]
fn a_wall_that_falls_replans_only_the_move_that_it_had_cut_short() {
    let mut host = hall(10_000);
    host.world.add_chunk("wall", wall()).unwrap();
    host.tick();
    walker(&mut host, -5.0, 30.0);
    walker(&mut host, 5.0, 15.0);
    host.run(1.0);
    new_paths(&mut host);
    host.world.unload_chunk("wall").unwrap();
    host.tick();
    assert_eq!(new_paths(&mut host), [-5.0]);
    host.run(25.0);
    assert_eq!(host.logs(), ["done"; 2]);
}

#[test]
fn sight_and_paths_switch_over_in_the_tick_of_the_event() {
    let mut host = hall(1);
    let [west, east] = [10.0, 30.0].map(|x| Vec3::new(x, 1.0, 0.0));
    host.world.add_chunk("wall", wall()).unwrap();
    let mut ticks = 0;
    while host.world.is_rebuilding() {
        host.tick();
        let (world, scratch) = (&host.world, &mut Scratch::new());
        let is_hidden = world
            .collision()
            .unwrap()
            .blocked(&Ray::new(west, east), &RayFilter::ALL);
        let [from, to] = [west, east].map(NavPoint::at);
        let is_cut = !world
            .navigation()
            .unwrap()
            .reachable(from, to, &NavFilter::DEFAULT, scratch);
        let has_loaded = host.texts("chunk_loaded", "name") == ["wall"];
        assert_eq!([is_hidden, is_cut, has_loaded], [!world.is_rebuilding(); 3]);
        ticks += 1;
    }
    assert!(ticks > 1);
}

#[test]
fn an_agent_whose_ground_goes_is_told_and_its_move_fails() {
    let mut host = hall(10_000);
    host.world
        .add_chunk("pier", chunk(slab(40.0, 70.0)))
        .unwrap();
    host.tick();
    let (stranded, _) = (host.enemy("orc", 60.0, 0.0), walker(&mut host, 0.0, 12.0));
    host.world.set_key(stranded, "goal", Vec3::X * 5.0).unwrap();
    host.run(0.5);
    host.world.unload_chunk("pier").unwrap();
    host.run(12.0);
    let lost = host
        .events
        .iter()
        .filter(|event| event.name() == "ground_lost");
    assert_eq!(
        Vec::from_iter(lost.map(|event| event.agent())),
        [Some(stranded)]
    );
    assert_eq!(host.logs(), ["failed", "done"]);
}

#[test]
fn an_agent_that_a_crate_lands_on_is_told_and_walks_on() {
    let mut host = hall(64);
    let agent = walker(&mut host, 0.0, 12.0);
    host.run(1.0);
    host.world
        .add_obstacle(crate_at(host.position(agent).x, 0.2))
        .unwrap();
    host.run(12.0);
    assert_eq!(
        (host.count("ground_lost"), host.logs()),
        (1, vec!["done".into()])
    );
}

#[test]
fn a_save_or_a_snapshot_from_any_tick_of_a_change_plays_on_the_same() {
    let change = |host: &mut Host, tick: u32| {
        match tick {
            2 => host.world.add_chunk("wall", wall()).unwrap(),
            3 | 20 => {
                _ = host
                    .world
                    .add_obstacle(crate_at(8.0, tick as f32 / 4.0))
                    .unwrap()
            }
            12 => host.world.unload_chunk("wall").unwrap(),
            18 => host.world.replace_level(baked(slab(-4.0, 36.0))).unwrap(),
            _ => {}
        }
        host.tick();
    };
    let mut host = hall(2);
    walker(&mut host, 0.0, 30.0);
    let mut stored = Vec::new();
    for tick in 0..24 {
        let mut snapshot = Vec::new();
        host.world.snapshot(&mut snapshot).unwrap();
        stored.push((tick, host.world.save().unwrap(), snapshot));
        change(&mut host, tick);
    }
    let (end, mut twin) = (host.world.save().unwrap(), hall(64));
    for (first, save, snapshot) in stored.into_iter().rev() {
        assert_eq!(twin.world.restore(save).unwrap(), []);
        host.world.restore(snapshot).unwrap();
        for host in [&mut host, &mut twin] {
            (first..24).for_each(|tick| change(host, tick));
            assert!(host.world.save().unwrap() == end, "from tick {first}");
        }
    }
}
