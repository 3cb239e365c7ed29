use crate::support::{Case, at, in_level, maze, over};
use foeman_core::{Rng, Vec3, Workers};
use foeman_eqs::{Budget, Environment, QueryError, QueryScratch, Scheduler};
use foeman_space::{LevelDef, Obstacle, Shape, TilesDef};

fn scattered(count: usize, seed: u64) -> Vec<Vec3> {
    let mut rng = Rng::new(seed);
    (0..count)
        .map(|_| at(rng.range(0.0, 24.0), rng.range(0.0, 24.0)))
        .collect()
}

/// Work: 1 to generate each item, 1 for each item and member, and 2 to rank each item.
fn crowded(items: usize, members: usize) -> Case {
    let tests = "tests: [{ distance: { to: crowd }, score: {} }]\npick: all";
    over(scattered(items, 1), tests).with("crowd", scattered(members, 2))
}

/// The owners of the requests that end.
fn tick(scheduler: &mut Scheduler, case: &Case, budget: Budget) -> Vec<u64> {
    scheduler.tick(
        budget,
        |_| Some(&case.query),
        &Environment::new(),
        &Workers::inline(),
        &mut QueryScratch::default(),
    );
    scheduler
        .finished()
        .map(|finished| finished.owner)
        .collect()
}

#[test]
fn five_hundred_items_against_a_thousand_members_keep_to_the_budget() {
    let case = crowded(500, 1000);
    let (answer, work) = case.sliced(&Environment::new(), Budget::Units(1300), &Workers::inline());
    assert_eq!(answer, case.run());
    assert_eq!(work.iter().sum::<u64>(), 501_500);
    assert!(
        work.iter().all(|&units| units <= 1300) && work.len() <= 387,
        "{work:?}"
    );
}

#[test]
fn a_step_larger_than_the_budget_gets_a_tick_to_itself() {
    let case = crowded(10, 1);
    let (answer, work) = case.sliced(&Environment::new(), Budget::Units(6), &Workers::inline());
    assert_eq!((answer, work), (case.run(), vec![10, 6, 4, 20]));
    assert_eq!(
        case.sliced(&Environment::new(), Budget::Units(0), &Workers::inline())
            .0,
        case.run()
    );
}

#[test]
fn higher_priority_goes_first_and_ties_go_in_order_of_submission() {
    let (case, mut scheduler) = (crowded(10, 1), Scheduler::default());
    for (owner, priority) in [(1, 0), (2, 0), (3, 9), (4, 5)] {
        scheduler.submit(&case.request, priority, owner);
    }
    let ended: Vec<_> = (0..5)
        .map(|_| tick(&mut scheduler, &case, Budget::Units(40)))
        .collect();
    assert_eq!(ended, [vec![3], vec![4], vec![1], vec![2], vec![]]);
}

#[test]
fn a_stream_of_urgent_requests_does_not_starve_a_humble_one() {
    let (case, mut scheduler) = (crowded(10, 1), Scheduler::default());
    scheduler.submit(&case.request, 0, 1);
    let ended = (0..100).position(|_| {
        scheduler.submit(&case.request, 20, 2);
        tick(&mut scheduler, &case, Budget::Units(40)).contains(&1)
    });
    assert_eq!(ended, Some(20));
}

#[test]
fn a_huge_request_does_not_block_small_ones() {
    let (huge, small, mut scheduler) = (crowded(10, 5000), crowded(10, 1), Scheduler::default());
    scheduler.submit(&huge.request, 0, 1);
    scheduler.submit(&small.request, 0, 2);
    assert_eq!(
        [(); 2].map(|()| tick(&mut scheduler, &huge, Budget::Units(100))),
        [vec![], vec![2]]
    );
}

#[test]
fn a_cancelled_request_never_ends_and_costs_no_more() {
    let (case, mut scheduler) = (crowded(10, 10), Scheduler::default());
    let [first, second] = [1, 2].map(|owner| scheduler.submit(&case.request, 0, owner));
    assert!(tick(&mut scheduler, &case, Budget::Units(50)).is_empty());
    assert!(scheduler.cancel(first) && !scheduler.cancel(first));
    assert_eq!(scheduler.pending(), 1);
    assert_eq!(tick(&mut scheduler, &case, Budget::Units(130)), [2]);
    assert!(
        !scheduler.cancel(second) && scheduler.outcome(first).is_none() && scheduler.pending() == 0
    );
}

#[test]
fn a_query_that_is_edited_in_mid_run_ends_its_requests_with_an_error() {
    let (case, mut scheduler) = (crowded(10, 10), Scheduler::default());
    let ticket = scheduler.submit(&case.request, 0, 1);
    tick(&mut scheduler, &case, Budget::Units(50));
    tick(&mut scheduler, &over([Vec3::X], ""), Budget::Units(50));
    assert_eq!(
        scheduler.outcome(ticket).unwrap().result,
        Err(&QueryError::QueryChanged)
    );
}

fn lookout() -> Case {
    Case::new(
        "
generate: { grid: { half_size: 4, spacing: 1 } }
tests:
  - { path_length: {}, keep: { max: 6 }, score: inverse }
  - { line_of_sight: { to: pair }, keep: { of: any } }",
    )
    .with("pair", [at(2.0, 2.0), at(20.0, 4.0)])
}

#[test]
fn a_busy_queue_goes_the_same_way_on_any_threads_and_through_snapshots() {
    let (level, case) = (maze(), lookout());
    let story = |workers: Workers, restores: bool| {
        let (mut scheduler, mut scratch, mut story) =
            (Scheduler::default(), QueryScratch::default(), Vec::new());
        for turn in 0..30 {
            for (owner, place) in (0..).zip(scattered(if turn < 10 { 12 } else { 0 }, turn)) {
                let mut request = case.request.clone();
                request.set_querier(place);
                scheduler.submit(&request, owner as u8 % 3, owner);
            }
            let work = scheduler.tick(
                Budget::Units(30_000),
                |_| Some(&case.query),
                &in_level(&level),
                &workers,
                &mut scratch,
            );
            assert!(
                work <= 30_000 && (work > 26_000 || scheduler.pending() == 0),
                "{work}"
            );
            story.push(postcard::to_stdvec(&scheduler).unwrap());
            if restores {
                scheduler = postcard::from_bytes(&story[turn as usize]).unwrap();
            }
        }
        assert_eq!(scheduler.pending(), 0);
        story
    };
    let expected = story(Workers::inline(), false);
    assert!(story(Workers::with_threads(3), false) == expected);
    assert!(story(Workers::inline(), true) == expected);
}

#[test]
fn a_damaged_snapshot_never_panics() {
    let (level, mut case, mut rng) = (maze(), lookout().with("self", [at(6.0, 6.0)]), Rng::new(3));
    let (mut scratch, mut loaded) = (QueryScratch::default(), 0);
    for explained in [false, true] {
        case.request.set_explained(explained);
        let mut tick = |scheduler: &mut Scheduler, budget| {
            scheduler.tick(
                budget,
                |_| Some(&case.query),
                &in_level(&level),
                &Workers::inline(),
                &mut scratch,
            );
        };
        let mut scheduler = Scheduler::default();
        let ticket = scheduler.submit(&case.request, 0, 0);
        while scheduler.is_pending(ticket) {
            tick(&mut scheduler, Budget::Units(200));
            for _ in 0..60 {
                let mut bytes = postcard::to_stdvec(&scheduler).unwrap();
                let reach = if rng.chance(0.5) {
                    bytes.len().min(200)
                } else {
                    bytes.len()
                };
                bytes[rng.below(reach)] ^= 1 << rng.below(7);
                if let Ok(mut damaged) = postcard::from_bytes::<Scheduler>(&bytes) {
                    tick(&mut damaged, Budget::Unlimited);
                    assert_eq!(damaged.pending(), 0);
                    loaded += 1;
                }
            }
        }
    }
    assert!(loaded > 500);
}

#[test]
fn a_request_sees_the_doors_of_its_first_tick_even_through_snapshots() {
    let mut def = LevelDef::default();
    let tiles = def
        .tiles
        .insert(TilesDef::new(["...#...", "...D...", "...#..."]));
    tiles.legend.insert('D', "gate".into());
    let shape = Shape::Box {
        half_size: Vec3::new(0.1, 1.5, 0.5),
        yaw: 0.0,
    };
    let door = Obstacle::new(shape, Vec3::new(3.5, 1.5, 1.5)).closing("gate");
    for test in ["path_exists: { from: self }", "line_of_sight: { to: self }"] {
        let mut case = Case::new(&format!(
            "generate: {{ grid: {{ half_size: 7, spacing: 1 }} }}\ntests: [{{ {test}, keep: true }}]\npick: all"
        ));
        case.request.set_querier(at(0.5, 1.5));
        let (mut level, mut scheduler) = (def.load().unwrap(), Scheduler::default());
        let (mut expected, mut ended) = (Vec::new(), 0);
        for tick in 0..200 {
            let closed = level.obstacles().map(|(id, _)| id).next();
            match closed {
                Some(id) => drop(level.remove_obstacle(id).unwrap()),
                None => drop(level.add_obstacle(door.clone()).unwrap()),
            }
            if tick < 6 {
                expected.push(case.try_in(&in_level(&level)).unwrap());
                scheduler.submit(&case.request, 0, tick);
            }
            if tick % 3 == 2 {
                scheduler =
                    postcard::from_bytes(&postcard::to_stdvec(&scheduler).unwrap()).unwrap();
            }
            let (workers, mut scratch) = (Workers::inline(), QueryScratch::default());
            scheduler.tick(
                Budget::Units(500),
                |_| Some(&case.query),
                &in_level(&level),
                &workers,
                &mut scratch,
            );
            for finished in scheduler.finished() {
                assert_eq!(
                    finished.result,
                    Ok(&expected[finished.owner as usize]),
                    "{test}"
                );
                ended += 1;
            }
        }
        assert!(ended == 6 && expected[0].picked().len() < expected[1].picked().len());
    }
}
