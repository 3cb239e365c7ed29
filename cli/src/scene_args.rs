//! What the commands that play scenes share.

use crate::failure::Failure;
use foeman::Seconds;
use foeman::base::load::{Diagnostics, Documents, Span, asset_files};
use foeman_arena::{Files, Scene};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// A year. Anything longer is a mistake.
const MAX_SECONDS: f64 = 31_536_000.0;

pub fn seconds(text: &str) -> Result<Seconds, String> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    seconds
        .map(Seconds::new)
        .ok_or_else(|| format!("expected a number from 0 to {MAX_SECONDS}"))
}

/// Loads a scene, and prints its warnings.
pub fn load_scene(path: &Path) -> Result<Scene, Failure> {
    let scene = Scene::load(path)?;
    warn(scene.warnings());
    Ok(scene)
}

/// Loads a scene, if the levels that it changes to may be read too.
pub fn scene_from(store: &dyn Files, path: &Path) -> Result<Scene, Diagnostics> {
    let (scene, mut diagnostics) = (Scene::load_from(store, path)?, Diagnostics::default());
    // The arena reports one that is missing, with the line of its cue.
    for file in scene.later_levels().filter(|file| file.exists()) {
        if let Err(cause) = store.level(&file) {
            diagnostics.error(&Span::file(path.display().to_string()), cause);
        }
    }
    diagnostics.into_result(Some(scene))
}

/// Whether all is the same that the arena reads once, at the start.
pub fn has_same_setup(one: &Scene, other: &Scene) -> bool {
    let stage = |scene: &Scene| {
        let documents = scene.assets().documents();
        let read_once = documents.of_kind("scene").chain(documents.of_kind("body"));
        read_once
            .map(|document| (document.name().get().clone(), document.body().clone()))
            .collect::<Vec<_>>()
    };
    one.level() == other.level() && stage(one) == stage(other)
}

pub fn warn(warnings: &Diagnostics) {
    if !warnings.is_empty() {
        let _ = writeln!(io::stderr(), "{}", warnings.to_string().trim_end());
    }
}

/// The files named, with each folder replaced by the asset files in and below it.
pub fn expand(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    let mut files = Vec::new();
    for path in paths {
        let found = if path.is_dir() {
            asset_files(path)
        } else {
            Ok(vec![path.clone()])
        };
        let found = found
            .map_err(|cause| Failure::new(format!("cannot read {}: {cause}", path.display())))?;
        if found.is_empty() {
            return Err(Failure::new(format!(
                "{} holds no YAML or JSON file",
                path.display()
            )));
        }
        files.extend(found);
    }
    let mut seen = std::collections::BTreeSet::new();
    files.retain(|file| seen.insert(identity(file)));
    Ok(files)
}

/// What two spellings of one path have in common.
pub fn identity(file: &Path) -> PathBuf {
    file.canonicalize().unwrap_or_else(|_| file.to_owned())
}

/// Whether a file holds a scene. What cannot be read in it is added to `diagnostics`.
pub fn holds_scene(store: &dyn Files, file: &Path, diagnostics: &mut Diagnostics) -> bool {
    let mut documents = Documents::default();
    store.add_to(&mut documents, file, diagnostics);
    documents.of_kind("scene").next().is_some()
}
