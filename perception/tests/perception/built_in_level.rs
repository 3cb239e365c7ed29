use crate::rig::{senses, words};
use foeman_core::{Actor, Actors, GameTime, Noise, Team, Vec3};
use foeman_perception::{PerceptionOutput, PerceptionState, SenseContext};
use foeman_space::{Level, Obstacle, Scratch, Shape};

/// What a guard in the top left tile makes of a thief who stamps in the top right one.
fn noticed(level: &Level, loudness: f32, furnish: impl Fn(&mut Level, &Actors)) -> Vec<String> {
    let senses = senses("senses: { sight: , hearing: { range: 1, along_navmesh: true } }");
    let (mut actors, spot) = (Actors::default(), Vec3::new(4.5, 0.0, 0.5));
    let guard = Actor::new("guard")
        .with_team(Team::ENEMIES)
        .at([0.5, 0.0, 0.5]);
    let guard = actors.insert(guard).unwrap();
    actors
        .insert(Actor::new("thief").with_team(Team::PLAYERS).at(spot))
        .unwrap();
    let mut level = level.clone();
    furnish(&mut level, &actors);
    let context = SenseContext::new(&actors, GameTime::ZERO)
        .with_collision(Some(&level))
        .with_navigation(Some(&level));
    let (mut state, mut output) = (PerceptionState::default(), PerceptionOutput::default());
    let inbox = [Noise::at(spot).with_loudness(loudness).into()];
    state.update(
        guard,
        &senses,
        &context,
        &inbox,
        &mut Scratch::new(),
        &mut output,
    );
    output.events.iter().map(words).collect()
}

#[test]
fn a_wall_stops_sight_and_makes_sound_go_round() {
    // Four metres through the wall, and 5.24 round it.
    let level = Level::from_tiles(["..#..", "..#..", "....."]).unwrap();
    assert!(noticed(&level, 5.2, |_, _| {}).is_empty());
    assert_eq!(noticed(&level, 5.3, |_, _| {}), ["hearing"]);
}

#[test]
fn a_door_stops_sight_and_the_targets_own_body_does_not() {
    let level = Level::from_tiles(["....."]).unwrap();
    let block = |x| Obstacle::new(Shape::Sphere { radius: 1.2 }, Vec3::new(x, 1.0, 0.5));
    let door = noticed(&level, 0.0, |level, _| {
        level.add_obstacle(block(2.5)).unwrap();
    });
    assert!(door.is_empty());
    let body = noticed(&level, 0.0, |level, actors| {
        let thief = actors.named("thief").unwrap();
        level.add_obstacle(block(4.5).owned_by(thief)).unwrap();
    });
    assert_eq!(body, ["sight", "aware"]);
}
