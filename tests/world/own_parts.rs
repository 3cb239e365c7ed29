//! A game's own nodes and threads.

use crate::host::{Host, builder, orc, versioned};
use foeman::base::JobSystem;
use foeman::bt::{NodeType, Status};
use foeman::{AgentStatus, AssetLoader, Game, Registry, Workers};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

fn with_task(root: &str, task: NodeType<Game>) -> foeman::Assets {
    let mut registry = Registry::default();
    registry.nodes.add("game.task", task).unwrap();
    AssetLoader::new()
        .registry(registry)
        .text("orc.yaml", &versioned(&orc("targeting:", "", root)))
        .load()
        .unwrap()
}

#[test]
fn a_node_that_panics_costs_that_agent_only_and_frees_what_it_held() {
    let task = NodeType::<Game>::task_fn("Panics on the left.", |cx| {
        assert!(cx.host.me().position().x >= 0.0, "out of bounds");
        Status::Success
    });
    let assets = with_task(
        "{ token: token.attack, hold_tag: busy, sequence: [wait: 0.1, game.task, log: fine, idle] }",
        task,
    );
    let mut host = Host::of(
        builder(&assets)
            .workers(Workers::with_threads(2))
            .build()
            .unwrap(),
    );
    let (player, unlucky, lucky) = (
        host.player(0.0, 5.0),
        host.enemy("orc", -1.0, 0.0),
        host.enemy("orc", 1.0, 0.0),
    );
    host.run(0.5);
    assert_eq!(
        (host.texts("agent_failed", "cause"), host.logs()),
        (vec!["out of bounds".into()], vec!["fine".into()])
    );
    assert_eq!(
        host.world.mind(unlucky).unwrap().status(),
        AgentStatus::Failed
    );
    assert_eq!(
        host.world
            .tokens()
            .holders(player, &"token.attack".into())
            .collect::<Vec<_>>(),
        [lucky]
    );
    assert!(!host.has_tag(unlucky, "busy"));

    host.world
        .set_pose(unlucky, [3.0, 0.0, 0.0], [0.0; 3], [0.0; 3])
        .and(host.world.reset(unlucky))
        .unwrap();
    host.run(0.5);
    assert_eq!(host.logs().len(), 2);
}

#[test]
fn a_node_can_read_what_the_game_lends_to_a_tick() {
    let task = NodeType::<Game>::task_fn("Counts.", |cx| {
        cx.host
            .game::<AtomicUsize>()
            .map(|count| count.fetch_add(1, Relaxed));
        Status::Success
    });
    let (mut host, count) = (
        Host::of(builder(&with_task("game.task", task)).build().unwrap()),
        AtomicUsize::new(0),
    );
    host.enemy("orc", 0.0, 0.0);
    host.world
        .tick_with(0.1, &count)
        .and(host.world.tick(0.1))
        .and(host.world.tick_with(0.1, &count))
        .unwrap();
    assert_eq!(count.into_inner(), 2);
}

/// Runs its jobs last first, and counts its calls.
struct Backwards(Arc<AtomicUsize>);

impl JobSystem for Backwards {
    fn threads(&self) -> usize {
        4
    }

    fn parallel_for(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        self.0.fetch_add(1, Relaxed);
        (0..count).rev().for_each(job);
    }
}

#[test]
fn a_hosts_job_system_gives_the_same_events_and_a_small_world_never_wakes_it() {
    let assets = crate::host::assets(&orc(
        "senses: { sight: }",
        "",
        "[wait: { seconds: 0.2, deviation: 0.1 }, log: tock, move_to: [0, 0, 0]]",
    ));
    let run = |agents: usize, workers| {
        let mut host = Host::of(builder(&assets).workers(workers).build().unwrap());
        (0..agents)
            .for_each(|place| _ = host.enemy("orc", (place % 20) as f32, (place / 20) as f32));
        host.run(1.0);
        host.events
    };
    let calls = Arc::new(AtomicUsize::new(0));
    run(10, Workers::on(Backwards(calls.clone())));
    assert_eq!(calls.load(Relaxed), 0);
    assert_eq!(
        run(300, Workers::on(Backwards(calls.clone()))),
        run(300, Workers::inline())
    );
    assert!(calls.load(Relaxed) > 0);
}
