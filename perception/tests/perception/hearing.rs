use crate::level::Wall;
use crate::rig::{Rig, assert_near, senses};
use foeman_core::{Noise, Tag, Team, Vec3};
use foeman_perception::Earshot;

fn hears(rig: &mut Rig, position: [f32; 3], loudness: f32) -> bool {
    rig.sound(Noise::at(position).with_loudness(loudness));
    !rig.stimuli().is_empty()
}

#[test]
fn a_noise_is_heard_within_range_times_loudness() {
    let rig = &mut Rig::new("senses: { hearing: { range: 10 } }");
    assert!(hears(rig, [-10.0, 0.0, 0.0], 1.0));
    assert!(!hears(rig, [-10.1, 0.0, 0.0], 1.0));
    assert!(hears(rig, [30.0, 0.0, 0.0], 3.0));
    assert!(!hears(rig, [6.0, 0.0, 0.0], 0.5));
    assert!(!hears(rig, [0.0; 3], 0.0));
    rig.tell(Noise::at([10.1, 0.0, 0.0]));
    assert!(rig.stimuli().is_empty());
}

#[test]
fn a_noise_tells_where_it_was_and_not_where_its_source_is() {
    let mut rig = Rig::new("senses: { hearing: }");
    let thief = rig.hostile(50.0, 50.0);
    (rig.actors
        .set_pose(thief, Vec3::splat(50.0), Vec3::X, Vec3::X))
    .unwrap();
    let stone = Vec3::new(3.0, 0.0, 4.0);
    rig.sound(Noise::at(stone).with_source(thief).with_tag("noise.stone"));
    rig.run(1.0);
    assert_eq!(
        rig.known(thief).predicted_position(rig.now, &rig.senses),
        stone
    );
    let heard = &rig.stimuli()[0];
    assert_eq!((heard.source, heard.position), (Some(thief), stone));
    assert_eq!(heard.tags[..], [Tag::new("noise.stone")]);
    assert_near(heard.strength, 0.75);
}

#[test]
fn sound_along_the_navmesh_goes_round_a_wall() {
    let rig = &mut Rig::new("senses: { hearing: { range: 9, along_navmesh: true } }");
    rig.wall = Some(Wall::at(3.0));
    // Six metres through the wall, and ten round it.
    assert!(!hears(rig, [6.0, 0.0, 0.0], 1.1));
    assert!(hears(rig, [6.0, 0.0, 0.0], 1.12));
    rig.wall = Some(Wall {
        half_length: f32::INFINITY,
        ..Wall::at(3.0)
    });
    assert!(!hears(rig, [6.0, 0.0, 0.0], 100.0));
    rig.senses = senses("senses: { hearing: { range: 9 } }");
    assert!(hears(rig, [6.0, 0.0, 0.0], 1.0));
}

#[test]
fn a_noise_off_the_navmesh_travels_straight() {
    let rig = &mut Rig::new("senses: { hearing: { range: 9, along_navmesh: true } }");
    rig.wall = Some(Wall::at(3.0));
    assert!(hears(rig, [6.0, 5.0, 0.0], 1.0));
}

#[test]
fn ignored_kinds_of_noise_go_unheard() {
    let mut rig = Rig::new("senses: { hearing: { ignores: [noise.rain] } }");
    rig.sound(Noise::at(Vec3::X).with_tag("noise.rain.heavy"));
    assert!(rig.story().is_empty());
    rig.sound(Noise::at(Vec3::X).with_tag("noise"));
    assert_eq!(rig.story(), ["hearing"]);
}

#[test]
fn earshot_covers_the_keenest_archetype_and_skips_teams_that_cannot_care() {
    let mut rig = Rig::new("");
    let (far, dead) = (
        rig.add(Team::ENEMIES, 19.0, 0.0),
        rig.add(Team::ENEMIES, 1.0, 0.0),
    );
    let (thief, _mate) = (rig.hostile(0.0, 0.0), rig.hostile(1.0, 0.0));
    rig.add(Team::ENEMIES, 21.0, 0.0);
    rig.kill(dead);
    let mut earshot = Earshot::default();
    earshot.include(&senses("senses: { hearing: { range: 20 } }"));
    earshot.include(&senses("senses: { hearing: { range: 5 } }"));
    let mut found = Vec::new();
    let step = Noise::at(Vec3::ZERO).with_source(thief);
    earshot.listeners(&rig.actors, &step, |id| found.push(id));
    found.sort();
    assert_eq!(found, [rig.guard, far]);
}
