//! A game's own nodes, other parts and threads.

use crate::host::{Host, builder, orc, versioned};
use foeman::base::JobSystem;
use foeman::bt::{NodeType, Status};
use foeman::combat::{Gate, NoticeFilter, Scorer, Selection, Selector, Situation};
use foeman::perception::{Perceiver, Scan, Sense};
use foeman::{
    Actor, ActorId, AgentStatus, AssetLoader, Game, Registry, Seconds, Stimulus, Tag, Workers,
};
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
    assert_eq!(host.world.targeting().combatants(player), [lucky]);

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

/// A part of every kind, which cares only for actors that have a tag.
#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Marked {
    tag: Tag,
}

impl Marked {
    fn fits(&self, actor: Option<&Actor>) -> bool {
        actor.is_some_and(|actor| actor.tags().has(&self.tag))
    }
}

impl Selector for Marked {
    fn select(&self, selection: &mut Selection<'_>) -> Option<ActorId> {
        let mut ids = selection.candidates().map(|candidate| candidate.target);
        ids.find(|id| self.fits(selection.actors().get(*id)))
    }
}

impl Gate for Marked {
    fn passes(&self, situation: &Situation<'_>) -> Option<bool> {
        Some(self.fits(situation.target()))
    }
}

impl Scorer for Marked {
    fn score(&self, situation: &Situation<'_>) -> f32 {
        if self.fits(situation.target()) {
            3.0
        } else {
            0.0
        }
    }
}

impl NoticeFilter for Marked {
    fn notices(&self, situation: &Situation<'_>, _: &Stimulus) -> bool {
        self.fits(situation.target())
    }
}

impl Sense for Marked {
    fn scan(&self) -> Option<Scan> {
        Some(Scan::new(20.0, Seconds::new(0.1)))
    }

    fn detect(&self, _: &mut Perceiver<'_>, source: &Actor, _: bool) -> Option<f32> {
        self.fits(Some(source)).then_some(1.0)
    }
}

#[test]
fn files_can_name_a_games_own_selector_gate_scorer_filter_and_sense() {
    let mut registry = Registry::default();
    registry.selectors.add::<Marked>("game.marked").unwrap();
    registry.senses.add::<Marked>("game.marked").unwrap();
    registry.combat.gates.add::<Marked>("game.marked").unwrap();
    registry
        .combat
        .scorers
        .add::<Marked>("game.marked")
        .unwrap();
    registry
        .combat
        .filters
        .add::<Marked>("game.marked")
        .unwrap();
    let text = "settings: world
notice: [game.marked: { tag: prey }]
---
archetype: hound
senses: { game.marked: { tag: prey } }
targeting: { selector: { game.marked: { tag: prey } } }
actions: hunt
reactions: guards
---
action_set: hunt
actions:
  bark: { weight: 2 }
  beg: { weight: 9, gates: { game.marked: { tag: master } } }
  bite: { scorers: { game.marked: { tag: prey } } }";
    let text = versioned(&format!("{text}{}", crate::host::SETS));
    let assets = AssetLoader::new()
        .registry(registry)
        .text("hound.yaml", &text)
        .load()
        .unwrap();
    let mut host = Host::of(builder(&assets).build().unwrap());
    let (other, prey) = (host.player(1.0, 0.0), host.player(5.0, 0.0));
    host.world.add_tag(prey, "prey").unwrap();
    let hound = host.enemy("hound", 0.0, 0.0);
    host.run(0.4);
    assert_eq!(host.texts("sensed", "sense"), ["game.marked"]);
    assert_eq!(host.world.targeting().target_of(hound), Some(prey));
    assert_eq!(host.texts("action_started", "action"), ["bite"]);
    for (source, reactions) in [(other, 0), (prey, 1)] {
        let wind_up = Stimulus::new(Tag::ATTACK_TELEGRAPHED).with_source(source);
        host.world.stimulate(hound, wind_up).unwrap();
        host.run(0.1);
        assert_eq!(host.count("reaction_started"), reactions);
    }
}
