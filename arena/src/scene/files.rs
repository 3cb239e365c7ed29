//! Finding a scene's assets.

use super::Files;
use foeman::base::load::{Diagnostics, Documents, Span, Spanned, resolve_path};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// The scene's own file, then each file of its assets once.
pub(super) fn gather(
    store: &dyn Files,
    scene: &Path,
    named: Option<&[Spanned<PathBuf>]>,
    diagnostics: &mut Diagnostics,
) -> Vec<PathBuf> {
    let folder = scene
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    let own_folder = [Spanned::new(
        PathBuf::new(),
        &Span::file(scene.display().to_string()),
    )];
    let mut files = vec![scene.to_owned()];
    for entry in named.unwrap_or(&own_folder) {
        let path: PathBuf = resolve_path(folder, entry.get()).components().collect();
        match store.list(&path) {
            Ok(found) => files.extend(found),
            Err(cause) => diagnostics.error(
                entry.span(),
                format!("cannot read {}: {cause}", path.display()),
            ),
        }
    }
    let mut seen = BTreeSet::new();
    files.retain(|file| seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())));
    files
}

/// Adds a file's documents, unless it is another scene's file: what that holds is that scene's own.
pub(super) fn add_assets(
    store: &dyn Files,
    file: &Path,
    documents: &mut Documents,
    diagnostics: &mut Diagnostics,
) {
    let mut found = Documents::default();
    store.add_to(&mut found, file, diagnostics);
    if found.of_kind("scene").next().is_none() {
        found
            .iter()
            .for_each(|document| documents.add(document.clone(), diagnostics));
    }
}
