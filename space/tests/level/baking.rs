use crate::support::*;
use foeman_core::Vec3;
use foeman_space::*;

fn bake(geometry: &Geometry, agent: AgentDef, areas: &[AreaDef]) -> Result<NavMesh, LevelError> {
    NavMesh::new(NavMeshDef::bake(geometry, &agent, areas, &mut |_| {})?)
}

/// Two rooms, and a doorway 2.4 m wide between them.
fn rooms() -> Geometry {
    boxes(&[
        (at(0.0, -1.0, 0.0), at(30.0, 0.0, 15.0)),
        (at(14.5, 0.0, 0.0), at(15.5, 4.0, 6.3)),
        (at(14.5, 0.0, 8.7), at(15.5, 4.0, 15.0)),
    ])
}

#[test]
fn each_size_of_agent_gets_its_own_navmesh() {
    let meshes = [AgentDef::sized(1.5, 3.0), AgentDef::default()]
        .map(|agent| bake(&rooms(), agent, &[]).unwrap());
    let level = Level::new(Some(rooms()), meshes.into()).unwrap();
    let request = PathRequest::new(
        ground(&level, at(5.0, 0.0, 7.5)),
        ground(&level, at(25.0, 0.0, 7.5)),
    );
    let fits = |(radius, height)| {
        search(
            &level,
            request,
            &NavFilter::DEFAULT.with_size(radius, height),
        )
        .is_complete()
    };
    assert_eq!(
        [(0.0, 0.0), (0.6, 2.0), (0.7, 2.0), (0.6, 2.5), (9.0, 9.0)].map(fits),
        [true, true, false, false, false]
    );
}

#[test]
fn baking_cuts_polygons_along_a_marked_doorway_which_can_then_be_closed() {
    let gate = AreaDef::new("gate", 1.0).with_volume(VolumeDef::Box {
        min: at(14.4, 0.0, 6.0),
        max: at(15.6, 2.0, 9.0),
    });
    let mut level = Level::new(
        None,
        vec![bake(&rooms(), AgentDef::default(), &[gate]).unwrap()],
    )
    .unwrap();
    let in_gate = |x| {
        level
            .area(ground(&level, at(x, 0.0, 7.5)), ANYONE)
            .is_some()
    };
    assert_eq!([14.0, 15.0, 16.0].map(in_gate), [false, true, false]);
    let request = between(at(5.0, 0.0, 7.5), at(25.0, 0.0, 7.5)).with_partial(true);
    assert!(search(&level, request, ANYONE).is_complete());
    level.set_closed("gate", true).unwrap();
    assert_near(
        search(&level, request, ANYONE).points().last().unwrap().x,
        14.4,
        0.31,
    );
}

#[test]
fn heights_follow_the_ground_within_a_polygon() {
    let hill = |x: f32, z: f32| 3.0 * (x * 0.105).sin() * (z * 0.105).sin();
    let vertices = (0..31 * 31)
        .map(|n| ((n % 31) as f32, (n / 31) as f32))
        .map(|(x, z)| at(x, hill(x, z), z));
    let squares = (0..30 * 30).map(|n| n / 30 * 31 + n % 30);
    let geometry = Geometry::new(
        vertices,
        squares.flat_map(|n| [[n, n + 31, n + 1], [n + 1, n + 31, n + 32]]),
    )
    .unwrap();
    let level = Level::new(
        None,
        vec![bake(&geometry, AgentDef::default(), &[]).unwrap()],
    )
    .unwrap();
    for seed in 0..300 {
        let point = level.random_place(seed, ANYONE).unwrap().position;
        assert_near(point.y, hill(point.x, point.z), 0.6);
        assert_near(ground(&level, point).position.y, point.y, 0.01);
    }
}

#[test]
fn steps_and_ceilings_are_judged_by_the_agent() {
    let crosses = |step: f32, headroom: f32| {
        let geometry = boxes(&[
            (at(0.0, -1.0, 0.0), at(20.0, 0.0, 10.0)),
            (at(10.0, 0.0, 0.0), at(20.0, step, 10.0)),
            (at(5.0, headroom, 0.0), at(7.0, 9.0, 10.0)),
        ]);
        let level = Level::new(
            None,
            vec![bake(&geometry, AgentDef::default(), &[]).unwrap()],
        )
        .unwrap();
        search(
            &level,
            between(at(2.5, 0.0, 5.0), at(15.0, step, 5.0)),
            ANYONE,
        )
        .is_complete()
    };
    assert_eq!(
        [crosses(0.7, 2.5), crosses(1.3, 2.5), crosses(0.7, 1.7)],
        [true, false, false]
    );
}

#[test]
fn one_flat_face_is_a_floor_only_from_above() {
    let corners = [Vec3::ZERO, at(0.0, 0.0, 20.0), at(20.0, 0.0, 0.0)];
    assert!(
        bake(
            &Geometry::new(corners, [[0, 1, 2]]).unwrap(),
            AgentDef::default(),
            &[]
        )
        .is_ok()
    );
    assert_refused(
        bake(
            &Geometry::new(corners, [[0, 2, 1]]).unwrap(),
            AgentDef::default(),
            &[],
        ),
        "has no floor",
    );
}

#[test]
fn what_cannot_be_baked_is_refused_at_once() {
    let block = |size| boxes(&[(Vec3::ZERO, size)]);
    let default = AgentDef::default();
    assert_refused(
        bake(&block(at(5e4, 1.0, 5e4)), default, &[]),
        "too large to bake",
    );
    assert_refused(
        bake(&block(at(0.0, 5.0, 9.0)), default, &[]),
        "has no floor",
    );
    assert_refused(
        bake(&block(Vec3::splat(0.01)), default, &[]),
        "check the scale",
    );
    assert_refused(bake(&Geometry::default(), default, &[]), "no triangles");
    assert_refused(
        bake(&rooms(), AgentDef::sized(f32::NAN, 2.0), &[]),
        "radius is NaN",
    );
    assert_refused(
        Geometry::new([Vec3::NAN; 3], [[0, 1, 2]]),
        "vertex 0 is at [NaN",
    );
}

#[test]
fn cluttered_levels_bake_into_meshes_on_which_every_search_agrees() {
    let mut rng = foeman_core::Rng::new(1);
    for case in 0..200 {
        let mut geometry = boxes(&[(at(0.0, -1.0, 0.0), at(30.0, 0.0, 30.0))]);
        for _ in 0..rng.below(40) {
            let corner = scatter(&mut rng, at(0.0, -1.0, 0.0), at(28.0, 4.0, 28.0));
            let mut near = || corner + scatter(&mut rng, Vec3::ZERO, at(9.0, 3.0, 9.0));
            let ramp = Geometry::new([near(), near(), near()], [[0, 1, 2], [0, 2, 1]]).unwrap();
            geometry.append(&ramp).unwrap();
            geometry
                .append(&boxes(&[(corner, corner.midpoint(near()))]))
                .unwrap();
        }
        let agent = AgentDef::sized([0.0, 0.3, 0.6][case % 3], 2.0);
        let level = Level::new(None, vec![bake(&geometry, agent, &[]).unwrap()]).unwrap();
        let points: Vec<_> = (0..30)
            .filter_map(|seed| level.random_place(seed, ANYONE))
            .collect();
        let fan = PathFan::new(points[0], Travel::ToPlace);
        for (&point, length) in points.iter().zip(lengths(&level, fan, &points, ANYONE)) {
            let [exact, quick] = [Search::Exact, Search::Quick]
                .map(|kind| search(&level, fan.request(point).with_search(kind), ANYONE));
            assert_near(exact.flat_length(), length, 0.005);
            assert!(quick.flat_length() >= length - 0.005, "case {case}");
        }
    }
}

#[test]
fn no_pillar_is_paved_over_wherever_it_stands() {
    let mut rng = foeman_core::Rng::new(2);
    for case in 0..300 {
        let side = rng.range(6.0, 30.0);
        let mut somewhere =
            |_| scatter(&mut rng, at(1.0, 0.0, 1.0), at(side - 1.0, 0.0, side - 1.0));
        let pillars: Vec<Vec3> = (0..1 + case % 6).map(&mut somewhere).collect();
        let mut blocks = vec![(at(0.0, -1.0, 0.0), at(side, 0.0, side))];
        blocks.extend(
            pillars
                .iter()
                .map(|&foot| (foot - 0.1, foot + at(0.1, 9.0, 0.1))),
        );
        let Ok(mesh) = bake(&boxes(&blocks), AgentDef::default(), &[]) else {
            assert!(
                side < 9.0,
                "only a small room can have too little floor left"
            );
            continue;
        };
        let level = Level::new(None, vec![mesh]).unwrap();
        for foot in pillars {
            assert_eq!(
                level.project(foot, &Projection::new(0.1, 1.0, 1.0), ANYONE),
                None,
                "case {case}"
            );
        }
    }
}
