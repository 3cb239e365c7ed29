//! What a file that is named alone may refer to.

use crate::scene_args::identity;
use foeman::base::load::{Diagnostics, Documents};
use foeman_arena::{Files, Scene};
use std::collections::BTreeSet;
use std::path::Path;

/// The documents of `files`, with what lies beside them and what a scene beside them loads.
pub fn with_neighbours(store: &dyn Files, documents: &Documents, files: &[&Path]) -> Documents {
    let folders: BTreeSet<&Path> = files.iter().filter_map(|file| file.parent()).collect();
    let beside = |folder: &Path| {
        store
            .list(if folder.as_os_str().is_empty() {
                Path::new(".")
            } else {
                folder
            })
            .unwrap_or_default()
    };
    let siblings = folders.iter().flat_map(|folder| {
        beside(folder)
            .into_iter()
            .filter(|file| file.parent().map(identity) == Some(identity(&folder.join("."))))
    });
    let mut all = documents.clone();
    for file in siblings.flat_map(|sibling| Scene::files_in(store, &sibling)) {
        let mut found = Documents::default();
        store.add_to(&mut found, &file, &mut Diagnostics::default());
        for document in found.iter().filter(|document| document.kind() != "scene") {
            let is_second_settings =
                document.kind() == "settings" && all.of_kind("settings").next().is_some();
            if all.get(document.kind(), document.name().as_str()).is_none() && !is_second_settings {
                all.replace(document.clone());
            }
        }
    }
    all
}
