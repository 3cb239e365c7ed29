//! Chunks and obstacles that carve: what they do, and what is refused.

use crate::support::*;
use foeman_core::Vec3;
use foeman_space::*;

fn ready(rectangles: &[[f32; 5]]) -> Chunk {
    Chunk::builder()
        .navmesh(floors(rectangles))
        .build()
        .unwrap()
}

fn crate_at(x: f32, z: f32) -> Obstacle {
    let (half_size, yaw) = (Vec3::splat(0.5), 0.0);
    Obstacle::new(Shape::Box { half_size, yaw }, at(x, 0.5, z)).carving()
}

fn length(level: &Level, from: Vec3, to: Vec3) -> Option<f32> {
    let path = search(level, between(from, to), ANYONE);
    path.is_complete().then(|| path.length())
}

#[test]
fn a_chunk_joins_along_part_of_an_edge_and_the_path_stays_straight() {
    let mut level = level_of(floors(&[[0.0, 0.0, 10.0, 10.0, 0.0]]));
    let (from, to) = (at(2.0, 0.0, 2.0), at(26.0, 0.0, 9.0));
    level
        .add_chunk("far", ready(&[[20.0, -5.0, 10.0, 20.0, 0.0]]))
        .unwrap();
    assert_eq!(length(&level, from, to), None);
    level
        .add_chunk("bridge", ready(&[[10.0, 3.0, 10.0, 5.0, 0.0]]))
        .unwrap();
    assert_near(length(&level, from, to).unwrap(), 25.0, 1e-4);
    level.unload_chunk("bridge").unwrap();
    assert_eq!(length(&level, from, to), None);
}

#[test]
fn links_areas_and_spots_come_and_go_with_their_chunk() {
    let mut level = level_of(floors(&[
        [0.0, 0.0, 10.0, 10.0, 0.0],
        [12.0, 0.0, 10.0, 10.0, 0.0],
    ]));
    let (min, max) = (at(2.0, -1.0, 2.0), at(4.0, 1.0, 4.0));
    let chunk = Chunk::builder()
        .link(LinkDef::new("jump", at(9.5, 0.0, 5.0), at(12.5, 0.0, 5.0)))
        .area(AreaDef::new("fire", 9.0).with_volume(VolumeDef::Box { min, max }))
        .spot(Spot::at(Vec3::ONE));
    let look = |level: &Level| {
        let area = |x| level.area(ground(level, at(x, 0.0, 3.0)), ANYONE);
        let is_joined = length(level, at(6.0, 0.0, 5.0), at(16.0, 0.0, 5.0)).is_some();
        (
            is_joined,
            area(3.9),
            area(4.1),
            level.spots().iter().count(),
        )
    };
    level.add_chunk("works", chunk.build().unwrap()).unwrap();
    assert_eq!(look(&level), (true, Some("fire".into()), None, 1));
    level.unload_chunk("works").unwrap();
    assert_eq!(look(&level), (false, None, None, 0));
}

#[test]
fn an_obstacle_carves_each_agents_mesh_with_room_for_that_agent() {
    let geometry = boxes(&[(at(-20.0, -1.0, -3.0), at(20.0, 0.0, 3.0))]);
    let bake =
        |radius| NavMeshDef::bake(&geometry, &AgentDef::sized(radius, 2.0), &[], &mut |_| {});
    let meshes = [0.3, 1.4].map(|radius| NavMesh::new(bake(radius).unwrap()).unwrap());
    let level = Level::new(Some(geometry.clone()), meshes.into()).unwrap();
    let shapes = [
        crate_at(0.0, 0.0),
        Obstacle::new(
            Shape::Cylinder {
                radius: 0.5,
                height: 1.0,
            },
            at(0.0, 0.5, 0.0),
        ),
        Obstacle::hull(
            [at(-0.5, 0.0, -0.5), at(0.0, 0.0, 0.5), Vec3::X, Vec3::Y],
            Vec3::ZERO,
        ),
    ];
    for mut obstacle in shapes {
        for (carves, passes) in [(false, [true, true]), (true, [true, false])] {
            let mut level = level.clone();
            obstacle.carves = carves;
            level.add_obstacle(obstacle.clone()).unwrap();
            let across = between(at(-9.0, 0.0, 0.0), at(9.0, 0.0, 0.0));
            let path = |radius| search(&level, across, &NavFilter::DEFAULT.with_size(radius, 2.0));
            assert_eq!([0.3, 1.4].map(|radius| path(radius).is_complete()), passes);
            assert_eq!(path(0.3).points().len() > 2, carves);
            assert!(blocked(&level, at(-9.0, 0.2, 0.0), at(9.0, 0.2, 0.0)));
        }
    }
}

#[test]
fn an_obstacle_leaves_the_floors_above_and_below_it_alone() {
    let storeys = [0.0, 3.0, 6.0];
    let mut level = level_of(floors(&storeys.map(|y| [0.0, 0.0, 10.0, 1.0, y])));
    let id = level.add_obstacle(crate_at(5.0, 0.5)).unwrap();
    level.move_obstacle(id, at(5.0, 3.5, 0.5)).unwrap();
    let is_open = |y| length(&level, at(1.0, y, 0.5), at(9.0, y, 0.5)).is_some();
    assert_eq!(storeys.map(is_open), [true, false, true]);
}

#[test]
fn a_clone_keeps_its_ground_when_another_changes() {
    let first = level_of(floors(&[[0.0, 0.0, 10.0, 1.0, 0.0]]));
    let mut other = first.clone();
    other.add_obstacle(crate_at(5.0, 0.5)).unwrap();
    let lengths = [&first, &other].map(|level| length(level, at(1.0, 0.0, 0.5), at(9.0, 0.0, 0.5)));
    assert_eq!(lengths, [Some(8.0), None]);
}

#[test]
fn a_refused_change_says_why_and_changes_nothing() {
    let mut level = level_of(floors(&[[0.0, 0.0, 10.0, 10.0, 0.0]]));
    level
        .add_chunk("east", ready(&[[10.0, 0.0, 10.0, 10.0, 0.0]]))
        .unwrap();
    let id = level.add_obstacle(crate_at(5.0, 5.0)).unwrap();
    let before = level.state().clone();

    let overlapping = |x| ready(&[[x, 8.0, 4.0, 4.0, 0.1]]);
    assert_refused(
        level.add_chunk("a", overlapping(2.0)),
        "overlaps the level's own near",
    );
    assert_refused(
        level.add_chunk("a", overlapping(12.0)),
        "overlaps that of `east`",
    );
    assert_refused(level.unload_chunk("eats"), "did you mean `east`");
    assert_refused(level.load_chunk("west"), "lists no chunk called `west`");
    let wall = Chunk::builder().geometry(boxes(&[(Vec3::ZERO, Vec3::ONE)]));
    assert_refused(
        level.add_chunk("a", wall.build().unwrap()),
        "must be baked again",
    );
    let link = Chunk::builder().link(LinkDef::new("jump", Vec3::ONE, at(50.0, 0.0, 0.0)));
    assert_refused(level.add_chunk("a", link.build().unwrap()), "no ground");

    let ball = |radius| Obstacle::new(Shape::Sphere { radius }, Vec3::ZERO).carving();
    assert_refused(level.add_obstacle(ball(f32::NAN)), "not finite");
    assert_refused(level.add_obstacle(ball(5000.0)), "200 m wide");
    assert_refused(level.replace_obstacle(id, ball(-1.0)), "negative");
    assert_refused(level.move_obstacle(id, Vec3::INFINITY), "not finite");
    assert_refused(
        level.add_obstacle(Obstacle::hull([Vec3::NAN], Vec3::ZERO)),
        "a hull of 1 points",
    );
    assert_refused(
        level.remove_obstacle(ObstacleId::from_bits(9)),
        "obstacle 9 is not in",
    );
    assert_eq!(*level.state(), before);
}

#[test]
fn a_chunk_that_is_cut_off_is_refused() {
    let chunk = ready(&[[0.0, 0.0, 4.0, 4.0, 0.0]]);
    let bytes = chunk.to_baked();
    assert_eq!(Chunk::from_baked(&bytes).unwrap(), chunk);
    assert!((0..bytes.len()).all(|len| Chunk::from_baked(&bytes[..len]).is_err()));
}

#[test]
fn a_baked_level_keeps_the_chunks_that_its_file_lists() {
    let folder = tempfile::tempdir().unwrap();
    let quad = |corners: [&str; 4]| format!("v {}\nf 1 2 3 4\n", corners.join("\nv "));
    let text = "version: 1\nlevel: hall\ngeometry: floor.obj\n\
                chunks: { wall: { geometry: wall.obj }, annex: { geometry: annex.obj, loaded: false } }";
    for (name, text) in [
        ("floor.obj", quad(["0 0 0", "0 0 6", "20 0 6", "20 0 0"])),
        ("wall.obj", quad(["10 0 0", "10 0 6", "10 3 6", "10 3 0"])),
        ("annex.obj", quad(["20 0 0", "20 0 6", "30 0 6", "30 0 0"])),
        ("hall.yaml", text.into()),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let loaded = Level::load(folder.path().join("hall.yaml")).unwrap();
    for mut level in [Level::from_baked(&loaded.to_baked()).unwrap(), loaded] {
        let look = |level: &Level| {
            let reaches = |x| length(level, at(2.0, 0.0, 3.0), at(x, 0.0, 3.0)).is_some();
            [
                !blocked(level, Vec3::ONE, at(15.0, 1.0, 1.0)),
                reaches(15.0),
                reaches(25.0),
            ]
        };
        assert_eq!(look(&level), [false; 3]);
        level.unload_chunk("wall").unwrap();
        assert_eq!(look(&level), [true, true, false]);
        level.load_chunk("annex").unwrap();
        assert_eq!(look(&level), [true; 3]);
        level.load_chunk("wall").unwrap();
        assert_eq!(look(&level), [false; 3]);
    }
}
