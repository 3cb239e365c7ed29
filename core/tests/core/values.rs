use foeman_core::math::{signed_angle, turned};
use foeman_core::*;

#[test]
fn a_tag_matches_itself_and_its_parents_but_not_a_longer_word() {
    let asked = Tag::new("a.b");
    assert!(Tag::new("a.b").matches(&asked));
    assert!(Tag::new("a.b.c").matches(&asked));
    for other in ["a.bc", "a", "x.b.c", "a.c"] {
        assert!(!Tag::new(other).matches(&asked), "{other}");
    }
}

#[test]
fn malformed_tags_are_refused() {
    for text in ["", "a..b", ".a", "a.", "a b", "a,b"] {
        assert!(Tag::parse(text).is_err(), "{text:?}");
    }
}

#[test]
fn a_tag_added_twice_stays_until_removed_twice() {
    let stunned = Tag::new("state.stunned");
    let mut tags: TagSet = [&stunned, &stunned].into_iter().collect();
    assert!(tags.remove(&stunned));
    assert!(tags.has(&Tag::new("state")));
    assert!(tags.remove(&stunned));
    assert!(!tags.has(&stunned));
    assert!(!tags.remove(&stunned));
}

#[test]
fn teams_decide_attitude_and_who_may_hurt_whom() {
    use DamageFilter::*;
    let me = Team::ENEMIES;
    let others = [Team::ENEMIES, Team::NONE, Team::new(254)];
    assert_eq!(
        others.map(|other| me.attitude(other)),
        [Attitude::Friendly, Attitude::Neutral, Attitude::Hostile]
    );
    assert_eq!(Team::NONE.attitude(Team::NONE), Attitude::Neutral);
    let allowed = |filter: DamageFilter| others.map(|other| filter.allows(me, other));
    assert_eq!(allowed(Anyone), [true, true, true]);
    assert_eq!(allowed(Enemies), [false, true, true]);
    assert_eq!(allowed(Friends), [true, false, false]);
    assert_eq!(allowed(Neutrals), [false, true, false]);
}

#[test]
fn a_timer_ends_on_the_expected_tick_at_any_rate_after_weeks_of_uptime() {
    for rate in [10u16, 30, 50, 60, 90, 144, 240] {
        let step = Seconds::from(1.0 / f32::from(rate));
        let mut now = GameTime::new(6.0 * 7.0 * 86_400.0);
        let deadline = now.deadline(Seconds::new(2.0));
        let mut ticks = 0;
        while now < deadline {
            now += step;
            ticks += 1;
        }
        assert_eq!(ticks, 2 * rate);
    }
}

#[test]
fn random_draws_never_change_between_releases() {
    assert_eq!(stable_hash(b"a"), 0xaf63_dc4c_8601_ec8c);
    // The first output of SplitMix64 from state 0.
    assert_eq!(Rng::default().next_u64(), 0xe220_a839_7b1d_cdaf);
}

#[test]
fn weighted_draws_follow_the_weights_and_skip_zero() {
    let mut rng = Rng::new(7);
    let mut counts = [0u32; 3];
    for _ in 0..8000 {
        counts[rng.weighted([1.0, 0.0, 3.0].into_iter()).unwrap()] += 1;
    }
    assert_eq!(counts[1], 0);
    assert!((1850..2150).contains(&counts[0]), "{counts:?}");
    assert_eq!(rng.weighted([0.0, f32::NAN].into_iter()), None);
}

#[test]
fn right_is_a_positive_angle() {
    let right = Vec3::X.cross(Vec3::Y);
    assert!((signed_angle(Vec3::X, right) - 90.0).abs() < 1e-4);
    assert!(turned(Vec3::X, 90.0).abs_diff_eq(right, 1e-6));
}

#[test]
fn routes_loop_or_turn_back_and_splines_pass_through_their_points() {
    let points = vec![Vec3::ZERO, Vec3::X * 4.0, Vec3::new(4.0, 0.0, 4.0)];
    let visited = |mode, spline| {
        let route = Route::new(points.clone(), mode, spline).unwrap();
        let stops = (0..)
            .map(|step| route.step(step))
            .filter(|(_, authored)| *authored);
        stops
            .take(6)
            .map(|(at, _)| points.iter().position(|p| *p == at).unwrap())
            .collect::<Vec<_>>()
    };
    for spline in [false, true] {
        assert_eq!(visited(RouteMode::Loop, spline), [0, 1, 2, 0, 1, 2]);
        assert_eq!(visited(RouteMode::BackAndForth, spline), [0, 1, 2, 1, 0, 1]);
    }
    let curved = Route::new(points, RouteMode::Loop, true).unwrap();
    assert!(
        curved
            .step(3)
            .0
            .abs_diff_eq(Vec3::new(1.75, 0.0, -0.5), 1e-5)
    );
    assert_eq!(
        Route::new(vec![Vec3::NAN], RouteMode::Loop, false),
        Err(RouteError::BadPoint(0))
    );
}

#[test]
fn curves_give_their_documented_values() {
    let points = Curve::Points([[0.2, 1.0], [0.6, 0.0]].into());
    assert_eq!([0.0, 0.2, 0.9].map(|t| points.at(t)), [1.0, 1.0, 0.0]);
    assert!((points.at(0.4) - 0.5).abs() < 1e-6);
    let named = [
        Curve::Inverse,
        Curve::Square,
        Curve::Sqrt,
        Curve::Smoothstep,
        Curve::Constant,
    ];
    assert_eq!(
        named.map(|curve| curve.at(0.25)),
        [0.75, 0.0625, 0.5, 0.15625, 1.0]
    );
}
