use foeman::Level;
use foeman_arena::{Arena, ArenaBuilder, Record, Scene};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

pub fn example(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../examples")
        .join(file)
}

static COURTYARD: LazyLock<Level> =
    LazyLock::new(|| Level::load(example("levels/courtyard.yaml")).unwrap());

/// A run of a shipped scene. Those in the courtyard share it, so that it is baked once.
pub fn shipped(file: &str) -> ArenaBuilder {
    let scene = Scene::load(example(file)).unwrap();
    let mut files = scene.level().into_iter().flat_map(|level| level.files());
    if files.any(|file| file.ends_with("courtyard.obj")) {
        Arena::builder(&scene).level(Some(COURTYARD.clone()))
    } else {
        Arena::builder(&scene)
    }
}

pub fn played(run: ArenaBuilder) -> Arena {
    let mut arena = run.start().unwrap();
    arena.play_to_end().unwrap();
    arena
}

pub fn play(text: &str) -> Arena {
    played(Arena::builder(&Scene::from_text(text).unwrap()))
}

#[track_caller]
pub fn assert_holds(arena: &Arena) {
    let misses: Vec<String> = arena.misses().iter().map(ToString::to_string).collect();
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[track_caller]
pub fn assert_same(one: &[Record], other: &[Record]) {
    for (one, other) in one.iter().zip(other) {
        assert_eq!(one, other);
    }
    assert_eq!(one.len(), other.len());
}

/// Documents that leave out `version`, of which the first is a scene that leaves out its name too.
pub fn versioned(text: &str) -> String {
    format!(
        "version: 1\nscene: s\n{}",
        text.replace("\n---\n", "\n---\nversion: 1\n")
    )
}

/// Plays such a text, and checks its expectations.
#[track_caller]
pub fn holds(text: &str) -> Arena {
    let arena = play(&versioned(text));
    assert_holds(&arena);
    arena
}

/// The documents of an archetype `orc` with these sections, keys and root.
pub fn orc(sections: &str, keys: &str, root: &str) -> String {
    format!(
        "\n---\narchetype: orc\ntree: orc\n{sections}\n---\ntree: orc\nblackboard: {{ {keys} }}\nroot: {root}"
    )
}

pub fn records<'a>(arena: &'a Arena, event: &'a str) -> impl Iterator<Item = &'a Record> {
    arena
        .records()
        .iter()
        .filter(move |record| record.event() == event)
}

pub fn position(arena: &Arena, name: &str) -> foeman::Vec3 {
    arena.poses().find(|pose| pose.0 == name).unwrap().1
}
