//! The raw value of each standard test.

use crate::support::{Case, assert_near, at, over, row};
use foeman_core::{Actor, Actors, Vec3};
use foeman_eqs::{Member, Sources};

const NONE: f32 = -99.0;

fn testing<M: Into<Member>>(test: &str, items: impl IntoIterator<Item = M>) -> Case {
    over(items, &format!("tests: [{{ {test}, score: {{}} }}]"))
        .captured(&Sources::new(&Actors::default()))
}

fn values(case: Case) -> Vec<f32> {
    case.explained()
        .iter()
        .map(|item| item.readings[0].value.unwrap_or(NONE))
        .collect()
}

#[track_caller]
fn check(test: &str, items: &[Vec3], expected: &[f32]) {
    assert_near(&values(testing(test, items.iter().copied())), expected);
}

#[test]
fn distance_has_four_modes() {
    for (mode, expected) in [
        ("3d", 13.0),
        ("flat", 5.0),
        ("height", -12.0),
        ("absolute_height", 12.0),
    ] {
        check(
            &format!("distance: {{ mode: {mode} }}"),
            &[Vec3::new(3.0, -12.0, 4.0)],
            &[expected],
        );
    }
}

#[test]
fn dot_compares_lines_and_facings() {
    let items = [
        at(2.0, 0.0),
        at(0.0, 2.0),
        Vec3::new(-3.0, 4.0, 0.0),
        Vec3::ZERO,
    ];
    let lines = "a: { from: self, to: [9, 0, 0] }, b: { from: self, to: item }";
    check(
        &format!("dot: {{ {lines} }}"),
        &items,
        &[1.0, 0.0, -0.6, 0.0],
    );
    check(
        &format!("dot: {{ {lines}, flat: true, absolute: true }}"),
        &items,
        &[1.0, 0.0, 1.0, 0.0],
    );
    let facing = |direction: Vec3| Member::at(Vec3::ZERO).with_facing(direction);
    let case = testing(
        "dot: { a: { facing: self }, b: { facing: item } }",
        [facing(Vec3::NEG_Z * 3.0)],
    );
    assert_near(&values(case.with("self", [facing(Vec3::Z)])), &[-1.0]);
}

#[test]
fn a_context_named_twice_in_a_test_means_the_same_member() {
    let watchers = [
        Member::at(at(-1.0, 0.0)).with_facing(Vec3::X),
        Member::at(at(1.0, 0.0)).with_facing(Vec3::NEG_X),
    ];
    let case = testing(
        "dot: { a: { facing: watchers }, b: { from: watchers, to: item } }",
        [Vec3::ZERO],
    );
    assert_near(&values(case.with("watchers", watchers)), &[1.0]);
}

#[test]
fn sight_takes_a_height_at_each_end_and_layers() {
    let items = [at(4.0, 0.0), at(10.0, 0.0), at(10.0, 15.0)];
    check("line_of_sight: { to: self }", &items, &[1.0, 0.0, 1.0]);
    check(
        "line_of_sight: { to: self, item_height: 3 }",
        &items,
        &[1.0; 3],
    );
    check(
        "line_of_sight: { to: self, item_height: 0, context_height: 3 }",
        &items,
        &[1.0, 0.0, 1.0],
    );
    check(
        "line_of_sight: { to: self, layers: [1, 4] }",
        &items,
        &[1.0; 3],
    );
}

#[test]
fn sight_passes_through_the_bodies_at_its_ends_and_no_others() {
    use foeman_space::{Level, Obstacle, Shape};
    let mut level = Level::from_tiles(vec![".".repeat(12); 3]).unwrap();
    let ids = crate::support::actor_ids(3);
    let members: Vec<Member> = ids
        .iter()
        .zip([1.0, 5.0, 9.0])
        .map(|(&id, x)| Member::at(at(x, 1.5)).with_actor(id))
        .collect();
    for (member, &id) in members.iter().zip(&ids) {
        level
            .add_obstacle(
                Obstacle::new(Shape::Sphere { radius: 1.0 }, member.position + Vec3::Y)
                    .owned_by(id),
            )
            .unwrap();
    }
    let case = over(
        members[1..].to_vec(),
        "tests: [{ line_of_sight: { to: gunner }, keep: true }]\npick: all",
    );
    let answer = case
        .with("gunner", [members[0]])
        .try_in(&crate::support::in_level(&level))
        .unwrap();
    assert_eq!(
        answer
            .picked()
            .iter()
            .map(|item| item.actor)
            .collect::<Vec<_>>(),
        [Some(ids[1])]
    );
}

#[test]
fn overlap_places_its_shape_at_the_item() {
    check(
        "overlap: { shape: { sphere: { radius: 1 } } }",
        &row(&[3.5, 4.5]),
        &[0.0, 1.0],
    );
}

#[test]
fn paths_go_round_walls_and_an_unreachable_item_is_dropped() {
    let items = [at(3.0, 4.0), at(10.0, 0.0), at(-15.0, 0.0), at(25.0, 0.0)];
    let round_the_wall = 2.0 * 61f32.sqrt();
    check("path_exists: {}", &items, &[1.0, 1.0, 1.0, 0.0]);
    check(
        "path_length: { to: self }",
        &items,
        &[5.0, round_the_wall, 15.0, NONE],
    );
    check(
        "path_cost: { from: self }",
        &items,
        &[5.0, round_the_wall, 45.0, NONE],
    );
    check("straight_walk: {}", &items, &[1.0, 0.0, 1.0, 0.0]);
    assert_eq!(testing("path_length: {}", items).scores()[3], -1.0);
}

#[test]
fn a_member_with_no_path_is_left_out_of_a_score() {
    let case =
        testing("path_length: { from: pair }", [Vec3::ZERO]).with("pair", row(&[-4.0, 25.0]));
    assert_near(&values(case), &[4.0]);
}

#[test]
fn directness_is_progress_for_each_metre_moved() {
    check(
        "directness: { to: [4, 0, 0] }",
        &[at(2.0, 0.0), at(-1.0, 0.0), at(4.0, 3.0), Vec3::ZERO],
        &[1.0, -1.0, 0.2, 0.0],
    );
}

#[test]
fn reach_before_races_along_paths() {
    let items = row(&[-2.0, -4.0, -5.0, 25.0]);
    check(
        "reach_before: { rival: [-8, 0, 0] }",
        &items,
        &[1.0, 0.0, 0.0, 0.0],
    );
    check(
        "reach_before: { rival: [-8, 0, 0], speed: 2 }",
        &items,
        &[1.0, 1.0, 1.0, 0.0],
    );
    check(
        "reach_before: { rival: [-8, 0, 0], rival_speed: 2, margin: 1.5 }",
        &items,
        &[0.0; 4],
    );
    check(
        "reach_before: { rival: [26, 0, 0] }",
        &items,
        &[1.0, 1.0, 1.0, 0.0],
    );
    check(
        "reach_before: { rival: [6, 0, 0] }",
        &[at(4.0, 0.0)],
        &[1.0],
    );
}

#[test]
fn a_move_crosses_a_line_of_fire_or_ends_in_it() {
    let items = [at(4.0, 0.0), at(1.0, 0.0), at(1.7, 1.0), at(4.0, 12.0)];
    check(
        "crosses_line_of_fire: { shooters: [2, 0, -5], target: [2, 0, 5] }",
        &items,
        &[1.0, 0.0, 1.0, 0.0],
    );
    let along_facing = testing("crosses_line_of_fire: { shooters: gunner }", items);
    assert_near(
        &values(along_facing.with("gunner", [Member::at(at(2.0, -5.0)).with_facing(Vec3::Z)])),
        &[1.0, 0.0, 1.0, 1.0],
    );
}

#[test]
fn wall_distance_stops_at_its_limit() {
    check(
        "wall_distance: { limit: 3 }",
        &row(&[4.0, 7.5, -5.0]),
        &[1.0, 2.5, 3.0],
    );
}

#[test]
fn a_volume_is_a_shape_or_the_members_own_radius() {
    let items = [at(0.9, 0.0), at(0.0, 2.5), Vec3::Y * 1.9];
    check(
        "in_volume: { around: self, shape: { sphere: { radius: 2 } } }",
        &items,
        &[1.0, 0.0, 1.0],
    );
    check(
        "in_volume: { around: self, shape: { capsule: { radius: 0.5, height: 4 } } }",
        &items,
        &[0.0, 0.0, 1.0],
    );
    check(
        "in_volume: { around: self, shape: { box: { half_size: [3, 1, 0.5], yaw: 90 } } }",
        &items,
        &[0.0, 1.0, 0.0],
    );
    let own_radius = testing("in_volume: { around: self, margin: 0.5 }", items);
    assert_near(
        &values(own_radius.with("self", [Member::at(Vec3::ZERO).with_radius(0.5)])),
        &[1.0, 0.0, 0.0],
    );
}

#[test]
fn area_names_the_ground() {
    check("area: { is: mud }", &row(&[-12.0, 0.0]), &[1.0, 0.0]);
}

#[test]
fn tags_and_vitals_read_the_items_actor_or_a_contexts() {
    let mut actors = Actors::default();
    let knight = actors
        .insert(
            Actor::new("knight")
                .with_tag("armed.sword")
                .with_vital("health", 30.0, 120.0),
        )
        .unwrap();
    let ghost = actors
        .insert(Actor::new("ghost").with_tag("armed").with_tag("undead"))
        .unwrap();
    let items = [knight, ghost].map(|id| Member::of_place(id, &actors).unwrap());
    let read = |test| {
        let case = testing(test, items.into_iter().chain([Member::at(Vec3::X)]));
        values(
            case.with("self", [items[0]])
                .captured(&Sources::new(&actors)),
        )
    };
    assert_eq!(read("tags: { all: armed }"), [1.0, 1.0, 0.0]);
    assert_eq!(
        read("tags: { any: [armed, flying], none: undead }"),
        [1.0, 0.0, 0.0]
    );
    assert_eq!(read("tags: { all: armed.sword, of: self }"), [1.0; 3]);
    assert_eq!(read("vital: { name: health }"), [0.25, NONE, NONE]);
    assert_eq!(
        read("vital: { name: health, absolute: true, of: self }"),
        [30.0; 3]
    );
}

#[test]
fn random_values_belong_to_the_seed_and_the_item() {
    let draws = |seed, distances: &[f32]| {
        let mut case = testing("random: {}", row(distances));
        case.request.set_seed(seed);
        values(case)
    };
    let first = draws(1, &[1.0, 2.0]);
    assert!(first[0] != first[1] && first != draws(2, &[1.0, 2.0]));
    assert_eq!(draws(1, &[2.0]), first[1..]);

    let twins = over(
        [Vec3::X],
        "tests: [{ random: {}, score: {} }, { random: {}, score: {} }]",
    )
    .explained();
    assert_ne!(twins[0].readings[0].value, twins[0].readings[1].value);
}
