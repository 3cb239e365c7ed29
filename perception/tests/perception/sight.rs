use crate::level::Wall;
use crate::rig::{Rig, assert_near};
use foeman_core::{Team, Vec3};

fn sees(sight: &str, wall: Option<Wall>, x: f32, z: f32) -> bool {
    let mut rig = Rig::new(&format!("senses: {{ sight: {{ {sight} }} }}"));
    rig.wall = wall;
    let thief = rig.hostile(x, z);
    rig.tick();
    rig.state().sees(thief)
}

#[test]
fn a_source_is_seen_within_the_radius_and_lost_beyond_the_larger_one() {
    let mut rig = Rig::new("senses: { sight: { radius: 10, lose_radius: 14 } }");
    let thief = rig.hostile(20.0, 0.0);
    let walk = [
        (10.1, false),
        (10.0, true),
        (14.0, true),
        (14.1, false),
        (12.0, false),
    ];
    for (x, is_seen) in walk {
        rig.put(thief, x, 0.0);
        rig.look();
        assert_eq!(rig.state().sees(thief), is_seen, "at {x}");
    }
    assert_eq!(rig.story(), ["sight", "aware", "lost sight"]);
}

#[test]
fn the_half_angle_is_measured_from_straight_ahead_and_includes_its_edge() {
    assert!(sees("half_angle: 45", None, 5.0, 5.0));
    assert!(sees("half_angle: 45", None, 5.0, -5.0));
    assert!(!sees("half_angle: 45", None, 5.0, 5.1));
    assert!(!sees("half_angle: 170", None, -5.0, 0.0));
    assert!(sees("half_angle: 180", None, -5.0, 0.0));
}

#[test]
fn close_range_ignores_the_field_of_view_but_not_walls() {
    assert!(sees("close_range: 2", None, -2.0, 0.0));
    assert!(!sees("close_range: 2", None, -2.1, 0.0));
    assert!(!sees("close_range: 2", Some(Wall::at(-1.0)), -2.0, 0.0));
}

#[test]
fn walls_block_sight_unless_it_ignores_them_or_their_layer() {
    let wall = Some(Wall::at(3.0));
    assert!(!sees("", wall, 6.0, 0.0));
    assert!(!sees("layers: [0, 5]", wall, 6.0, 0.0));
    assert!(sees("layers: [1]", wall, 6.0, 0.0));
    assert!(sees("line_of_sight: false", wall, 6.0, 0.0));
    assert!(sees("eye_height: 5", wall, 6.0, 0.0));
}

#[test]
fn a_target_behind_a_low_wall_is_seen_until_it_crouches() {
    let mut rig = Rig::new("senses: { sight: }");
    rig.wall = Some(Wall {
        height: 1.2,
        ..Wall::at(5.0)
    });
    let thief = rig.hostile(6.0, 0.0);
    rig.look();
    assert!(rig.state().sees(thief));
    rig.actors
        .get_mut(thief)
        .unwrap()
        .set_size(0.4, 1.0)
        .unwrap();
    rig.look();
    assert!(!rig.state().sees(thief));
}

#[test]
fn one_visible_point_is_enough() {
    let mut rig = Rig::new("senses: { sight: }");
    rig.wall = Some(Wall::at(5.0));
    let thief = rig.hostile(6.0, 0.0);
    let banner = [Vec3::ZERO, Vec3::Y, Vec3::Y * 5.0, Vec3::Y * 6.0];
    rig.actors
        .get_mut(thief)
        .unwrap()
        .set_sight_points(&banner)
        .unwrap();
    rig.tick();
    assert!(rig.state().sees(thief));
    assert_eq!(rig.output.rays, 3);
}

#[test]
fn a_door_that_closes_ends_sight() {
    let mut rig = Rig::new("senses: { sight: }");
    rig.hostile(6.0, 0.0);
    rig.look();
    rig.wall = Some(Wall::at(3.0));
    rig.look();
    assert_eq!(rig.story(), ["sight", "aware", "lost sight"]);
}

#[test]
fn a_tag_can_hide_an_actor() {
    let mut rig = Rig::new("senses: { sight: { hidden_by: [state.hidden] } }");
    let thief = rig.hostile(6.0, 0.0);
    rig.look();
    rig.actors
        .get_mut(thief)
        .unwrap()
        .tags_mut()
        .add("state.hidden.smoke");
    rig.look();
    assert_eq!(rig.story(), ["sight", "aware", "lost sight"]);
}

#[test]
fn a_sense_notices_only_the_attitudes_that_it_lists_and_never_the_agent_itself() {
    for (detects, expected) in [
        ("", [true, true, false]),
        ("detects: hostile", [true, false, false]),
        ("detects: [neutral]", [false, true, false]),
        ("detects: [friendly, neutral, hostile]", [true, true, true]),
    ] {
        let mut rig = Rig::new(&format!("senses: {{ sight: {{ {detects} }} }}"));
        let others = [Team::PLAYERS, Team::NONE, Team::ENEMIES].map(|team| rig.add(team, 5.0, 0.0));
        rig.look();
        assert_eq!(others.map(|other| rig.state().sees(other)), expected);
        assert!(rig.state().known(rig.guard).is_none());
    }
}

#[test]
fn strength_falls_evenly_with_distance() {
    let mut rig = Rig::new("senses: { sight: { radius: 10, far_strength: 0.2 } }");
    rig.hostile(5.0, 0.0);
    rig.tick();
    assert_near(rig.stimuli()[0].strength, 0.6);
}

#[test]
fn a_crowd_looks_five_times_a_second_in_even_turns() {
    let mut rig = Rig::new("senses: { sight: }");
    (1..400).for_each(|place| _ = rig.ally(place as f32, 0.0));
    rig.tick();
    let mut scans = 0;
    for _ in 0..20 {
        rig.tick();
        assert!(
            (95..=105).contains(&rig.output.scans),
            "{}",
            rig.output.scans
        );
        scans += rig.output.scans;
    }
    assert_eq!(scans, 400 * 5);
}

#[test]
fn an_interval_of_zero_looks_in_every_tick() {
    let mut rig = Rig::new("senses: { sight: { interval: 0 } }");
    for _ in 0..5 {
        rig.tick();
        assert_eq!(rig.output.scans, 1);
    }
}
