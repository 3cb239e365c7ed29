use super::yard::{Yard, at, floor};
use foeman_core::math::turned;
use foeman_core::{Actor, Gait, GameTime, JobSystem, Rng, Vec3, Workers};
use foeman_space::MoveStatus;

fn on_circle(index: usize, count: usize, radius: f32) -> Vec3 {
    turned(Vec3::X * radius, 360.0 * index as f32 / count as f32)
}

/// Two rooms, and between them a passage with this much room for centres.
fn rooms(width: f32, length: f32) -> Yard {
    let far = 14.0 + length;
    Yard::on(&floor(&[
        [0.0, 0.0, 14.0, 14.0],
        [14.0, 7.0, far, 7.0 + width],
        [far, 0.0, far + 14.0, 14.0],
    ]))
}

/// Two crowds that swap rooms, from places that differ with the seed.
fn two_crowds(width: f32, length: f32, each: usize, seed: u64) -> Yard {
    let (mut yard, mut rng) = (rooms(width, length), Rng::new(seed));
    for index in 0..each {
        let (column, row) = ((index / 5) as f32, (index % 5) as f32);
        let mut place = || {
            at(
                2.0 + 1.8 * column + rng.range(-0.3, 0.3),
                3.0 + 2.0 * row + rng.range(-0.3, 0.3),
            )
        };
        let mirrored = |point: Vec3| point.with_x(28.0 + length - point.x);
        yard.add_going(place(), mirrored(place()));
        yard.add_going(mirrored(place()), place());
    }
    yard
}

#[test]
fn two_who_meet_head_on_or_cross_lose_little_time() {
    for (name, start) in [("head on", at(5.0, 0.0)), ("crossing", at(0.0, 5.0))] {
        for (gait, alone) in [(Gait::Walk, 6.4), (Gait::Run, 2.8), (Gait::Sprint, 2.1)] {
            let mut yard = Yard::open();
            yard.add_going(at(-5.0, 0.0), at(5.0, 0.0));
            yard.add_going(start, -start);
            yard.walkers
                .iter_mut()
                .for_each(|walker| walker.body.set_gait(gait));
            yard.expect_arrivals(name, alone + 0.8);
        }
    }
}

#[test]
fn without_avoidance_they_walk_through_each_other() {
    let mut yard = Yard::open();
    yard.profile = yard.profile.with_avoidance(false);
    yard.add_going(at(-5.0, 0.0), at(5.0, 0.0));
    yard.add_going(at(5.0, 0.0), at(-5.0, 0.0));
    yard.finish();
    assert!(yard.overlap > 0.6);
}

#[test]
fn a_circle_swaps_places_at_any_tick_rate() {
    for (count, rate, seconds) in [
        (8, 30, 9.0),
        (40, 30, 14.0),
        (40, 60, 14.0),
        (40, 10, 25.0),
        (40, 2, 70.0),
    ] {
        let mut yard = Yard::open();
        yard.dt = 1.0 / rate as f32;
        if rate == 2 {
            // The knot in the middle can hold a body for longer than the usual patience.
            yard.profile = yard.profile.with_patience(40.0);
        }
        for start in (0..count).map(|index| on_circle(index, count, 12.0)) {
            yard.add_going(start, -start);
        }
        yard.expect_arrivals(&format!("circle of {count} at {rate} Hz"), seconds);
    }
}

#[test]
fn two_crowds_get_through_a_doorway() {
    for (width, length, seconds) in [(1.25, 1.0, 35.0), (0.25, 1.0, 50.0), (0.25, 6.0, 60.0)] {
        for seed in 0..5 {
            let name = format!("40 through {width} m by {length} m");
            two_crowds(width, length, 20, seed).expect_arrivals(&name, seconds);
        }
    }
}

#[test]
fn one_of_two_backs_out_of_a_bent_single_file_corridor() {
    let bent = [
        [0., 0., 5., 5.],
        [5., 2., 10., 2.25],
        [9.75, 2., 10., 8.],
        [7., 8., 13., 13.],
    ];
    let mut yard = Yard::on(&floor(&bent));
    yard.add_going(at(1.0, 2.0), at(10.0, 12.0));
    yard.add_going(at(10.0, 11.0), at(1.0, 1.0));
    yard.expect_arrivals("bent corridor", 16.0);
}

#[test]
fn an_idle_agent_in_a_corridor_is_passed_or_makes_way() {
    for (width, seconds, moves) in [(2.5, 4.0, false), (1.0, 5.0, true), (0.25, 8.0, true)] {
        let mut yard = rooms(width, 6.0);
        let middle = 7.0 + width / 2.0;
        yard.add(at(17.0, middle));
        yard.add_going(at(11.0, middle), at(24.0, middle));
        yard.expect_arrivals(&format!("idle in {width} m"), seconds);
        assert_eq!(yard.walkers[0].walked > 0.0, moves);
        yard.run(1.0);
        assert!(
            yard.walkers
                .iter()
                .all(|walker| !walker.state.is_active(&walker.body))
        );
    }
}

#[test]
fn a_body_that_does_not_yield_is_waited_for_until_patience_ends() {
    let mut yard = rooms(0.25, 6.0);
    yard.add(at(17.0, 7.1));
    yard.walkers[0].body.stagger(GameTime::NEVER);
    yard.add_going(at(11.0, 7.1), at(24.0, 7.1));
    yard.run(15.0);
    assert_eq!(yard.walkers[1].steering.status, MoveStatus::Waiting);
    let mut freed = yard.clone();
    freed.walkers[0].body.end_stagger();
    freed.expect_arrivals("freed", 6.0);
    assert!(yard.finish() < 8.0);
    assert_eq!(
        (yard.walkers[1].outcome, yard.walkers[0].walked),
        (Some(false), 0.0)
    );
    assert!(yard.overlap <= 0.01);
}

#[test]
fn a_pocket_between_bodies_that_do_not_yield_is_walked_round() {
    let pair = [at(4.0, 0.53), at(4.0, -0.53)];
    let cup = [
        at(4.0, 0.0),
        at(3.8, 0.85),
        at(3.8, -0.85),
        at(3.2, 1.5),
        at(3.2, -1.5),
    ];
    for blockers in [&pair[..], &cup] {
        let mut yard = Yard::open();
        yard.add_going(at(3.1, 0.0), at(7.0, 0.0));
        for blocker in blockers {
            yard.add_player(*blocker);
        }
        yard.expect_arrivals("pocket", 9.0);
    }
}

#[test]
fn the_dead_and_those_on_another_floor_are_no_obstacle() {
    let mut yard = Yard::open();
    yard.add_going(at(0.0, 0.0), at(8.0, 0.0));
    yard.add_player(Vec3::new(3.0, 2.0, 0.0));
    let corpse = yard.add_player(at(5.0, 0.0));
    yard.actors.get_mut(corpse).unwrap().set_alive(false);
    yard.finish();
    assert!(yard.walkers[0].walked <= 8.0);
}

#[test]
fn it_keeps_clear_of_a_player_who_walks_straight_at_it() {
    let mut yard = Yard::open();
    yard.add_going(at(0.0, 0.0), at(12.0, 0.0));
    let player = yard.add_player(at(10.0, 0.0));
    for tick in 0..120 {
        let (place, velocity) = (at(10.0 - tick as f32 * 5.0 / 30.0, 0.0), Vec3::NEG_X * 5.0);
        yard.actors
            .set_pose(player, place, velocity, velocity)
            .unwrap();
        assert!(yard.position(0).distance(place) >= 0.79);
        yard.tick();
    }
    assert_eq!(yard.walkers[0].outcome, Some(true));
}

#[test]
fn a_taken_goal_counts_as_reached_from_beside_its_taker() {
    for radius in [0.4, 1.0] {
        let mut yard = Yard::open();
        yard.add_going(at(0.0, 0.0), at(8.0, 0.0));
        yard.actors
            .insert(Actor::new("taker").at(at(8.1, 0.1)).with_size(radius, 2.0))
            .unwrap();
        yard.expect_arrivals("taken goal", 2.5);
        let gap = yard.position(0).distance(at(8.1, 0.1)) - 0.4 - radius;
        assert!((-0.01..0.06).contains(&gap), "{gap}");
    }
}

#[test]
fn a_crowd_sent_to_one_point_settles_round_it() {
    for spread in [40, 200] {
        let mut yard = Yard::open();
        for index in 0..40 {
            yard.add_going(
                on_circle(index, spread, 10.0 + (index % 4) as f32),
                Vec3::ZERO,
            );
        }
        yard.expect_arrivals("40 to one point", 9.0);
        let farthest = (0..40)
            .map(|who| yard.position(who).length())
            .fold(0.0, f32::max);
        println!("the farthest stands {farthest:.1} m off");
        assert!(farthest < 6.5);
    }
}

#[test]
fn forty_close_on_a_moving_player_and_strafe_round_it() {
    let (mut yard, mut rng) = (Yard::open(), Rng::new(1));
    (0..40).for_each(|index| _ = yard.add(on_circle(index, 40, 15.0)));
    let player = yard.add_player(at(4.0, 0.0));
    let (mut ended, mut failed, mut into_player) = (0, 0, 0.0_f32);
    for tick in 0..30 * 30 {
        let outward = turned(Vec3::X, tick as f32 * 0.7);
        let (place, velocity) = (outward * 4.0, turned(outward, 90.0) * 1.47);
        yard.actors
            .set_pose(player, place, velocity, velocity)
            .unwrap();
        for who in 0..40 {
            let offset = yard.position(who) - place;
            into_player = into_player.max(0.8 - offset.length());
            if yard.walkers[who].body.current_move().is_some() {
                continue;
            }
            ended += 1;
            failed += u32::from(yard.walkers[who].outcome == Some(false));
            if offset.length() > 3.5 {
                yard.send(who, player, 2.0);
            } else {
                let bearing = turned(offset.normalize(), rng.range(-70.0, 70.0));
                yard.send(who, place + bearing * rng.range(2.0, 5.0), 0.3);
            }
        }
        yard.tick();
    }
    println!(
        "strafing: {ended} moves, {failed} failed, overlap {:.3} m, with the player {into_player:.3} m",
        yard.overlap
    );
    assert!(ended > 200 && failed == 0);
    assert!(yard.overlap <= 0.01 && into_player <= 0.5);
}

#[test]
fn agents_spawned_on_one_spot_part_and_come_to_rest() {
    for (count, corner, seconds) in [(2, false, 0.6), (20, false, 4.0), (10, true, 5.0)] {
        let mut yard = rooms(1.0, 1.0);
        (0..count).for_each(|_| _ = yard.add(if corner { at(0.0, 0.0) } else { at(7.0, 7.0) }));
        while yard.overlap_now() > 0.03 && yard.now < GameTime::new(seconds) {
            yard.tick();
        }
        println!("{count} on one spot: {:.1} s", yard.now.as_f64());
        assert!(
            yard.overlap_now() <= 0.03,
            "{count}: {}",
            yard.overlap_now()
        );
        yard.run(2.0);
        assert!(
            yard.walkers
                .iter()
                .all(|walker| !walker.state.is_active(&walker.body))
        );
    }
}

struct ThreeThreads;

impl JobSystem for ThreeThreads {
    fn threads(&self) -> usize {
        3
    }

    fn parallel_for(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        std::thread::scope(|scope| {
            (0..count).for_each(|index| _ = scope.spawn(move || job(index)))
        });
    }
}

#[test]
fn threads_the_order_of_nudges_and_a_save_change_no_bit() {
    let saved = |yard: &Yard| postcard::to_stdvec(&(&yard.walkers, &yard.actors)).unwrap();
    let mut plain = two_crowds(0.25, 1.0, 20, 0);
    let mut other = plain.clone();
    other.workers = Workers::on(ThreeThreads);
    let mut nudges = 0;
    for _ in 0..300 {
        plain.tick();
        other.tick();
        assert!(saved(&plain) == saved(&other));
        (other.walkers, other.actors) = postcard::from_bytes(&saved(&other)).unwrap();
        nudges += plain
            .walkers
            .iter()
            .filter_map(|walker| walker.steering.nudge)
            .count();
    }
    assert!(nudges > 100);
}

#[test]
fn the_order_in_which_neighbours_are_found_changes_no_bit() {
    let mut plain = two_crowds(1.25, 1.0, 20, 0);
    let mut other = plain.clone();
    for (index, walker) in other.walkers.iter().enumerate() {
        let team = [foeman_core::Team::PLAYERS, foeman_core::Team::ENEMIES][index % 3 % 2];
        other.actors.set_team(walker.body.agent(), team).unwrap();
    }
    plain.run(10.0);
    other.run(10.0);
    assert!((0..40).all(|who| plain.position(who) == other.position(who)));
}

#[test]
fn a_crowd_finds_the_neighbours_that_a_search_through_the_actors_does() {
    for (seed, origin, floors, rate) in [
        (1, 0.0, 1, 30),
        (2, -4000.0, 1, 30),
        (3, 60.0, 7, 30),
        (4, 0.0, 2, 1),
    ] {
        let (mut plain, mut rng) = (Yard::open(), Rng::new(seed));
        (plain.dt, plain.profile) = (
            1.0 / rate as f32,
            plain.profile.with_neighbours(5 + 3 * seed as u8),
        );
        for index in 0..240 {
            let (floor, spot) = (index % floors, index / floors);
            let mut near = |middle: u32| origin + 1.5 * middle as f32 + rng.range(-0.3, 0.3);
            let start = Vec3::new(near(spot % 12), 2.1 * floor as f32 - 5.0, near(spot / 12));
            plain.add_going(start, start + turned(Vec3::X * 20.0, rng.range(0.0, 360.0)));
        }
        let giant = Actor::new("giant").at(Vec3::new(origin - 7.0, -5.0, origin + 5.0));
        plain.actors.insert(giant.with_size(6.0, 12.0)).unwrap();
        let mut gridded = plain.clone();
        gridded.crowd = Some(Default::default());
        for tick in 0..8 {
            plain.tick();
            gridded.tick();
            let apart = (0..240).map(|who| plain.position(who).distance(gridded.position(who)));
            assert!(apart.fold(0.0, f32::max) < 1e-3, "seed {seed}, tick {tick}");
        }
    }
}
