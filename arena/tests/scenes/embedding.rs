//! Frames, snapshots and replay, on whole fights.

use crate::support::{assert_holds, assert_same, played, shipped};
use foeman::{Budgets, Frame, InputLog, Registry, Seconds, World};
use foeman_arena::Arena;

const SCENES: [&str; 5] = [
    "melee/scene.yaml",
    "siege/scene.yaml",
    "boss/scene.yaml",
    "sneak/scene.yaml",
    "factions/scene.yaml",
];

#[test]
fn a_fight_is_exactly_the_same_in_a_left_handed_z_up_frame() {
    for file in SCENES {
        let frame = Frame::Z_UP_LEFT_HANDED.with_units_per_metre(64.0);
        assert_same(
            played(shipped(file)).records(),
            played(shipped(file).frame(frame)).records(),
        );
    }
}

#[test]
fn scenes_meet_their_expectations_in_centimetres() {
    for (file, axes) in SCENES.into_iter().zip(
        [
            Frame::Z_UP_LEFT_HANDED,
            Frame::Z_UP_RIGHT_HANDED,
            Frame::Y_UP_LEFT_HANDED,
        ]
        .into_iter()
        .cycle(),
    ) {
        assert_holds(&played(
            shipped(file).frame(axes.with_units_per_metre(100.0)),
        ));
    }
}

/// Under these, queries, paths and sight checks all span ticks.
fn under_tight_budgets(file: &str) -> Arena {
    let mut arena = shipped(file).seconds(Seconds::new(25.0)).start().unwrap();
    let mut budgets = Budgets::default();
    (budgets.query_units, budgets.paths, budgets.sight_rays) =
        (300.try_into().ok(), 1.try_into().ok(), 8.try_into().ok());
    arena.world_mut().set_budgets(budgets);
    arena
}

fn restored_afresh(world: &World, bytes: &[u8]) -> World {
    let builder = World::builder(world.assets()).steering(true);
    let mut fresh = world
        .level()
        .cloned()
        .into_iter()
        .fold(builder, foeman::WorldBuilder::level)
        .build()
        .unwrap();
    assert_eq!(fresh.restore(bytes).unwrap(), []);
    fresh
}

#[test]
fn a_world_that_is_restored_again_and_again_fights_as_if_it_never_stopped() {
    for file in SCENES {
        let (mut steady, mut interrupted) = (under_tight_budgets(file), under_tight_budgets(file));
        steady.play_to_end().unwrap();
        let (mut bytes, mut queries_cut) = (Vec::new(), 0);
        while !interrupted.is_over() {
            interrupted.step().unwrap();
            let world = interrupted.world_mut();
            match world.ticks() % 30 {
                0 => bytes = world.save().unwrap(),
                tick if tick % 4 == 1 => world.snapshot(&mut bytes).unwrap(),
                _ => continue,
            }
            queries_cut += world.stats().queries_waiting;
            *world = restored_afresh(world, &bytes);
        }
        assert_same(steady.records(), interrupted.records());
        assert!(queries_cut > 0 || !file.starts_with("siege"));
    }
}

#[test]
fn an_input_log_plays_back_the_same() {
    for file in SCENES {
        let mut arena = shipped(file)
            .frame(Frame::Z_UP_RIGHT_HANDED.with_units_per_metre(100.0))
            .seconds(Seconds::new(25.0))
            .start()
            .unwrap();
        (0..40).for_each(|_| arena.step().unwrap());
        arena.world_mut().start_input_log().unwrap();
        arena.play_to_end().unwrap();
        let bytes = arena.world_mut().finish_input_log().unwrap();

        let log = InputLog::open(&bytes).unwrap();
        let mut world = log
            .world(&log.assets(&Registry::default()).unwrap())
            .unwrap()
            .build()
            .unwrap();
        let replay = log.replay(&mut world, &(), |_| {}).unwrap();
        assert_eq!(
            (replay.ticks, replay.first_difference, replay.is_cut_off),
            (710, None, false),
            "{file}"
        );
    }
}
