use crate::{Assets, Registry};
use foeman_core::load::{Diagnostics, Documents, Source};
use std::path::Path;

/// Gathers files, from disk or from memory, and compiles them together.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct AssetLoader {
    registry: Registry,
    documents: Documents,
    diagnostics: Diagnostics,
}

impl AssetLoader {
    /// No files yet, and the standard parts only.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets the files name a game's own nodes, tests, senses, selectors, gates and scorers.
    pub fn registry(self, registry: Registry) -> Self {
        Self { registry, ..self }
    }

    /// Adds a file, or every YAML and JSON file in and below a folder.
    pub fn path(mut self, path: impl AsRef<Path>) -> Self {
        self.documents.add_path(path, &mut self.diagnostics);
        self
    }

    /// Adds a file's text. `name` is what errors call it.
    pub fn text(self, name: &str, text: &str) -> Self {
        self.bytes(name, text.as_bytes())
    }

    /// Adds a file's bytes, as from a pack file. They may be UTF-8 or UTF-16.
    pub fn bytes(mut self, name: &str, bytes: &[u8]) -> Self {
        match Source::from_bytes(name, bytes) {
            Ok(source) => self.documents.add_source(&source, &mut self.diagnostics),
            Err(error) => self.diagnostics.push(error),
        }
        self
    }

    /// Adds a tree that was built in Rust.
    pub fn tree(mut self, tree: foeman_bt::TreeBuilder) -> Self {
        tree.add_to(&mut self.documents, &mut self.diagnostics);
        self
    }

    /// Compiles them all, or reports every error in them.
    pub fn load(mut self) -> Result<Assets, Diagnostics> {
        let assets = Assets::compile(&self.documents, &self.registry, &mut self.diagnostics);
        self.diagnostics.into_result(assets)
    }
}
