use crate::support::{Case, assert_points, at, in_level};
use foeman_core::{Actor, Actors, Team, Vec3};
use foeman_eqs::{Member, Sources, Spot, Spots};
use foeman_space::{Level, NavMesh, NavMeshDef, PolygonDef};

fn generating(generator: &str) -> Case {
    Case::new(&format!("generate: {generator}\npick: all"))
}

fn slab(half_size: f32, height: f32) -> [Vec3; 4] {
    [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)]
        .map(|(x, z)| Vec3::new(x * half_size, height, z * half_size))
}

/// Quadrilaterals, joined where they share two corners.
fn level_of(quads: &[[Vec3; 4]]) -> Level {
    let mut def = NavMeshDef::default();
    for quad in quads {
        let corners = quad.map(|corner| {
            let known = def.vertices.iter().position(|&vertex| vertex == corner);
            known.unwrap_or_else(|| {
                def.vertices.push(corner);
                def.vertices.len() - 1
            }) as u32
        });
        def.polygons.push(PolygonDef::new(corners));
    }
    Level::new(None, vec![NavMesh::new(def).unwrap()]).unwrap()
}

#[test]
fn a_circle_starts_on_plus_x_unless_given_a_direction() {
    let quarters = [at(2.0, 0.0), at(0.0, 2.0), at(-2.0, 0.0), at(0.0, -2.0)];
    assert_points(
        &generating("{ circle: { radius: 2, points: 4 } }").positions(),
        &quarters,
    );
    assert_points(
        &generating("{ circle: { radius: 2, spacing: 3 } }").positions(),
        &quarters,
    );
    let aimed = generating(
        "{ circle: { radius: 2, points: 2, direction: { from: self, to: [0, 5, -9] } } }",
    );
    assert_points(
        &aimed
            .captured(&Sources::new(&Actors::default()))
            .positions(),
        &[quarters[3], quarters[1]],
    );
}

#[test]
fn an_arc_is_centred_on_its_direction_and_has_both_ends() {
    let arc =
        generating("{ circle: { radius: 2, points: 3, arc: 180, direction: { facing: self } } }");
    let arc = arc.with("self", [Member::at(Vec3::ZERO).with_facing(Vec3::Z)]);
    assert_points(
        &arc.positions(),
        &[at(2.0, 0.0), at(0.0, 2.0), at(-2.0, 0.0)],
    );
}

#[test]
fn a_grid_is_centred_and_reaches_its_half_size() {
    let points = generating("{ grid: { half_size: 9.5, spacing: 1 } }").positions();
    assert_eq!(
        (points.len(), points[0], points[1], points[399]),
        (400, at(-9.5, -9.5), at(-8.5, -9.5), at(9.5, 9.5))
    );
    assert_eq!(
        generating("{ grid: { half_size: 0.45, spacing: 0.1 } }")
            .positions()
            .len(),
        100
    );
    assert_eq!(
        generating("{ grid: { half_size: 0, spacing: 1 } }").positions(),
        [Vec3::ZERO]
    );
}

#[test]
fn a_donut_has_even_rings_that_can_spiral() {
    let rings = generating("{ donut: { inner: 1, outer: 3, points: 2 } }").positions();
    assert_points(
        &rings,
        &[1.0, -1.0, 2.0, -2.0, 3.0, -3.0].map(|x| at(x, 0.0)),
    );
    let spiral = generating("{ donut: { inner: 1, outer: 3, rings: 2, points: 2, spiral: true } }")
        .positions();
    assert_points(&spiral[2..], &[at(0.0, 3.0), at(0.0, -3.0)]);
}

#[test]
fn a_cone_opens_along_the_facing_of_its_apex() {
    let cone = generating("{ cone: { angle: 180, spokes: 3, range: 2.5 } }");
    let points = cone
        .with("self", [Member::at(Vec3::ZERO).with_facing(Vec3::NEG_X)])
        .positions();
    assert_points(
        &points,
        &[
            at(0.0, 1.0),
            at(0.0, 2.0),
            at(-1.0, 0.0),
            at(-2.0, 0.0),
            at(0.0, -1.0),
            at(0.0, -2.0),
        ],
    );
}

#[test]
fn a_union_lists_each_generator_around_each_member() {
    let union = generating(
        "[current_location, { circle: { around: pair, radius: 1, points: 1 } }, perceived]",
    );
    let points = union
        .with("pair", [at(2.0, 0.0), at(2.0, 7.0)])
        .with("perceived", [at(9.0, 9.0)])
        .positions();
    assert_eq!(
        points,
        [Vec3::ZERO, at(3.0, 0.0), at(3.0, 7.0), at(9.0, 9.0)]
    );
}

#[test]
fn points_are_projected_or_dropped_unless_the_query_says_not() {
    let points = [
        Vec3::new(1.0, 2.0, 0.0),
        Vec3::new(2.0, 4.0, 0.0),
        at(0.0, 20.3),
        at(0.0, 25.0),
    ];
    let projected = |project| {
        generating(&format!("{{ points: {{ of: some }} }}\n{project}"))
            .with("some", points)
            .positions()
    };
    assert_eq!(projected(""), [at(1.0, 0.0), at(0.0, 20.0)]);
    assert_eq!(
        projected("project: { down: 5, sideways: 0 }"),
        [at(1.0, 0.0), at(2.0, 0.0)]
    );
    assert_eq!(projected("project: false"), points);
}

#[test]
fn a_pathing_grid_covers_every_floor_that_can_be_reached() {
    let corner = |x, y, z| Vec3::new(x, y, z);
    let ground = [
        corner(-2.5, 0.0, 0.0),
        corner(-2.5, 0.0, 2.0),
        corner(2.5, 0.0, 2.0),
        corner(2.5, 0.0, 0.0),
    ];
    let ramp = [
        ground[1],
        corner(-2.5, 2.0, 4.5),
        corner(2.5, 2.0, 4.5),
        ground[2],
    ];
    let turn = [
        ramp[2],
        corner(5.0, 3.0, 4.5),
        corner(5.0, 3.0, 2.0),
        ground[2],
    ];
    let back = [
        corner(5.0, 3.0, 2.0),
        turn[1],
        corner(7.0, 4.0, 4.5),
        corner(7.0, 4.0, 2.0),
    ];
    let landing = [
        corner(5.0, 4.0, 0.0),
        back[0],
        back[3],
        corner(7.0, 4.0, 0.0),
    ];
    let balcony = [
        corner(-2.5, 4.0, 0.0),
        corner(-2.5, 4.0, 2.0),
        back[0],
        landing[0],
    ];
    let level = level_of(&[ground, ramp, turn, back, landing, balcony, slab(3.0, 9.0)]);
    let floors_overhead = |max_path| {
        let case = generating(&format!(
            "{{ pathing_grid: {{ max_path: {max_path}, spacing: 1 }} }}"
        ))
        .with("self", [at(0.0, 1.0)]);
        let answer = case.try_in(&in_level(&level)).unwrap();
        answer
            .picked()
            .iter()
            .filter(|item| item.position.with_y(0.0) == at(0.0, 1.0))
            .count()
    };
    assert_eq!([floors_overhead(6), floors_overhead(20)], [1, 2]);
}

#[test]
fn a_jumping_target_belongs_to_the_floor_below_it() {
    let level = level_of(&[slab(5.0, 0.0), slab(5.0, 2.5)]);
    let case = generating(
        "{ points: { of: floors } }\ntests: [{ path_exists: { to: target }, keep: true }]",
    );
    let case = case
        .with("floors", [Vec3::Y * 2.5, Vec3::ZERO])
        .with("target", [Vec3::new(1.0, 1.4, 1.0)]);
    let answer = case.try_in(&in_level(&level)).unwrap();
    assert_eq!(
        answer
            .picked()
            .iter()
            .map(|item| item.position)
            .collect::<Vec<_>>(),
        [Vec3::ZERO]
    );
}

#[test]
fn ten_thousand_random_points_on_one_huge_polygon_all_lie_within_a_metre() {
    let level = level_of(&[slab(50.0, 0.0)]);
    let answer = generating("{ random: { radius: 1, points: 10000 } }")
        .try_in(&in_level(&level))
        .unwrap();
    let within = |radius| {
        answer
            .picked()
            .iter()
            .filter(|item| item.position.length() <= radius)
            .count()
    };
    assert_eq!(within(1.0), 10_000);
    assert!(
        (2300..2700).contains(&within(0.5)),
        "a quarter of the area holds {}",
        within(0.5)
    );
}

#[test]
fn cover_lines_both_sides_of_a_wall_and_carries_its_normal() {
    let answer = generating("{ cover: { radius: 5.5, spacing: 2, offset: 0.5 } }").run();
    let found: Vec<Vec3> = answer
        .picked()
        .iter()
        .flat_map(|item| [item.position, item.facing.unwrap()])
        .collect();
    let (west, east) = (Vec3::NEG_X, Vec3::X);
    assert_points(
        &found,
        &[
            at(4.5, -1.0),
            west,
            at(4.5, 1.0),
            west,
            at(5.5, -1.0),
            east,
            at(5.5, 1.0),
            east,
        ],
    );
}

#[test]
fn actors_are_listed_by_tag_team_and_radius() {
    let mut actors = Actors::default();
    let mut add = |x, team, tag| {
        actors
            .insert(Actor::new("a").at(at(x, 0.0)).with_team(team).with_tag(tag))
            .unwrap()
    };
    let [me, friend] = [0.0, 1.0].map(|x| add(x, Team::ENEMIES, "armed"));
    let [swordsman, healer, far, corpse] = [
        (2.0, "armed.sword"),
        (3.0, "healer"),
        (15.0, "armed"),
        (4.0, "armed"),
    ]
    .map(|(x, tag)| add(x, Team::PLAYERS, tag));
    actors.get_mut(corpse).unwrap().set_alive(false);
    let listed = |fields| {
        let case = generating(&format!("{{ actors: {{ {fields} }} }}"))
            .with("self", Member::of_place(me, &actors));
        case.captured(&Sources::new(&actors))
            .run()
            .picked()
            .iter()
            .map(|item| item.actor.unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(listed("tags: armed, radius: 10"), [friend, swordsman]);
    assert_eq!(listed("team: 0"), [swordsman, healer, far]);
    assert_eq!(listed("attitude: friendly"), [friend]);
    assert_eq!(listed("dead: true"), [corpse]);
}

#[test]
fn spots_are_listed_once_each_by_tag_and_radius() {
    let spot = |x, tag| Spot::at(at(x, 0.0)).with_tag(tag).with_facing(Vec3::Z);
    let spots: Spots = [
        spot(12.0, "nest"),
        spot(2.0, "nest.high"),
        spot(1.0, "door"),
        spot(f32::NAN, "nest"),
    ]
    .into_iter()
    .collect();
    let case = generating("{ spots: { around: pair, tags: nest, radius: 5 } }")
        .with("pair", [Vec3::ZERO, Vec3::X]);
    let answer = case
        .captured(&Sources::new(&Actors::default()).with_spots(&spots))
        .run();
    let found: Vec<_> = answer
        .picked()
        .iter()
        .map(|item| (item.position, item.facing))
        .collect();
    assert_eq!(found, [(at(2.0, 0.0), Some(Vec3::Z))]);
}
