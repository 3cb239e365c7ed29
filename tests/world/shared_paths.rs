//! The paths of moves: shared between those with one goal, sliced under a budget, and nearly the shortest.

use crate::host::{assets, builder};
use crate::throng::{Throng, at, runner, tiles};
use foeman::base::Rng;
use foeman::base::math::flat_distance;
use foeman::space::{
    AgentDef, AreaDef, Geometry, LevelDef, LinkDef, Measure, NavFilter, NavMesh, NavMeshDef,
    NavPoint, Navigation, Path, PathRequest, Scratch,
};
use foeman::{ActorId, Budgets, Level, Vec3, Workers};
use std::num::NonZero;

const GHOSTS: &str = "movement: { avoidance: false }";

/// Square rooms 10 m wide. A seeded half of the walls have a doorway, and so does each along the edge.
fn maze(rooms: u32, seed: u64) -> LevelDef {
    tiles(1.0, [10 * rooms; 2], |x, z| {
        let (column, row) = (x as u64, z as u64);
        let has_door = column < 10
            || row < 10
            || Rng::new(seed).keyed(column / 5 * 999 + row / 5).unit() < 0.6;
        match (column % 10, row % 10) {
            (9, 2 | 3) | (2 | 3, 9) => has_door,
            (9, _) | (_, 9) | (6, 6) => false,
            _ => true,
        }
    })
}

fn place(level: &Level, seed: u64) -> Vec3 {
    level
        .random_place(seed, &NavFilter::DEFAULT)
        .unwrap()
        .position
}

fn with_path_units(units: u64) -> Budgets {
    let mut budgets = Budgets::default();
    budgets.path_units = NonZero::new(units);
    budgets
}

/// Checks that an agent's last path can be walked, and gives its length over the shortest between its ends.
fn stretch(throng: &Throng, id: ActorId, goal: Vec3) -> f32 {
    let (level, path) = (throng.world.level().unwrap(), &throng.paths[&id]);
    let (mut scratch, mut best) = (Scratch::new(), Path::default());
    let mut shortest = |from, to| {
        let request = PathRequest::new(NavPoint::at(from), NavPoint::at(to));
        level.find_path(&request, &NavFilter::DEFAULT, &mut scratch, &mut best);
        assert!(best.is_complete());
        (best.flat_length(), best.measure(Measure::Cost))
    };
    assert!(path[path.len() - 1].position.distance(goal) < 0.01);
    let mut length = 0.0;
    for leg in path.windows(2) {
        let straight = flat_distance(leg[0].position, leg[1].position);
        let walk = shortest(leg[0].position, leg[1].position).0;
        assert!(
            walk <= straight * 1.001 + 0.01,
            "a leg of {straight} m takes {walk} m"
        );
        length += straight;
    }
    length / shortest(path[0].position, goal).0
}

fn levels() -> [Level; 3] {
    let (mut linked, mut marshy) = (maze(20, 2), maze(20, 3));
    for index in 1..19 {
        let (x, z) = (10.0 * index as f32, 10.0 * (index * 7 % 19) as f32 + 5.0);
        let mut link = LinkDef::new("jump", at(x - 1.5, z), at(x + 0.5, z));
        link.one_way = index % 2 == 0;
        linked.links.push(link);
    }
    // It is out of everyone's way, but has the searches weigh costs.

    marshy.areas.push(AreaDef::new("marsh", 3.0));
    let rows = marshy.tiles.as_mut().unwrap();
    rows.rows[0].replace_range(..1, "m");
    rows.legend.insert('m', "marsh".into());
    [maze(20, 1), linked, marshy].map(|def| def.load().unwrap())
}

#[test]
fn ten_times_the_agents_with_one_goal_take_little_more_work() {
    let level = maze(30, 1).load().unwrap();
    let [few, many] = [200, 2000].map(|count| {
        let mut throng = Throng::new(&runner(GHOSTS, 1.0, false), level.clone());
        let player = throng.player(place(&level, 0));
        (1..=count).for_each(|seed| _ = throng.send(place(&level, seed), player));
        throng.tick();
        assert_eq!(throng.world.stats().paths, count);
        throng.world.stats().path_units
    });
    println!("{few} units for 200, {many} for 2,000");
    assert!(many < 5 * few && many < 2000 * 300);
}

#[test]
fn a_path_is_within_three_percent_of_the_shortest_however_it_was_found() {
    for (level, units) in levels()
        .iter()
        .flat_map(|level| [(level, 0), (level, 2000)])
    {
        let mut throng = Throng::new(
            &runner("movement: { avoidance: false, patience: 100 }", 0.5, false),
            level.clone(),
        );
        throng.world.set_budgets(with_path_units(units));
        let (goal, mut rng) = (at(103.0, 102.0), Rng::new(1));
        let mut goals = Vec::new();
        for seed in 0..120 {
            let near = goal + at(rng.range(-1.0, 1.0), rng.range(-1.0, 1.0)) * (seed % 3) as f32;
            let own = if seed % 6 == 0 {
                place(level, 1000 + seed)
            } else {
                near
            };
            goals.push((throng.send(place(level, seed), own), own));
        }
        // They stand still, so that each keeps its first path.
        throng.dt = 1e-4;
        while throng.paths.len() < goals.len() {
            throng.tick();
            assert!(throng.world.ticks() < 2000);
        }
        let worst = goals
            .iter()
            .map(|&(id, goal)| stretch(&throng, id, goal))
            .fold(0.0, f32::max);
        println!(
            "budget {units}: {worst:.4} in {} ticks",
            throng.world.ticks()
        );
        assert!(worst <= 1.03);
    }
}

#[test]
fn a_budget_slices_one_long_search_and_short_ones_go_past_it() {
    let level = maze(40, 1).load().unwrap();
    let mut throng = Throng::new(&runner(GHOSTS, 0.5, false), level);
    throng.world.set_budgets(with_path_units(256));
    let far = throng.send(at(2.0, 2.0), at(392.0, 392.0));
    throng.run(0.1);
    let near = throng.send(at(2.0, 2.0), at(14.0, 4.0));
    throng.run(0.1);
    assert!(throng.paths.contains_key(&near) && !throng.paths.contains_key(&far));
    let mut ticks = Vec::new();
    while !throng.paths.contains_key(&far) {
        throng.tick();
        ticks.push(throng.world.stats().path_units);
    }
    assert!(
        ticks.len() > 5 && ticks.iter().all(|&units| units <= 3 * 256),
        "{ticks:?}"
    );
    assert!(stretch(&throng, far, at(392.0, 392.0)) <= 1.03);
}

#[test]
fn a_sliced_search_ends_though_the_level_changes_on_every_tick() {
    let mut def = maze(40, 1);
    let rows = def.tiles.as_mut().unwrap();
    rows.rows[0].replace_range(..1, "g");
    rows.legend.insert('g', "gate".into());
    let mut throng = Throng::new(&runner(GHOSTS, 0.5, false), def.load().unwrap());
    throng.world.set_budgets(with_path_units(128));
    let far = throng.send(at(2.0, 2.0), at(392.0, 392.0));
    for tick in 0..20 {
        throng.world.set_closed("gate", tick % 2 == 0).unwrap();
        throng.tick();
    }
    assert!(throng.paths.contains_key(&far));
}

#[test]
fn chasers_of_a_runner_get_the_same_paths_on_any_threads_and_across_saves() {
    for (level, units) in levels().iter().zip([0, 3000, 20_000]) {
        let text = assets(&runner(GHOSTS, 1.0, true));
        let new = |workers| {
            builder(&text)
                .level(level.clone())
                .workers(workers)
                .build()
                .unwrap()
        };
        let mut throngs =
            [Workers::inline(), Workers::with_threads(3)].map(|it| Throng::of(new(it)));
        let mut player = None;
        for throng in &mut throngs {
            throng.world.set_budgets(with_path_units(units));
            let id = *player.insert(throng.player(at(102.0, 102.0)));
            (0..200).for_each(|seed| _ = throng.send(place(level, seed), id));
        }
        let mut rollback = Vec::new();
        for tick in 0..150 {
            for throng in &mut throngs {
                throng.put(
                    player.unwrap(),
                    at(104.0, 104.0) + foeman::base::math::turned(Vec3::X * 3.5, 2.0 * tick as f32),
                );
                throng.tick();
            }
            assert_eq!(
                throngs[0].world.stats(),
                throngs[1].world.stats(),
                "tick {tick}"
            );
            assert!(throngs[0].paths == throngs[1].paths, "tick {tick}");
            let other = &mut throngs[1].world;
            if tick % 29 == 1 {
                let saved = other.save().unwrap();
                *other = new(Workers::with_threads(3));
                other.restore(saved).unwrap();
            } else if tick % 7 == 0 {
                // Its searches then run ahead of where the snapshot has them.
                other.snapshot(&mut rollback).unwrap();
                (0..3).for_each(|_| other.tick(0.03).unwrap());
                other.restore(&rollback).unwrap();
            }
        }
        assert_eq!(throngs[0].paths.len(), 200);
    }
}

#[test]
fn chasers_on_a_winding_way_plan_seldom_and_together_until_they_see_their_quarry() {
    let walls = Vec::from_iter((1..10).map(|lane| {
        let (x, z) = (3.0 * lane as f32, 2.0 * (lane % 2) as f32);
        [[x, 0.0, z], [x + 0.3, 3.0, z + 18.0]]
    }));
    let mut throng = Throng::new(
        &runner(GHOSTS, 1.0, true),
        crate::honest_moves::yard(&walls),
    );
    let player = throng.player(at(28.5, 10.0));
    let chasers = [4.0, 8.0, 12.0, 16.0].map(|z| throng.send(at(1.5, z), player));
    throng.run(0.2);
    let mut ticks_with_paths = 0;
    for tick in 0..15 * 30 {
        throng.put(player, at(28.5, 10.0 + 8.0 * (tick as f32 / 60.0).sin()));
        throng.tick();
        ticks_with_paths += u32::from(throng.world.stats().paths > 0);
    }
    assert!((1..=4).contains(&ticks_with_paths), "{ticks_with_paths}");

    let behind = throng.position(chasers[0]) - 0.5 * throng.world.velocities()[chasers[0].index()];
    throng.put(player, behind);
    throng.run(2.0);
    assert_eq!(throng.endings[&chasers[0]].first(), Some(&true));
}

/// Storeys 40 m square with 49 pillars each, joined by ramps at alternate sides.
fn tower(storeys: u32) -> Level {
    let block = |low: [f32; 3], high: [f32; 3]| Geometry::cuboid(low.into(), high.into()).unwrap();
    let mut geometry = block([0.0, -0.3, 0.0], [40.0, 0.0, 40.0]);
    for storey in 0..storeys {
        let (y, x) = (4.0 * storey as f32, [40.0, -4.0][storey as usize % 2]);
        let mut parts = Vec::from_iter((0..49).map(|pillar| {
            let [x, z] = [pillar % 7, pillar / 7].map(|index| 4.5 + 5.0 * index as f32);
            block([x, y, z], [x + 1.0, y + 3.7, z + 1.0])
        }));
        if storey + 1 < storeys {
            let ramp = [
                [x, y, 14.0],
                [x, y + 4.0, 26.0],
                [x + 4.0, y + 4.0, 26.0],
                [x + 4.0, y, 14.0],
            ];
            parts.extend([
                block([x, y - 0.3, 10.0], [x + 4.0, y, 14.0]),
                Geometry::new(ramp, [[0, 1, 2], [0, 2, 3]]).unwrap(),
                block([x, y + 3.7, 26.0], [x + 4.0, y + 4.0, 30.0]),
                block([0.0, y + 3.7, 0.0], [40.0, y + 4.0, 40.0]),
            ]);
        }
        parts.iter().for_each(|part| geometry.append(part).unwrap());
    }
    let def = NavMeshDef::bake(&geometry, &AgentDef::sized(0.4, 1.8), &[], &mut |_| {});
    Level::new(Some(geometry), vec![NavMesh::new(def.unwrap()).unwrap()]).unwrap()
}

#[test]
fn chasers_in_a_tower_keep_their_fields_while_the_runner_runs_and_then_catch_him() {
    let level = tower(12);
    let (mut route, start) = (Path::default(), Vec3::new(2.0, 16.0, 2.0));
    let request = PathRequest::new(NavPoint::at(start), NavPoint::at(Vec3::new(2.0, 32.0, 2.0)));
    level.find_path(
        &request,
        &NavFilter::DEFAULT,
        &mut Scratch::new(),
        &mut route,
    );
    // A runner whose velocity is not reported counts as standing, so every path must be nearly the shortest.
    let [standing, running] = [0.0, 30.0].map(|reported| {
        let mut throng = Throng::new(&runner(GHOSTS, 1.5, false), level.clone());
        let player = throng.player(start);
        (1..=60).for_each(|seed| _ = throng.send(place(&level, seed), player));
        throng.run(0.1);
        let (mut position, mut units) = (start, 0);
        for &corner in route.points() {
            while position != corner {
                let step = (corner - position).clamp_length_max(0.15);
                position = position.move_towards(corner, 0.15);
                let moved = throng
                    .world
                    .set_pose(player, position, step, step * reported);
                moved.unwrap();
                throng.tick();
                units += throng.world.stats().path_units;
            }
        }
        throng.put(player, position);
        throng.finish(|_| {});
        units
    });
    println!("{standing} units against {running}");
    assert!(running * 3 < standing * 2);
}
