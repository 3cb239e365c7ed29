use crate::support::*;
use foeman_core::{Actor, Actors, Rng, Vec3};
use foeman_space::*;

fn doorway() -> (Level, Obstacle) {
    let level = wet_tiles(&["..#..", "..w..", "..#.."], 1.0).load().unwrap();
    let shape = Shape::Box {
        half_size: at(0.1, 1.5, 0.5),
        yaw: 0.0,
    };
    (
        level,
        Obstacle::new(shape, at(2.5, 1.5, 1.5)).closing("water"),
    )
}

/// Whether one side of the doorway can see, reach, measure and walk straight to the other.
fn crossings(level: &Level) -> [bool; 6] {
    let (from, to) = (
        ground(level, at(0.5, 0.0, 1.5)),
        ground(level, at(4.5, 0.0, 1.5)),
    );
    let (eye, head, mut scratch) = (
        from.position + Vec3::Y,
        to.position + Vec3::Y,
        Scratch::new(),
    );
    [
        !blocked(level, eye, head),
        !fan(level, eye, &[head; 5])[4],
        level.reachable(from, to, ANYONE, &mut scratch),
        search(level, PathRequest::new(from, to), ANYONE).is_complete(),
        lengths(level, PathFan::new(from, Travel::FromPlace), &[to], ANYONE)[0].is_finite(),
        level
            .raycast(from, to.position, ANYONE, &mut scratch)
            .wall_normal
            .is_none(),
    ]
}

#[test]
fn sight_and_paths_agree_when_a_door_closes_and_opens() {
    let (mut level, door) = doorway();
    let before = level.clone();
    let id = level.add_obstacle(door).unwrap();
    assert_eq!(crossings(&level), [false; 6]);
    assert_eq!(
        crossings(&before),
        [true; 6],
        "a clone keeps the moment that it was taken at"
    );
    level.move_obstacle(id, at(2.5, 9.0, 1.5)).unwrap();
    assert_eq!(crossings(&level), [true, true, false, false, false, false]);
    level.remove_obstacle(id).unwrap();
    assert_eq!(crossings(&level), [true; 6]);
    assert_refused(level.remove_obstacle(id), "obstacle 1 is not in the level");
}

#[test]
fn what_two_things_close_opens_when_both_let_go() {
    let (mut level, door) = doorway();
    let id = level.add_obstacle(door).unwrap();
    level.set_closed("water", true).unwrap();
    level.remove_obstacle(id).unwrap();
    assert_eq!(level.closed(), ["water"]);
    level.set_closed("water", false).unwrap();
    assert_eq!(crossings(&level), [true; 6]);
}

#[test]
fn one_link_of_a_kind_can_be_closed_by_name() {
    let mut def = wet_tiles(&[". .", ". .", ". ."], 1.0);
    let plank = |z| LinkDef::new("plank", at(0.5, 0.0, z), at(2.5, 0.0, z));
    def.links = vec![plank(0.5).named("north"), plank(2.5)];
    let mut level = def.load().unwrap();
    let length =
        |level: &Level| search(level, between(plank(0.5).from, plank(0.5).to), ANYONE).length();
    assert_eq!(length(&level), 2.0);
    level.set_closed("north", true).unwrap();
    assert_eq!(length(&level), 6.0);
}

#[test]
fn a_body_that_a_door_closes_on_can_step_out_but_not_back() {
    let (mut level, door) = doorway();
    let (inside, mut scratch) = (ground(&level, at(2.5, 0.0, 1.5)), Scratch::new());
    level.add_obstacle(door).unwrap();
    let outside = level.slide(inside, at(1.5, 0.0, 1.5), ANYONE, &mut scratch);
    assert_eq!(outside.position, at(1.5, 0.0, 1.5));
    assert_eq!(
        level
            .slide(outside, inside.position, ANYONE, &mut scratch)
            .position,
        at(2.0, 0.0, 1.5)
    );
}

#[test]
fn a_bad_obstacle_changes_nothing() {
    let (mut level, door) = doorway();
    assert_refused(
        level.add_obstacle(door.clone().closing("watr")),
        "did you mean `water`?",
    );
    assert_refused(
        level.add_obstacle(Obstacle::new(Shape::Sphere { radius: -1.0 }, Vec3::ZERO)),
        "negative",
    );
    assert_eq!(level.state(), &LevelState::default());
    let id = level.add_obstacle(door).unwrap();
    assert_refused(level.move_obstacle(id, Vec3::NAN), "not finite");
    assert_eq!(crossings(&level), [false; 6]);
}

#[test]
fn a_saved_state_restores_the_doors_of_its_own_level_only() {
    let (mut level, door) = doorway();
    let mut fresh = level.clone();
    let id = level.add_obstacle(door).unwrap();
    let state: LevelState =
        postcard::from_bytes(&postcard::to_stdvec(level.state()).unwrap()).unwrap();
    assert_refused(
        Level::from_tiles(["."]).unwrap().restore(state.clone()),
        "no area or link called `water`",
    );
    fresh.restore(state).unwrap();
    assert_eq!(crossings(&fresh), [false; 6]);
    fresh.remove_obstacle(id).unwrap();
}

#[test]
fn a_ray_passes_through_the_actors_that_it_ignores() {
    let mut actors = Actors::default();
    let [ogre, other] = ["ogre", "other"].map(|name| actors.insert(Actor::new(name)).unwrap());
    let mut level = Level::from_tiles(["....."]).unwrap();
    let body = Obstacle::new(
        Shape::Capsule {
            radius: 0.4,
            height: 2.0,
        },
        at(2.5, 1.0, 0.5),
    );
    level.add_obstacle(body.owned_by(ogre)).unwrap();
    let ray = Ray::new(at(0.5, 1.5, 0.5), at(4.5, 1.5, 0.5));
    assert!(level.blocked(&ray.ignoring(Some(other), None), &RayFilter::ALL));
    assert!(!level.blocked(&ray.ignoring(Some(other), Some(ogre)), &RayFilter::ALL));
    assert!(!level.blocked(&ray, &RayFilter::new(Layers::ALL, &[other, ogre])));
    assert!(!level.blocked(&ray, &RayFilter::new(Layers::LEVEL, &[])));
}

#[test]
fn many_moving_obstacles_block_just_the_rays_that_touch_them() {
    let mut rng = Rng::new(1);
    let mut somewhere = || scatter(&mut rng, Vec3::ONE, Vec3::splat(30.0));
    let mut level = Level::from_tiles(["."]).unwrap();
    let ball = Obstacle::new(Shape::Sphere { radius: 1.0 }, Vec3::ZERO);
    let ids: Vec<_> = (0..200)
        .map(|_| level.add_obstacle(ball.clone()).unwrap())
        .collect();
    for _ in 0..5 {
        ids.iter()
            .for_each(|&id| level.move_obstacle(id, somewhere()).unwrap());
        for (from, to) in (0..100).map(|_| (somewhere(), somewhere())) {
            let share = |centre: Vec3| {
                ((centre - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0)
            };
            let touches = |centre: Vec3| from.lerp(to, share(centre)).distance(centre) <= 1.0;
            assert_eq!(
                blocked(&level, from, to),
                level.obstacles().any(|(_, ball)| touches(ball.centre))
            );
        }
    }
}
