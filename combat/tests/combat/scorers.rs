use crate::ring::*;
use foeman_combat::*;
use foeman_core::*;

fn score(ring: &Ring, agent: ActorId, target: Option<ActorId>, scorers: &str) -> f32 {
    let mut diagnostics = load::Diagnostics::default();
    let defs: Vec<ScorerDef> = read(&format!("[{scorers}]"), &mut diagnostics).unwrap();
    let scorers = ScorerRegistry::default().compile(&defs, &mut diagnostics);
    assert!(diagnostics.is_empty(), "{diagnostics}");
    scorers.score(
        &Situation::new(&ring.actors, agent, ring.now)
            .unwrap()
            .with_target(target),
    )
}

fn with_hero_at(at: [f32; 3], scorers: &str) -> f32 {
    let (mut ring, agent) = Ring::acting("");
    ring.move_hero(at);
    score(&ring, agent, Some(ring.hero), scorers)
}

#[test]
fn the_distance_band_rises_to_one_metre_and_falls_from_two_and_a_half_to_five() {
    let curve = [
        (0.0, 0.0),
        (0.5, 0.5),
        (1.0, 1.0),
        (2.5, 1.0),
        (3.75, 0.5),
        (5.0, 0.0),
        (9.0, 0.0),
    ];
    for (x, wanted) in curve {
        assert_eq!(with_hero_at([x, 0.0, 0.0], "distance"), wanted, "at {x}");
    }
    assert_near(
        with_hero_at([1.3, 0.0, 0.0], "distance: { edges: true }"),
        0.5,
        1e-6,
    );
}

#[test]
fn the_exponent_applies_before_the_floor() {
    assert_eq!(
        with_hero_at([0.5, 0.0, 0.0], "distance: { exponent: 2 }"),
        0.25
    );
    let soft = "distance: { exponent: 2, clamp_to_zero: false }";
    assert_eq!(with_hero_at([0.05, 0.0, 0.0], soft), 0.01);
    assert_eq!(with_hero_at([50.0, 0.0, 0.0], soft), 0.01);
}

#[test]
fn corners_that_are_left_out_make_way_for_those_that_are_given() {
    assert_eq!(with_hero_at([1.9, 0.0, 0.0], "distance: { max: 2 }"), 1.0);
    assert_eq!(with_hero_at([2.1, 0.0, 0.0], "distance: { max: 2 }"), 0.0);
    assert_eq!(
        with_hero_at([6.0, 0.0, 0.0], "distance: { optimal_min: 8, max: 12 }"),
        0.75
    );
}

#[test]
fn the_angle_is_unsigned_unless_asked_and_can_be_the_targets() {
    assert_near(with_hero_at([1.0, 0.0, -3f32.sqrt()], "angle"), 0.5, 1e-4);
    let right = "angle: { signed: true, min: 0, optimal_min: 90, max: 180 }";
    assert_near(with_hero_at([0.0, 0.0, 2.0], right), 1.0, 1e-4);
    assert_eq!(with_hero_at([0.0, 0.0, -2.0], right), 0.0);
    let backstab = "angle: { of: target, min: 90, optimal_min: 150, optimal_max: 180 }";
    assert_eq!(with_hero_at([-2.0, 0.0, 0.0], backstab), 1.0);
    assert_eq!(with_hero_at([2.0, 0.0, 0.0], backstab), 0.0);
}

#[test]
fn vitals_are_shares_and_values_are_the_agents_own_unless_of_target() {
    let (mut ring, _) = Ring::acting("");
    let stats = |health, speed, rage| {
        let actor = Actor::new("x")
            .with_velocity([speed, 0.0, 0.0])
            .with_attribute("rage", rage);
        actor
            .with_vital("health", health, 200.0)
            .with_vital("mana", health, 400.0)
    };
    let (agent, target) = (
        ring.add(stats(50.0, 1.0, 2.0)),
        ring.add(stats(100.0, 2.0, 4.0)),
    );
    for (scorer, own) in [
        ("health: { optimal_min: 1", 0.25),
        ("vital: { name: mana, optimal_min: 1", 0.125),
        ("speed: { optimal_min: 4", 0.25),
        ("attribute: { name: rage, optimal_min: 8", 0.25),
    ] {
        let both = ["}", ", of: target }"]
            .map(|end| score(&ring, agent, Some(target), &format!("{scorer}{end}")));
        assert_eq!(both, [own, 2.0 * own], "{scorer}");
    }
    let product = "health: { optimal_min: 1 }, speed: { optimal_min: 4 }";
    assert_eq!(score(&ring, agent, None, product), 0.0625);
}

#[test]
fn with_nothing_to_measure_a_scorer_gives_zero() {
    let (ring, agent) = Ring::acting("");
    for scorer in [
        "distance: { clamp_to_zero: false }",
        "angle",
        "speed: { of: target }",
        "health",
        "attribute: { name: x }",
    ] {
        assert_eq!(score(&ring, agent, None, scorer), 0.0, "{scorer}");
    }
    assert_eq!(score(&ring, agent, None, ""), 1.0);
}
