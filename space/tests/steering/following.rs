use super::yard::{Yard, at, floor};
use foeman_core::load::Positive;
use foeman_core::{Gait, GameTime, MoveRequest, Place, Vec3};
use foeman_space::{MoveStatus, MovementProfile, Steering};

/// From (1, 1) to (1, 9) is 22 m and more, round two hairpins.
fn hairpins() -> Yard {
    Yard::on(&floor(&[
        [0., 0., 10., 2.],
        [8., 0., 10., 6.],
        [2., 4., 10., 6.],
        [2., 4., 4., 10.],
        [0., 8., 10., 10.],
    ]))
}

#[test]
fn each_gait_gathers_speed_keeps_its_pace_and_stops_on_the_goal() {
    for (gait, pace) in [(Gait::Walk, 1.6), (Gait::Run, 4.0), (Gait::Sprint, 6.0)] {
        let mut yard = Yard::open();
        yard.add_going(at(0.0, 0.0), at(0.0, 20.0));
        yard.walkers[0].body.set_gait(gait);
        yard.tick();
        assert!(
            yard.walkers[0]
                .steering
                .velocity
                .abs_diff_eq(Vec3::Z * 0.4, 1e-4)
        );
        yard.run(1.0);
        let steering = yard.walkers[0].steering;
        assert!(steering.velocity.abs_diff_eq(Vec3::Z * pace, 1e-4));
        assert_eq!(
            (steering.status, steering.facing),
            (MoveStatus::Following, Some(Vec3::Z))
        );
        yard.expect_arrivals("straight", 20.0 / pace);
        assert!(yard.position(0).distance(at(0.0, 20.0)) <= 0.021);
    }
}

#[test]
fn no_tick_length_makes_it_overshoot_or_leave_the_path() {
    for dt in [1.0 / 240.0, 1.0 / 30.0, 0.2, 1.0, 10.0] {
        let mut yard = hairpins();
        yard.dt = dt;
        yard.add_going(at(1.0, 1.0), at(9.0, 9.0));
        yard.expect_arrivals("hairpins", 6.2 + 8.0 * dt);
        let walker = &yard.walkers[0];
        assert!(yard.position(0).distance(at(9.0, 9.0)) <= 0.021);
        assert!(
            (20.0..22.0).contains(&walker.walked),
            "{dt}: {}",
            walker.walked
        );
        assert_eq!((walker.paths, yard.stuck_ticks), (1, 0), "{dt}");
    }
}

#[test]
fn a_fast_sluggish_body_does_not_orbit_a_goal_beside_it() {
    let mut yard = Yard::open();
    yard.profile = yard
        .profile
        .with_speed(Gait::Run, 10.0)
        .with_acceleration(3.0);
    yard.add_going(at(0.0, 0.0), at(100.0, 0.0));
    yard.run(4.0);
    let (goal, before) = (yard.position(0) + at(0.0, 1.0), yard.walkers[0].walked);
    yard.walkers[0]
        .body
        .stop_all(foeman_core::EndReason::Cancelled);
    yard.send(0, goal, 0.0);
    yard.expect_arrivals("sharp turn", 2.0);
    assert!(yard.walkers[0].walked - before < 1.01);
}

#[test]
fn a_paused_game_changes_nothing() {
    let mut yard = Yard::open();
    yard.add_going(at(0.0, 0.0), at(6.0, 0.0));
    yard.add_going(at(2.0, 0.0), at(-4.0, 0.0));
    yard.run(0.3);
    let (dt, before) = (std::mem::replace(&mut yard.dt, 0.0), yard.position(0));
    (0..2000).for_each(|_| yard.tick());
    assert_eq!(yard.position(0), before);
    yard.dt = dt;
    yard.expect_arrivals("after a pause", 2.5);
}

#[test]
fn it_stops_within_range_and_turns_before_it_answers() {
    let mut yard = Yard::open();
    yard.add(at(0.0, 0.0));
    let mut request = MoveRequest::new(at(5.0, 0.0), 2.0);
    request.arrive_facing = Some(Vec3::NEG_X);
    yard.request(0, request);
    while yard.walkers[0].steering.status != MoveStatus::Arrived {
        yard.tick();
    }
    assert!((3.0..3.1).contains(&yard.position(0).x));
    assert!((0.4..0.6).contains(&yard.finish()));
    assert!(yard.actor(0).faces(at(0.0, 0.0), 5.0));
    assert_eq!(yard.walkers[0].outcome, Some(true));
}

#[test]
fn it_faces_its_focus_while_it_strafes() {
    let mut yard = Yard::open();
    yard.add_going(at(0.0, 0.0), at(4.0, 0.0));
    yard.walkers[0]
        .body
        .set_focus(Some(Place::Point(at(4.0, 9.0))));
    yard.finish();
    assert!(yard.actor(0).facing().abs_diff_eq(Vec3::Z, 0.01));
}

#[test]
fn a_stagger_holds_it_and_then_it_goes_on() {
    let mut yard = Yard::open();
    yard.add_going(at(0.0, 0.0), at(9.0, 0.0));
    yard.run(1.0);
    yard.walkers[0].body.stagger(GameTime::new(8.0));
    let before = yard.position(0);
    yard.run(6.0);
    assert_eq!(
        (yard.walkers[0].steering.status, yard.position(0)),
        (MoveStatus::Held, before)
    );
    yard.expect_arrivals("staggered", 3.0);
}

#[test]
fn it_is_active_only_while_there_is_something_to_do() {
    let mut yard = Yard::open();
    yard.add_going(at(0.0, 0.0), at(2.0, 0.0));
    let is_active = |yard: &Yard| yard.walkers[0].state.is_active(&yard.walkers[0].body);
    yard.tick();
    assert!(is_active(&yard));
    yard.finish();
    assert!(!is_active(&yard));
    assert_eq!(yard.walkers[0].steering, Steering::default());
}

#[test]
fn only_a_push_out_of_sight_of_the_path_asks_for_a_new_one() {
    for (pushed_to, paths) in [(at(3.0, 0.1), 1), (at(0.5, 9.5), 2)] {
        let mut yard = hairpins();
        yard.add_going(at(1.0, 1.0), at(9.0, 9.0));
        yard.run(0.5);
        yard.put(0, pushed_to);
        yard.run(0.3);
        assert_eq!(yard.walkers[0].paths, paths);
        yard.expect_arrivals("pushed", 6.0);
    }
}

#[test]
fn a_body_that_the_host_does_not_move_is_stuck_and_its_move_fails() {
    let mut yard = Yard::open();
    yard.add_going(at(0.0, 0.0), at(9.0, 0.0));
    let mut statuses = Vec::new();
    for _ in 0..200 {
        yard.tick();
        yard.put(0, Vec3::ZERO);
        statuses.push(yard.walkers[0].steering.status);
    }
    statuses.dedup();
    assert_eq!(
        statuses,
        [MoveStatus::Following, MoveStatus::Stuck, MoveStatus::Idle]
    );
    assert_eq!(yard.walkers[0].outcome, Some(false));
}

#[test]
fn absurd_profiles_give_finite_velocities() {
    for number in [
        f32::NAN,
        f32::INFINITY,
        -1.0,
        0.0,
        Positive::new(0.0).get(),
        1e30,
    ] {
        let usual = MovementProfile::DEFAULT;
        let profiles = [
            usual.with_speed(Gait::Run, number),
            usual.with_speed(Gait::Walk, number),
            usual.with_acceleration(number),
            usual.with_horizon(number).with_neighbours(number as u8),
            usual.with_patience(number),
        ];
        for profile in profiles {
            let mut yard = hairpins();
            yard.profile = profile;
            yard.add_going(at(1.0, 1.0), at(9.0, 9.0));
            yard.add_going(at(1.0, 1.0), at(1.0, 1.0));
            yard.add_going(at(3.0, 1.0), at(0.5, 1.0));
            for _ in 0..60 {
                yard.tick();
                assert!(
                    yard.walkers
                        .iter()
                        .all(|walker| walker.steering.velocity.is_finite())
                );
            }
        }
    }
}

#[test]
fn a_profile_is_read_with_defaults_and_refuses_nonsense() {
    let read = serde_json::from_str::<MovementProfile>;
    let wanted = MovementProfile::DEFAULT
        .with_speed(Gait::Run, 5.0)
        .with_avoidance(false);
    assert_eq!(read(r#"{"run": 5, "avoidance": false}"#).unwrap(), wanted);
    for bad in [r#"{"run": -1}"#, r#"{"acceleration": 0}"#, r#"{"jog": 3}"#] {
        assert!(read(bad).is_err(), "{bad}");
    }
}
