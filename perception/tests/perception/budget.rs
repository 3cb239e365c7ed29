use crate::level::Wall;
use crate::rig::Rig;
use foeman_core::{ActorId, Vec3};

/// Guards in a file behind the first, who all see one thief over a low wall.
fn crowd(sight: &str, guards: usize, rays: u32) -> (Rig, ActorId) {
    let mut rig = Rig::new(&format!("senses: {{ sight: {{ radius: 100, {sight} }} }}"));
    rig.wall = Some(Wall {
        height: 0.5,
        ..Wall::at(1.0)
    });
    rig.rays_per_tick = Some(rays);
    (1..guards)
        .rev()
        .for_each(|place| _ = rig.ally(-(place as f32), 0.0));
    let thief = rig.hostile(2.0, 0.0);
    (rig, thief)
}

#[test]
fn the_budget_holds_and_near_pairs_are_checked_first() {
    let (mut rig, thief) = crowd("", 40, 8);
    rig.run(0.1);
    let seers = rig.minds.iter().filter(|(_, (mind, _))| mind.sees(thief));
    let places = seers.map(|(id, _)| rig.actors.get(*id).unwrap().position().x);
    assert_eq!(places.collect::<Vec<_>>(), [0.0, -3.0, -2.0, -1.0]);

    rig.wall = Some(Wall::at(1.0));
    let rays = (0..40).map(|_| {
        rig.tick();
        rig.output.rays
    });
    assert_eq!(rays.max(), Some(8));
    assert!(rig.budget.backlog() <= 40);
}

#[test]
fn near_pairs_that_ask_in_every_tick_cannot_starve_far_ones() {
    let (mut rig, thief) = crowd("interval: 0", 40, 4);
    // One second of being overtaken, and one to get through 40 pairs at two a tick.
    rig.run(2.1);
    assert!(rig.minds.values().all(|(mind, _)| mind.sees(thief)));
    rig.wall = Some(Wall::at(1.0));
    rig.run(2.1);
    assert!(rig.minds.values().all(|(mind, _)| !mind.sees(thief)));
}

#[test]
fn grants_do_not_depend_on_the_order_in_which_agents_ran() {
    let [forwards, backwards] = [false, true].map(|is_eager| {
        let (mut rig, thief) = crowd("", 1, 6);
        (0..30).for_each(|place| _ = rig.ally(-(place % 3) as f32, 0.0));
        rig.is_eager = is_eager;
        let ticks = (0..20).map(|_| {
            rig.tick();
            rig.minds
                .values()
                .map(|(mind, _)| mind.sees(thief))
                .collect::<Vec<_>>()
        });
        ticks.collect::<Vec<_>>()
    });
    assert_eq!(forwards, backwards);
    assert_ne!(forwards[1], forwards[19]);
}

#[test]
fn a_source_with_more_points_than_the_budget_is_checked_in_parts_without_flicker() {
    for visible in 0..3 {
        let (mut rig, thief) = crowd("", 1, 1);
        rig.wall = Some(Wall::at(1.0));
        let mut points = [Vec3::ZERO; 3];
        points[visible] = Vec3::Y * 9.0;
        rig.actors
            .get_mut(thief)
            .unwrap()
            .set_sight_points(&points)
            .unwrap();
        for _ in 0..40 {
            rig.tick();
            assert!(rig.output.rays <= 1);
        }
        assert_eq!(rig.story(), ["sight", "aware"]);
        rig.wall = Some(Wall {
            height: 20.0,
            ..Wall::at(1.0)
        });
        rig.run(0.5);
        assert_eq!(rig.story(), ["lost sight"]);
    }
}

#[test]
fn a_source_that_left_while_its_check_waited_is_not_seen() {
    let (mut rig, thief) = crowd("", 1, 8);
    rig.tick();
    rig.put(thief, -20.0, 0.0);
    rig.tick();
    assert_eq!((rig.output.rays, rig.story().len()), (0, 0));
}
