//! Crowds in a world that steers: doors, links, goals that are full, and waves that spawn on one point.

use crate::host::{assets, builder, field};
use crate::throng::{Throng, at, runner, tiles};
use foeman::base::Rng;
use foeman::base::math::turned;
use foeman::space::{AgentDef, Geometry, LinkDef, MoveStatus, NavMesh, NavMeshDef};
use foeman::{Level, Vec3, Workers};

/// Two rooms, and between them a passage with this much room for centres.
fn rooms(width: f32, length: f32) -> Level {
    let is_floor =
        |x: f32, z: f32| !(14.0..14.0 + length).contains(&x) || (7.0..7.0 + width).contains(&z);
    tiles(0.25, [112 + 4 * length as u32, 56], is_floor)
        .load()
        .unwrap()
}

fn two_crowds(width: f32, length: f32, seed: u64) -> Throng {
    let (mut throng, mut rng) = (
        Throng::new(&runner("", 0.0, false), rooms(width, length)),
        Rng::new(seed),
    );
    for index in 0..20 {
        let (column, row) = ((index / 5) as f32, (index % 5) as f32);
        let mut place = || {
            at(
                2.0 + 1.8 * column + rng.range(-0.3, 0.3),
                3.0 + 2.0 * row + rng.range(-0.3, 0.3),
            )
        };
        let mirrored = |point: Vec3| point.with_x(28.0 + length - point.x);
        throng.send(place(), mirrored(place()));
        throng.send(mirrored(place()), place());
    }
    // With these, there are enough actors for the crowd's own grid.
    (0..10).for_each(|index| _ = throng.player(at(100.0, index as f32)));
    throng
}

#[test]
fn two_crowds_swap_rooms_without_overlap() {
    for (width, length, rate, most) in [
        (1.25, 1.0, 30, 26.0),
        (0.25, 1.0, 30, 35.0),
        (0.25, 6.0, 30, 44.0),
        (1.25, 1.0, 10, 55.0),
        (0.25, 1.0, 10, 75.0),
    ] {
        let mut times = Vec::new();
        for seed in 0..5 {
            let mut throng = two_crowds(width, length, seed);
            throng.dt = 1.0 / rate as f32;
            let (seconds, overlap) = throng.finish(|_| {});
            assert!(overlap <= 0.01, "{overlap} m");
            times.push(seconds);
        }
        println!("{width} m by {length} m at {rate} Hz: {times:.1?}");
        assert!(times.iter().sum::<f32>() / 5.0 <= most);
    }
}

#[test]
fn a_circle_swaps_places() {
    for (rate, most) in [(30, 12.0), (10, 22.0)] {
        let mut throng = Throng::new(&runner("", 0.0, false), field());
        throng.dt = 1.0 / rate as f32;
        for start in (0..40).map(|index| turned(Vec3::X * 12.0, 9.0 * index as f32)) {
            throng.send(start, -start);
        }
        let (seconds, overlap) = throng.finish(|_| {});
        println!("circle at {rate} Hz: {seconds:.1} s");
        assert!(
            seconds <= most && overlap <= 0.01,
            "{seconds} s, {overlap} m"
        );
    }
}

#[test]
fn two_groups_take_turns_at_a_link_and_never_meet_on_it() {
    for (each, gap, shore, rate) in [
        (6, 4.0, 9.0, 30),
        (10, 4.0, 9.0, 10),
        (30, 2.0, 9.0, 30),
        (5, 8.0, 1.0, 30),
    ] {
        // The last three metres of each shore are this wide.
        let is_floor = |x: f32, z: f32| {
            let inland = (x - 15.0 - 0.5 * gap).abs() - 0.5 * gap;
            inland > 3.0 || (inland > 0.0 && (z - 4.5).abs() < 0.5 * shore)
        };
        let mut def = tiles(1.0, [30 + gap as u32, 9], is_floor);
        def.links
            .push(LinkDef::new("ladder", at(14.5, 4.5), at(15.5 + gap, 4.5)));
        let mut throng = Throng::new(&runner("", 0.3, false), def.load().unwrap());
        throng.dt = 1.0 / rate as f32;
        for index in 0..each {
            let west = at(
                1.0 + 1.3 * (index / 6) as f32,
                1.0 + 1.3 * (index % 6) as f32,
            );
            let east = west.with_x(30.0 + gap - west.x);
            throng.send(west, east);
            throng.send(east, west);
        }
        let (seconds, _) = throng.finish(|throng| {
            let mut ways = throng.ids().into_iter().filter_map(|id| {
                match throng.world.steering(id).unwrap().status {
                    MoveStatus::AtLink { from, to, .. } => Some(from.x < to.x),
                    _ => None,
                }
            });
            let first = ways.next();
            assert!(ways.all(|way| Some(way) == first));
        });
        println!("{each} a side over {gap} m: {seconds:.1} s");
        assert!(seconds < 20.0 + 3.0 * each as f32);
    }
}

#[test]
fn a_crowd_spreads_over_two_doors_when_that_is_quicker() {
    let mut walls = Geometry::cuboid(Vec3::NEG_Y, at(40.0, 30.0)).unwrap();
    for (from, to) in [(0.0, 9.3), (10.7, 19.3), (20.7, 30.0)] {
        walls
            .append(&Geometry::cuboid(at(19.5, from), Vec3::new(20.5, 3.0, to)).unwrap())
            .unwrap();
    }
    let baked = NavMeshDef::bake(&walls, &AgentDef::sized(0.4, 1.8), &[], &mut |_| {}).unwrap();
    let baked = Level::new(Some(walls), vec![NavMesh::new(baked).unwrap()]).unwrap();
    let is_floor =
        |x: f32, z: f32| (x - 20.0).abs() > 0.9 || (z - 10.0).abs() < 0.3 || (z - 20.0).abs() < 0.3;
    for level in [baked, tiles(0.25, [160, 120], is_floor).load().unwrap()] {
        let play = |sections: &str, count: u32| {
            let (mut throng, mut by_far_door) = (
                Throng::new(&runner(sections, 0.3, false), level.clone()),
                Vec::new(),
            );
            for index in 0..count {
                let start = at(
                    3.0 + 1.2 * (index / 8) as f32,
                    5.0 + 1.2 * (index % 8) as f32,
                );
                throng.send(start, start.with_x(40.0 - start.x));
            }
            let (seconds, _) = throng.finish(|throng| {
                let is_there = |id: &_| throng.position(*id).distance(at(20.0, 20.0)) < 1.0;
                by_far_door.extend(throng.ids().into_iter().filter(is_there));
            });
            by_far_door.sort();
            by_far_door.dedup();
            (seconds, by_far_door.len())
        };
        let (queueing, spreading) = (
            play("movement: { detours: false, patience: 90 }", 80),
            play("movement: { patience: 90 }", 80),
        );
        println!("one door {queueing:.1?}, two doors {spreading:.1?}");
        assert!(queueing.1 < 10 && (15..=50).contains(&spreading.1));
        assert!(spreading.0 < 0.85 * queueing.0);
        assert_eq!(play("", 4).1, 0);
    }
}

#[test]
fn a_crowd_round_a_standing_target_comes_to_rest_and_follows_when_it_leaves() {
    for count in [60, 600] {
        let mut throng = Throng::new(&runner("", 1.5, true), field());
        let player = throng.player(Vec3::ZERO);
        for index in 0..count {
            let radius = (30.0 + 1.2 * index as f32).sqrt();
            throng.send(turned(Vec3::X * radius, 137.5 * index as f32), player);
        }
        throng.run(17.0);
        let places = |throng: &Throng| {
            Vec::from_iter(throng.ids().into_iter().map(|id| throng.position(id)))
        };
        let (mut walked, mut last) = (0.0, places(&throng));
        // Long enough for the patience of those outside to end, and their moves to start again.
        for _ in 0..20 * 30 {
            throng.tick();
            let now = places(&throng);
            walked += now
                .iter()
                .zip(&last)
                .map(|(a, b)| a.distance(*b))
                .sum::<f32>();
            last = now;
        }
        println!("{count} at rest: {:.4} m/s", walked / 20.0 / count as f32);
        assert!(walked / 20.0 / (count as f32) < 0.01 && throng.overlap() <= 0.03);
        for (id, endings) in &throng.endings {
            assert!(!endings[endings.len() - 1] || throng.position(*id).length() <= 1.55);
        }
        throng.put(player, at(30.0, 30.0));
        throng.run(8.0);
        let come_nearer = places(&throng)
            .into_iter()
            .zip(last)
            .filter(|(now, before)| now.distance(*before) > 2.0);
        assert!(come_nearer.count() * 10 > count * 9);
    }
}

#[test]
fn a_wave_that_spawns_on_one_point_spreads_out() {
    for (count, place, most) in [
        (100, Vec3::ZERO, 6.0),
        (1000, Vec3::ZERO, 15.0),
        (200, at(31.9, 31.9), 15.0),
    ] {
        let mut throng = Throng::new("archetype: orc", field());
        (0..count).for_each(|_| {
            _ = throng
                .world
                .spawn("orc", foeman::Actor::new("orc").at(place))
        });
        let spread = (1..60).find(|_| {
            throng.run(0.5);
            throng.overlap() <= 0.05
        });
        println!(
            "{count} on one point: {spread:?} half seconds, {}",
            throng.overlap()
        );
        assert!(spread.is_some_and(|halves| halves as f32 <= 2.0 * most));
    }
}

#[test]
fn threads_saves_and_snapshots_change_nothing_in_a_jam() {
    let mut def = tiles(0.5, [120, 40], |x, z| {
        (x - 20.0).abs() > 1.0 && (x - 40.0).abs() > 1.0 || (x < 30.0 && z % 8.0 < 1.0)
    });
    def.links
        .push(LinkDef::new("jump", at(38.5, 10.0), at(41.5, 10.0)));
    let (text, level) = (runner("", 1.0, true), def.load().unwrap());
    let new = |workers| {
        Throng::of(
            builder(&assets(&text))
                .level(level.clone())
                .workers(workers)
                .build()
                .unwrap(),
        )
    };
    let mut throngs = [new(Workers::inline()), new(Workers::with_threads(3))];
    for throng in &mut throngs {
        let players = [at(45.0, 10.0), at(10.0, 10.0)].map(|place| throng.player(place));
        for index in 0..250 {
            let place = at(1.0 + (index / 15) as f32, 1.0 + 1.2 * (index % 15) as f32);
            let is_east = index % 5 == 0;
            throng.send(
                if is_east {
                    place.with_x(60.0 - place.x)
                } else {
                    place
                },
                players[usize::from(is_east)],
            );
        }
    }
    for tick in 0..450 {
        throngs.iter_mut().for_each(Throng::tick);
        assert!(
            throngs[0].world.velocities() == throngs[1].world.velocities(),
            "tick {tick}"
        );
        if tick % 23 == 0 {
            let mut bytes = throngs[1].world.save().unwrap();
            if tick % 2 == 0 {
                throngs[1].world.snapshot(&mut bytes).unwrap();
            }
            throngs[1] = new(Workers::with_threads(3));
            throngs[1].world.restore(bytes).unwrap();
            assert!(throngs[0].world.velocities() == throngs[1].world.velocities());
        }
    }
}
