use crate::ring::*;
use foeman_combat::*;
use foeman_core::*;

use foeman_space::{
    NavFilter, NavPoint, Navigation, Path, PathRequest, PathStatus, Projection, Scratch,
};

fn passes(gate: &str, prepare: impl FnOnce(&mut Ring, ActorId)) -> bool {
    let (mut ring, agent) = Ring::acting(&format!("hit: {{ gates: [{gate}] }}"));
    prepare(&mut ring, agent);
    match ring.call(agent, |fighter| fighter.can_act("hit", None)) {
        Ok(()) => true,
        Err(Denial::Gate { .. }) => false,
        Err(other) => panic!("{other}"),
    }
}

fn with_hero_at(at: [f32; 3], gate: &str) -> bool {
    passes(gate, |ring, _| ring.move_hero(at))
}

fn admits(gate: &str, stimulus: &Stimulus) -> bool {
    let (mut ring, agent) = Ring::reacting(&format!("parry: {{ gates: [{gate}] }}"), "");
    ring.call(agent, |fighter| fighter.can_react("parry", stimulus))
        .is_ok()
}

#[test]
fn a_distance_gate_is_inclusive_and_can_be_inverted() {
    for (x, inside) in [(0.9, false), (1.0, true), (3.0, true), (3.1, false)] {
        assert_eq!(
            with_hero_at([x, 0.0, 0.0], "distance: { min: 1, max: 3 }"),
            inside
        );
        assert_eq!(
            with_hero_at([x, 0.0, 0.0], "not: { distance: { min: 1, max: 3 } }"),
            !inside
        );
    }
    assert!(with_hero_at(
        [3.7, 0.0, 0.0],
        "distance: { max: 3, edges: true }"
    ));
}

#[test]
fn the_angle_gate_tells_left_from_right_and_can_run_round_the_back() {
    let (right, back) = (
        "angle: { min: 45, max: 135 }",
        "angle: { min: 135, max: -135 }",
    );
    assert!(with_hero_at([0.0, 0.0, 2.0], right) && with_hero_at([2.0, 0.0, 2.0], right));
    assert!(!with_hero_at([0.0, 0.0, -2.0], right) && !with_hero_at([2.0, 0.0, 0.0], right));
    assert!(with_hero_at([-2.0, 0.0, 0.5], back) && with_hero_at([-2.0, 0.0, -0.5], back));
    assert!(!with_hero_at([2.0, 0.0, 0.0], back));
}

#[test]
fn without_a_target_a_gate_that_needs_one_vetoes_even_inverted() {
    for gate in [
        "distance",
        "angle",
        "line_of_sight",
        "room_to_lunge",
        "stamina: { of: target }",
    ] {
        assert!(passes(gate, |_, _| ()), "{gate}");
        for gate in [gate.to_owned(), format!("not: {{ {gate} }}")] {
            assert!(
                !passes(&gate, |ring, agent| ring.agent(agent).opponent = None),
                "{gate}"
            );
            assert!(
                !passes(&gate, |ring, _| ring.actor(ring.hero).set_alive(false)),
                "{gate}"
            );
        }
    }
}

#[test]
fn a_vital_gate_takes_an_amount_or_a_share_and_missing_stamina_reads_as_100() {
    let tired = |ring: &mut Ring, agent| {
        let vital = Vital {
            current: 30.0,
            max: 200.0,
        };
        for name in ["stamina", "health", "mana"] {
            ring.actor(agent).set_vital(&name.into(), vital).unwrap();
        }
    };
    for start in ["stamina: {", "health: {", "vital: { name: mana,"] {
        for (bound, wanted) in [
            ("min: 30", true),
            ("min: 31", false),
            ("max_share: 0.15", true),
            ("min_share: 0.2", false),
        ] {
            assert_eq!(
                passes(&format!("{start} {bound} }}"), tired),
                wanted,
                "{start} {bound}"
            );
        }
    }
    assert!(passes("stamina: { min: 100, max: 100 }", |_, _| ()));
    assert!(!passes("vital: { name: mana }", |_, _| ()));
}

#[test]
fn attribute_and_speed_gates_read_the_agent_or_its_target() {
    let prepare = |ring: &mut Ring, _| {
        ring.actor(ring.hero)
            .set_attribute(&"armour".into(), -2.0)
            .unwrap();
        ring.actors
            .set_pose(ring.hero, Vec3::X, Vec3::X, Vec3::Z * 4.0)
            .unwrap();
    };
    assert!(passes(
        "attribute: { name: armour, max: -1, of: target }",
        prepare
    ));
    assert!(!passes(
        "attribute: { name: armour, min: 0, of: target }",
        prepare
    ));
    assert!(!passes("attribute: { name: armour, max: -1 }", prepare));
    assert!(
        passes("speed: { min: 3, of: target }", prepare) && !passes("speed: { min: 3 }", prepare)
    );
}

#[test]
fn line_of_sight_looks_over_a_low_wall_but_room_to_lunge_does_not() {
    let wall =
        |height| move |ring: &mut Ring, _| ring.collision = Some(Box::new(Wall { x: 1.0, height }));
    assert!(passes("line_of_sight", wall(1.2)) && !passes("line_of_sight", wall(2.0)));
    assert!(!passes("line_of_sight: { eye_height: 0.3 }", wall(1.2)));
    assert!(!passes("room_to_lunge", wall(1.2)));
    assert!(passes("room_to_lunge: { distance: 0.9 }", wall(1.2)));
    assert!(passes(
        "room_to_lunge: { distance: 3, angle: 180 }",
        wall(1.2)
    ));
}

/// Level ground that ends in a drop at x = 1.
struct Ledge;

impl Navigation for Ledge {
    fn project(&self, point: Vec3, _: &Projection, _: &NavFilter) -> Option<NavPoint> {
        (point.x <= 1.0).then_some(NavPoint::at(point.with_y(0.0)))
    }

    fn find_path(&self, request: &PathRequest, _: &NavFilter, _: &mut Scratch, path: &mut Path) {
        path.push(request.from.position);
        path.push(request.to.position);
        path.set_status(PathStatus::Complete);
    }
}

#[test]
fn there_is_no_room_to_lunge_off_the_navmesh() {
    let ledge = |ring: &mut Ring, _| ring.navigation = Some(Box::new(Ledge));
    assert!(!passes("room_to_lunge", ledge));
    assert!(passes("room_to_lunge: { distance: 3, angle: 90 }", ledge));
}

#[test]
fn stimulus_gates_are_skipped_on_an_action() {
    for gate in [
        "incoming_angle: { pass_without_direction: false }",
        "time_to_impact: { min: 1 }",
        "magnitude: { min: 1 }",
        "source_distance: { min: 9 }",
    ] {
        assert!(
            passes(gate, |_, _| ()) && passes(&format!("not: {{ {gate} }}"), |_, _| ()),
            "{gate}"
        );
    }
}

#[test]
fn the_incoming_angle_is_inclusive_at_sixty_degrees() {
    let from = |degrees| Stimulus::new("hit").with_direction(math::turned(Vec3::X, degrees));
    for (degrees, wanted) in [
        (0.0, true),
        (60.0, true),
        (-60.0, true),
        (60.1, false),
        (180.0, false),
    ] {
        assert_eq!(
            admits("incoming_angle", &from(degrees)),
            wanted,
            "{degrees}"
        );
        assert!(admits(
            "incoming_angle: { half_angle: 180 }",
            &from(degrees)
        ));
    }
    for aimless in [
        Stimulus::new("hit"),
        Stimulus::new("hit").with_direction(Vec3::Y),
    ] {
        assert!(admits("incoming_angle", &aimless));
        assert!(!admits(
            "incoming_angle: { pass_without_direction: false }",
            &aimless
        ));
    }
}

#[test]
fn a_minimum_time_to_impact_keeps_parries_off_landed_hits_and_zero_is_no_bound() {
    let due_in = |seconds: f32| Stimulus::new("hit").with_time_to_impact(seconds.into());
    for (seconds, wanted) in [(0.0, false), (0.1, true), (0.3, true), (0.31, false)] {
        assert_eq!(
            admits("time_to_impact: { min: 0.1, max: 0.3 }", &due_in(seconds)),
            wanted
        );
        assert!(admits(
            "time_to_impact: { min: 0, max: 0 }",
            &due_in(seconds)
        ));
    }
    let heavy = Stimulus::new("hit").with_magnitude(40.0);
    assert!(
        admits("magnitude: { min: 40, max: 0 }", &heavy)
            && !admits("magnitude: { max: 39 }", &heavy)
    );
}

#[test]
fn source_distance_is_to_the_source_else_the_origin() {
    let hero = Ring::acting("").0.hero;
    let (near, afar) = (
        "source_distance: { max: 3 }",
        Stimulus::new("hit").with_origin(Vec3::X * 9.0),
    );
    assert!(!admits(near, &afar) && admits(near, &afar.with_source(hero)));
    assert!(admits(near, &Stimulus::new("hit")));
    assert!(!admits(
        "source_distance: { pass_without_source: false }",
        &Stimulus::new("hit")
    ));
}

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Fixed {
    value: String,
}

impl Gate for Fixed {
    fn passes(&self, situation: &Situation<'_>) -> Option<bool> {
        Some(situation.target()?.name() == self.value.as_str())
    }
}

impl Scorer for Fixed {
    fn score(&self, _: &Situation<'_>) -> f32 {
        self.value.parse().unwrap()
    }
}

#[test]
fn a_game_adds_gates_and_scorers_by_name_and_wild_factors_are_tamed() {
    let mut registry = CombatRegistry::default();
    registry.gates.add::<Fixed>("game.named").unwrap();
    registry.scorers.add::<Fixed>("game.fixed").unwrap();
    assert!(registry.gates.add::<Fixed>("named").is_err());
    let set = action_set(
        "main",
        "a: { gates: { game.named: { value: other } } },
        b: { gates: { game.named: { value: hero } }, scorers: { game.fixed: { value: 3 } } },
        c: { scorers: { game.fixed: { value: NaN } } },
        d: { scorers: [game.fixed: { value: -5 }, game.fixed: { value: -5 }] }",
    );
    let mut ring = Ring::with_registry(&registry, &[&set], "actions: main");
    let agent = ring.spawn();
    ring.wait(0.3);
    let decision = ring.state(agent).last_decision(&ring.library).unwrap();
    let scores: Vec<_> = decision
        .considered
        .iter()
        .map(|one| one.score.clone().ok())
        .collect();
    assert_eq!(scores, [None, Some(3.0), Some(0.0), Some(0.0)]);
    assert!(
        registry
            .action_set_schema()
            .to_string()
            .contains("game.named")
    );
}
