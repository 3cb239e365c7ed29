use crate::support::{assert_holds, assert_same, played, shipped};
use foeman::{Seconds, Workers};

/// `foeman test examples --seeds 50` tries more.
const SEEDS: u64 = 3;

fn holds_on_any_threads(file: &str) {
    for seed in 0..SEEDS {
        let alone = played(shipped(file).seed(seed));
        assert_holds(&alone);
        assert_eq!((alone.stuck().len(), alone.off_navmesh().len()), (0, 0));
        if seed == 0 {
            assert_same(
                alone.records(),
                played(shipped(file).workers(Workers::with_threads(2))).records(),
            );
        }
    }
}

#[test]
fn melee() {
    holds_on_any_threads("melee/scene.yaml");
}

#[test]
fn roam() {
    holds_on_any_threads("melee/roam.yaml");
}

#[test]
fn siege() {
    holds_on_any_threads("siege/scene.yaml");
}

#[test]
fn boss() {
    holds_on_any_threads("boss/scene.yaml");
}

#[test]
fn sneak() {
    holds_on_any_threads("sneak/scene.yaml");
}

#[test]
fn factions() {
    holds_on_any_threads("factions/scene.yaml");
}

#[test]
fn breach() {
    holds_on_any_threads("breach/scene.yaml");
}

#[test]
fn squad() {
    holds_on_any_threads("squad/scene.yaml");
}

#[test]
fn stealth() {
    holds_on_any_threads("stealth/scene.yaml");
}

#[test]
fn duel() {
    holds_on_any_threads("duel/scene.yaml");
}

#[test]
fn horde() {
    let arena = played(shipped("horde/scene.yaml").workers(Workers::with_threads(2)));
    assert_holds(&arena);
    assert_eq!(arena.off_navmesh().len(), 0);
}

#[test]
fn another_seed_gives_another_fight() {
    let run = shipped("siege/scene.yaml").seconds(Seconds::new(8.0));
    assert_ne!(
        played(run.clone().seed(1)).records(),
        played(run.seed(2)).records()
    );
}

#[test]
fn a_crowd_that_is_shared_out_among_threads_fights_the_same() {
    let text = ["siege/raider.yaml", "siege/rules.yaml", "siege/bodies.yaml"]
        .map(|file| std::fs::read_to_string(crate::support::example(file)).unwrap());
    let scene = "version: 1\nscene: crowd\nseconds: 5\nactors:\n\
        - { name: raider, count: 300, archetype: raider }\n\
        - { name: knight, count: 30, body: knight, plan: [fight: { with: [cut, smash] }] }";
    let scene =
        foeman_arena::Scene::from_text(&format!("{scene}\n---\n{}", text.join("\n---\n"))).unwrap();
    let run = foeman_arena::Arena::builder(&scene);
    let alone = played(run.clone());
    assert!(
        alone
            .records()
            .iter()
            .filter(|record| record.event() == "token_claimed")
            .count()
            > 50
    );
    assert_same(
        alone.records(),
        played(run.workers(Workers::with_threads(3))).records(),
    );
}
