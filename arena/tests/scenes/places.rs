//! Slots, formations, cover, smart objects and patrol stops.

use crate::support::{holds, orc, play, position, records, versioned};
use foeman::base::Rng;
use foeman::base::math::signed_angle;
use foeman::{ActorId, Vec3};
use foeman_arena::{Arena, Scene};

const RING: &str = "{ selector: [{ hold_slot: { radius: 3 }, do: keep_slot }, wait: 0.1] }";

fn wall(name: &str, [x, z]: [f32; 2], [wide, high, deep]: [f32; 3], yaw: f32) -> String {
    format!(
        "add_obstacle: {{ name: {name}, at: [{x}, {high}, {z}], half_size: [{wide}, {high}, {deep}], yaw: {yaw} }}"
    )
}

fn slots(arena: &Arena) -> Vec<(Vec3, Vec3)> {
    let slot = |id: ActorId| {
        Some((
            arena.world().actor(id).ok()?.position(),
            arena.world().tactics(id).ok()?.slot?.1,
        ))
    };
    arena
        .world()
        .agents()
        .filter_map(|(id, _)| slot(id))
        .collect()
}

#[test]
fn the_walks_to_a_ring_never_cross() {
    let text = "actors: [{ name: orc, count: 12, archetype: orc }, { name: hero, at: [0, 0, 0] }]"
        .to_owned();
    let scene = Scene::from_text(&versioned(&(text + &orc("targeting:", "", RING)))).unwrap();
    for seed in 0..30 {
        let mut arena = Arena::builder(&scene).seed(seed).start().unwrap();
        arena.step().unwrap();
        let walks = slots(&arena);
        let side = |(from, to): (Vec3, Vec3), point: Vec3| (to - from).cross(point - from).y;
        let straddles = |one, other: (Vec3, Vec3)| side(one, other.0) * side(one, other.1) < -0.01;
        assert_eq!(walks.len(), 12);
        assert!(walks.iter().all(|&one| {
            walks
                .iter()
                .all(|&other| !(straddles(one, other) && straddles(other, one)))
        }));
    }
}

#[test]
fn a_ring_closes_up_after_a_death() {
    let scene = "seconds: 20
actors: [{ name: orc, count: 6, archetype: orc }, { name: hero, at: [0, 0, 0] }]
script: [{ at: 12, do: { kill: [orc_2, orc_5] } }]";
    let arena = holds(&(scene.to_owned() + &orc("targeting:", "", RING)));
    let mut angles: Vec<f32> = slots(&arena)
        .iter()
        .map(|(body, _)| signed_angle(Vec3::X, *body))
        .collect();
    angles.sort_by(f32::total_cmp);
    assert_eq!(angles.len(), 4);
    assert!(
        angles
            .windows(2)
            .all(|pair| (pair[1] - pair[0] - 90.0).abs() < 20.0),
        "{angles:?}"
    );
}

#[test]
fn in_a_corridor_a_ring_lines_up_on_both_sides() {
    let (north, south) = (
        wall("n", [0.0, -1.6], [30.0, 1.5, 0.5], 0.0),
        wall("s", [0.0, 1.6], [30.0, 1.5, 0.5], 0.0),
    );
    let scene = format!(
        "seconds: 2
actors: [{{ name: orc, count: 6, archetype: orc, at: [20, 0, 0] }}, {{ name: hero, at: [0, 0, 0] }}]
script: [{{ at: 0, do: [{north}, {south}] }}]"
    );
    let places: Vec<_> = slots(&holds(&(scene + &orc("targeting:", "", RING))))
        .iter()
        .map(|it| it.1)
        .collect();
    assert!(
        places
            .iter()
            .all(|place| place.z.abs() < 1.1 && place.x.abs() > 2.0),
        "{places:?}"
    );
    assert_eq!(
        places.iter().filter(|place| place.x > 0.0).count(),
        3,
        "{places:?}"
    );
    assert!((1..6).all(|one| (0..one).all(|other| places[one].distance(places[other]) > 1.4)));
}

#[test]
fn a_wedge_goes_through_a_corridor_in_single_file_and_forms_again() {
    let (north, south) = (
        wall("n", [25.0, -5.9], [10.0, 1.5, 5.0], 0.0),
        wall("s", [25.0, 5.9], [10.0, 1.5, 5.0], 0.0),
    );
    let scene = |seconds| {
        format!(
            "seconds: {seconds}
actors:
  - {{ name: orc, count: 4, archetype: orc, at: {{ around: [-4, 0, 0], radius: 2 }}, keys: {{ chief: hero }} }}
  - {{ name: hero, at: [0, 0, 0], team: 1, plan: [walk_to: [55, 0, 0]] }}
script: [{{ at: 0, do: [{north}, {south}] }}]
expect: [{{ who: orc_*, stays_within: 8.5, of: hero }}, {{ keep_apart: orc_*, distance: 0.75, after: 2 }}]"
        ) + &orc("", "chief: actor", "{ hold_slot: { anchor: chief, shape: wedge }, do: keep_slot }")
    };
    let widths = [6, 20, 38].map(|seconds| {
        slots(&holds(&scene(seconds)))
            .iter()
            .fold(0.0, |most, it| it.0.z.abs().max(most))
    });
    assert!(
        widths[0] > 1.4 && widths[1] < 0.6 && widths[2] > 1.4,
        "{widths:?}"
    );
}

const SHELTER: &str = "
---
query: shelter
generate: { cover_points: { radius: 25 } }
pick: weighted";
const WATCHFUL: &str =
    "targeting:\nsenses: { sight: { radius: 60, half_angle: 180, interval: 0 } }";

#[test]
fn among_strewn_crates_a_peek_sees_the_target_and_a_hide_is_not_seen() {
    let root = "{ repeat: forever, selector: [{ cover: shelter, do: [set_speed: run, peek, wait: 0.1, set: { seen: sees(opponent()) }, wait: 0.05, clear: seen,
      hide, { hold_tag: state.crouching, do: [wait: 0.2, set: { exposed: sees(opponent()) }, wait: 0.05, clear: exposed] }] }, wait: 0.2] }";
    let mut counts = [[0; 2]; 2];
    for seed in 0..12 {
        let mut rng = Rng::new(seed);
        let crates = (0..14).map(|index| {
            let at = [rng.range(-20.0, 2.0), rng.range(-14.0, 14.0)];
            let size = [
                rng.range(0.3, 1.5),
                [0.55, 1.3][index % 2],
                rng.range(0.5, 2.0),
            ];
            wall(&format!("crate_{index}"), at, size, rng.range(0.0, 90.0))
        });
        let scene = format!(
            "seconds: 40\nseed: {seed}
actors: [{{ name: orc, count: 3, archetype: orc, at: {{ around: [-24, 0, 0], radius: 1.5 }} }}, {{ name: hero, at: [10, 0, 0] }}]
script: [{{ at: 0, do: [{}] }}]{SHELTER}",
            crates.collect::<Vec<_>>().join(", ")
        );
        let arena = play(&versioned(
            &(scene + &orc(WATCHFUL, "seen: bool, exposed: bool", root)),
        ));
        for record in records(&arena, "key_changed") {
            if let Some(answer) = record.field("value").as_bool() {
                counts[usize::from(record.field("key") == "exposed")][usize::from(answer)] += 1;
            }
        }
    }
    let [[blind, seeing], [hidden, exposed]] = counts;
    println!("{seeing} peeks saw and {blind} did not; {hidden} hides held and {exposed} did not");
    assert!(seeing > 200 && blind * 20 <= seeing && exposed * 20 <= hidden);
}

#[test]
fn a_peek_that_a_bystander_blocks_fails_instead_of_ending_blind() {
    let peeks = |bystanders: &str| {
        let scene = format!(
            "seconds: 10
actors: [{{ name: orc, archetype: orc, at: [-3, 0, 0] }}, {{ name: hero, at: [20, 0, 0] }}, {bystanders}]
script: [{{ at: 0, do: {{ {} }} }}]{SHELTER}",
            wall("pillar", [0.0, 0.0], [0.2, 1.5, 0.5], 0.0)
        );
        let root =
            "[wait: 0.2, { cover: shelter, do: [hide, { selector: [peek, log: blocked] }] }, idle]";
        let arena = play(&versioned(&(scene + &orc(WATCHFUL, "", root))));
        let places = records(&arena, "peeked").map(|it| it.field("position").to_string());
        (places.collect::<Vec<_>>(), records(&arena, "log").count())
    };
    let (places, failures) = peeks("");
    assert_eq!((places.len(), failures), (1, 0));
    let bystander = format!("{{ name: bystander, target: false, at: {} }}", places[0]);
    assert_eq!(peeks(&bystander), (vec![], 1));
}

#[test]
fn cover_is_one_agents_and_is_lost_when_it_is_flanked() {
    let scene = format!(
        "seconds: 12
actors:
  - {{ name: orc, count: 2, archetype: orc, at: {{ around: [-6, 0, 0], radius: 1 }} }}
  - {{ name: hero, at: [10, 0, 0], plan: [wait: 5, run_to: [-4, 0, 10]] }}
script: [{{ at: 0, do: {{ {} }} }}]
expect:
  - {{ at_most: 1, from: {{ event: cover_taken, low: true }}, to: {{ event: cover_left }}, by: 5 }}
  - {{ never: {{ event: cover_left }}, by: 5 }}
  - {{ happens: {{ event: cover_left, cause: flanked }} }}{SHELTER}",
        wall("sill", [0.0, 0.0], [0.2, 0.55, 0.5], 0.0)
    );
    holds(
        &(scene
            + &orc(
                WATCHFUL,
                "",
                "{ repeat: forever, selector: [{ cover: shelter, do: [hide, idle] }, wait: 0.3] }",
            )),
    );
}

#[test]
fn an_object_seats_as_many_as_it_has_seats_and_its_effect_changes_the_world() {
    let scene = "seconds: 12
things: [{ name: winch, at: [5, 0, 5], facing: [0, 0, 1], tags: object.winch }]
actors: [{ name: orc, count: 3, archetype: orc, group: crew, at: { around: [0, 0, 0], radius: 2 } }]
expect:
  - { at_most: 2, from: { event: seat_taken }, to: { event: seat_left } }
  - { happens: { event: object_failed, cause: every seat is taken* } }
  - { in_order: [{ event: ability_ended, ability: wind }, { event: object_used }, { event: log }, { event: object_failed, cause: its conditions do not hold }] }
---
object: winch
seats: [at: [1, 0, 1], at: [1, 0, -1]]
thing: { blocked_by: state.wound }
ability: wind
effect: { add_tags: state.wound, add_world_tags: gate.up, send: wound }
---
body: orc
abilities: { wind: { wind_up: 1 } }";
    let root = "{ selector: [[use: winch, idle], [wait_for_event: wound, log: heard, { optional: true, use: winch }, idle]] }";
    let arena = holds(&(scene.to_owned() + &orc("", "", root)));
    assert!(arena.world().actors().world_tags().has(&"gate.up".into()));
    let user = position(
        &arena,
        records(&arena, "object_used")
            .next()
            .unwrap()
            .agent()
            .unwrap(),
    );
    assert!(
        [4.0, 6.0]
            .iter()
            .any(|&x| user.distance(Vec3::new(x, 0.0, 6.0)) < 0.4),
        "{user}"
    );
}

#[test]
fn a_patrol_waits_and_looks_as_its_stops_say() {
    let scene = |seconds| {
        format!(
            "seconds: {seconds}
actors: [{{ name: orc, archetype: orc, at: [0, 0, 0], keys: {{ beat: [{{ at: [3, 0, 0], wait: 5, look: [0, 0, -1] }}, [0, 0, 0]] }} }}]"
        ) + &orc("", "beat: route", "{ patrol: beat }")
    };
    let waiting = holds(&scene(6));
    let (_, feet, facing) = waiting.poses().next().unwrap();
    assert!(
        feet.distance(3.0 * Vec3::X) < 0.4 && facing.distance(Vec3::NEG_Z) < 0.1,
        "{feet} {facing}"
    );
    let times: Vec<f64> = records(&holds(&scene(12)), "route_point_reached")
        .map(|it| it.time())
        .collect();
    assert!(
        (6.0..7.5).contains(&(times[1] - times[0])) && times[2] - times[1] < 2.5,
        "{times:?}"
    );
}

#[test]
fn queries_skip_an_unset_context_keep_clearance_and_draw_reachable_points() {
    let pen = [
        ([0.0, -3.0], [3.5, 0.2]),
        ([0.0, 3.0], [3.5, 0.2]),
        ([-3.0, 0.0], [0.2, 3.5]),
        ([3.0, 0.0], [0.2, 3.5]),
    ];
    let pen = pen
        .iter()
        .zip(["a", "b", "c", "d"])
        .map(|((at, [x, z]), name)| wall(name, *at, [*x, 1.5, *z], 0.0));
    let scene = format!(
        "seconds: 2
actors: [{{ name: orc, archetype: orc, at: [0, 0, 0] }}]
script: [{{ at: 0, do: [{}] }}]
expect:
  - {{ happens: {{ event: query_finished, query: inside, picked: 10 }} }}
  - {{ happens: {{ event: query_finished, query: edge, picked: 1 }} }}
  - {{ happens: {{ event: query_finished, query: clear_edge, picked: 0 }} }}
  - {{ never: {{ event: query_failed }} }}
---
query: inside
contexts: {{ bomb: {{ if_unset: skip }} }}
generate: {{ random: {{ radius: 5, points: 10, reachable: true }} }}
tests: [{{ distance: {{ to: bomb }}, keep: {{ min: 100 }} }}, {{ path_exists: {{ from: self }}, keep: true }}]
pick: all
---
query: edge
generate: {{ points: {{ of: [-5, 0, 3.6] }} }}
tests: [{{ line_of_sight: {{ to: [20, 0, 3.6] }}, keep: true }}]
---
query: clear_edge
generate: {{ points: {{ of: [-5, 0, 3.6] }} }}
tests: [{{ line_of_sight: {{ to: [20, 0, 3.6], clearance: 0.4 }}, keep: true }}]",
        pen.collect::<Vec<_>>().join(", ")
    );
    let run = |query| format!("{{ optional: true, query: {{ run: {query}, into: spot }} }}");
    let root = format!(
        "[wait: 0.5, {}, {}, {}, idle]",
        run("inside"),
        run("edge"),
        run("clear_edge")
    );
    holds(&(scene + &orc("", "bomb: point, spot: point", &root)));
}
