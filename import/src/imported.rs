//! The result of an import, and the checks that it passes first.

use crate::values::{map, text, word};
use crate::yaml;
use foeman_bt::{NodeRegistry, Trees};
use foeman_core::load::{Diagnostics, Document, Documents, Node, Source, Span};
use std::path::Path;

/// Converted documents, whose nodes still have their places in the source.
#[derive(Default)]
pub(crate) struct Draft {
    /// Each with the stem of its file's name.
    documents: Vec<(String, Node)>,
    pub main_tree: Option<String>,
    pub report: Diagnostics,
}

impl Draft {
    /// Entries that are empty are left out.
    pub fn add(&mut self, kind: &str, name: &str, span: &Span, body: Vec<(&str, Node)>) {
        let is_empty =
            |node: &Node| node.as_str() == Some("") || node.as_map().is_some_and(<[_]>::is_empty);
        let head = [
            ("version", word(span, Document::VERSION)),
            (kind, text(span, name)),
        ];
        let body = body.into_iter().filter(|(_, value)| !is_empty(value));
        let stem = if kind == "tree" {
            name.into()
        } else {
            format!("{name}.{kind}")
        };
        self.documents
            .push((stem, map(span, head.into_iter().chain(body))));
    }

    /// Loads the documents, so that whatever the loader objects to is reported at its line in the source.
    pub fn check(mut self, mut report: Diagnostics) -> Result<Self, Diagnostics> {
        let mut documents = Documents::default();
        for (_, root) in &self.documents {
            if let Some(document) = Document::new(root, &mut report) {
                documents.add(document, &mut report);
            }
        }
        let mut registry = NodeRegistry::<()>::new();
        registry.declare(&documents, &mut report);
        Trees::compile(&documents, &registry, &(), &mut report);
        if report.has_errors() {
            return Err(report);
        }
        self.report = report;
        Ok(self)
    }

    pub fn finish(mut self, origin: &str) -> Result<Imported, Diagnostics> {
        let origin = Path::new(origin)
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        let origin = origin.replace(
            |c: char| c.is_control() || (c.is_whitespace() && c != ' '),
            "?",
        );
        let header = format!(
            "# Imported from {origin}. While this line is here, importing it again replaces this file."
        );
        let mut files = Vec::new();
        for (stem, root) in &self.documents {
            let file = Source::new(
                format!("{stem}.yaml"),
                format!("{header}\n{}", yaml::write(root)),
            );
            // A file has limits of its own, of size and depth.
            let mut reread = Diagnostics::default();
            match Source::from_bytes(file.name(), file.text().as_bytes()) {
                Ok(file) => drop(Node::parse(&file, &mut reread)),
                Err(error) => reread.push(error),
            }
            if let Some(cause) = reread.errors().next() {
                let message = format!("`{stem}` does not fit in a file: {}", cause.message());
                self.report.error(root.span(), message);
            }
            files.push(file);
        }
        if self.report.has_errors() {
            return Err(self.report);
        }
        Ok(Imported {
            files,
            main_tree: self.main_tree,
            warnings: self.report,
        })
    }
}

/// Converted trees, as YAML files.
#[derive(Clone, Debug)]
pub struct Imported {
    files: Vec<Source>,
    main_tree: Option<String>,
    warnings: Diagnostics,
}

impl Imported {
    /// Each file's name and text: one for each tree, then one that declares the game's own nodes, if it
    /// has any. The first line of each is a comment that names the source.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files.iter().map(|file| (file.name(), file.text()))
    }

    /// The tree that the source says to run, or the only one that no other uses.
    pub fn main_tree(&self) -> Option<&str> {
        self.main_tree.as_deref()
    }

    /// What behaves differently now or needs the game's help, with its place in the source.
    pub fn warnings(&self) -> &Diagnostics {
        &self.warnings
    }

    /// Adds the files to documents that are to be compiled.
    pub fn add_to(&self, documents: &mut Documents, diagnostics: &mut Diagnostics) {
        for file in &self.files {
            documents.add_source(file, diagnostics);
        }
    }
}
