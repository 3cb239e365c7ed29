//! The entry point and its options.

use crate::{Imported, bonsai, btcpp};
use foeman_core::load::{Diagnostic, Diagnostics, Source, Span};
use std::path::Path;

/// Converts trees. An `Err` holds all that was found wrong, and then nothing is converted.
#[derive(Clone, Debug)]
#[must_use]
pub struct Importer {
    prefix: String,
    models: Vec<Source>,
}

impl Default for Importer {
    fn default() -> Self {
        Self {
            prefix: "game".into(),
            models: Vec::new(),
        }
    }
}

impl Importer {
    /// An importer that gives the game's own nodes the prefix `game`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives the game's own nodes another prefix: with `robot`, `OpenDoor` becomes `robot.open_door`.
    pub fn prefix(mut self, prefix: impl Into<String>) -> Self {
        self.prefix = prefix.into();
        self
    }

    /// Adds a BehaviorTree.CPP file whose `TreeNodesModel` gives the kinds of the game's nodes and the
    /// types and directions of their ports.
    pub fn models(mut self, models: Source) -> Self {
        self.models.push(models);
        self
    }

    /// Converts a file: XML as BehaviorTree.CPP's, and anything else as bonsai-bt's JSON.
    pub fn file(&self, path: impl AsRef<Path>) -> Result<Imported, Diagnostics> {
        self.source(&Source::read(path)?)
    }

    /// Converts a text. Its name is taken as its path: includes are found from there, and a bonsai-bt
    /// tree is named after it.
    pub fn source(&self, source: &Source) -> Result<Imported, Diagnostics> {
        let is_word = self.prefix.starts_with(char::is_alphabetic)
            && self.prefix.chars().all(|c| c.is_alphanumeric() || c == '_');
        if !is_word {
            let message = format!(
                "the prefix `{}` is not one word, such as `game`",
                self.prefix
            );
            return Err(Diagnostic::error(&Span::file(source.name()), message).into());
        }
        let mut report = Diagnostics::default();
        let draft = match source.text().trim_start().chars().next() {
            None => return Err(Diagnostic::error(&source.span(0..0), "the file is empty").into()),
            Some('<') => btcpp::convert(source, &self.models, &self.prefix, &mut report),
            Some(_) => bonsai::convert_json(source, &self.prefix, &mut report),
        };
        match draft {
            Some(draft) if !report.has_errors() => draft.check(report)?.finish(source.name()),
            _ => Err(report),
        }
    }

    /// Converts a bonsai-bt tree into one called `name`. `action` gives the node for each action, which
    /// is checked when the result is loaded with the game's registry.
    #[cfg(feature = "bonsai")]
    pub fn behavior<A>(
        name: &str,
        behavior: &bonsai_bt::Behavior<A>,
        action: impl FnMut(&A) -> foeman_bt::NodeBuilder,
    ) -> Result<Imported, Diagnostics> {
        bonsai::convert_behavior(name, behavior, action)?.finish("a bonsai-bt behavior")
    }
}
