//! What designers write: expressions, assets with their scene, and trees to import.

use crate::{accepted, beside, worlds};
use foeman::base::load::{Source, decode_text};
use foeman::{Actor, Assets, Workers, World};
use foeman_arena::{Arena, Scene};
use foeman_import::Importer;
use std::fmt::Write;
use std::fs;

/// Larger casts are sound but slow.
const MAX_PLAYED: usize = 50;

const TREE: &str = "version: 1\narchetype: a\ntree: t\n---\nversion: 1\ntree: t
blackboard: { n: { type: int, default: 7 }, x: { type: float, default: 0.5 }, b: bool, foe: actor,
  p: { type: point, default: [1, 0, 2] }, word: name, way: { type: route, default: [[0, 0, 0]] } }
root:\n  ";

/// Tries the input as a condition and as an assignment.
pub fn expression(input: &[u8]) -> Option<()> {
    let quoted = str::from_utf8(input).ok()?.replace('\'', "''");
    let run = |node: &str| {
        let assets = accepted(Assets::from_text(&format!("{TREE}{node}: '{quoted}'")))?;
        let mut world = World::builder(&assets)
            .workers(Workers::inline())
            .build()
            .unwrap();
        world.spawn("a", Actor::new("a")).unwrap();
        worlds::tick(&mut world, 3);
        Some(())
    };
    run("condition").or(run("set"))
}

/// A scene with all its assets in one text, played for its first second.
pub fn scene(input: &[u8]) -> Option<()> {
    let scene = accepted(Scene::from_text(&decode_text(input)?))?;
    let builder = Arena::builder(&scene).level(worlds::COURTYARD.clone());
    let mut arena = accepted(builder.workers(Workers::inline()).start())?;
    for _ in 0..30 {
        if arena.world().actors().len() <= MAX_PLAYED {
            accepted(arena.step())?;
            worlds::assert_nobody_failed(arena.events());
        }
    }
    for miss in arena.misses() {
        write!(String::new(), "{miss}").unwrap();
    }
    accepted(arena.world().save()).map(drop)
}

pub fn scene_seeds() -> Vec<Vec<u8>> {
    let in_one_text = |name: &&str| {
        let scene = Scene::load(beside(&format!("../examples/{name}/scene.yaml"))).unwrap();
        let mut texts: Vec<_> = scene
            .files()
            .iter()
            .map(|file| fs::read_to_string(file).unwrap())
            .collect();
        let own = texts[0].clone();
        texts.retain(|text| *text == own || !text.contains("\nscene:"));
        texts
            .join("\n---\n")
            .replace("level: ../levels/courtyard.yaml\n", "")
            .into_bytes()
    };
    worlds::SCENES.iter().map(in_one_text).collect()
}

/// BehaviorTree.CPP's XML or bonsai-bt's JSON.
pub fn import(input: &[u8]) -> Option<()> {
    let source = accepted(Source::from_bytes("tree", input))?;
    accepted(Importer::new().source(&source)).map(|imported| drop(imported.warnings().to_string()))
}
