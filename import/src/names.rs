//! Names that Foeman accepts, kept apart where the source's were apart.

use heck::ToSnakeCase;
use std::collections::{BTreeMap, BTreeSet};

/// Words that an expression reserves.
const RESERVED: [&str; 8] = ["and", "or", "not", "true", "false", "self", "unset", "null"];
/// Leaves room for a number and an extension in a file's name.
const MAX_CHARS: usize = 60;

#[derive(Clone, Default)]
pub struct Names {
    given: BTreeMap<String, String>,
    taken: BTreeSet<String>,
    last_number: usize,
}

impl Names {
    /// For a tree or a node: `OpenDoor` becomes `open_door`.
    pub fn snake(&mut self, original: &str) -> String {
        self.name(original, &original.to_snake_case())
    }

    /// The name that `original` has, which is as near to `wanted` as it can be.
    pub fn name(&mut self, original: &str, wanted: &str) -> String {
        if let Some(name) = self.given.get(original) {
            return name.clone();
        }
        let name = self.fresh(wanted);
        self.given.insert(original.into(), name.clone());
        name
    }

    /// A name that nothing else has.
    pub fn fresh(&mut self, wanted: &str) -> String {
        let letters = wanted.chars().take(MAX_CHARS);
        let mut stem: String = letters
            .map(|c| if c.is_alphanumeric() { c } else { '_' })
            .collect();
        if !stem.starts_with(|c: char| c.is_alphabetic() || c == '_')
            || RESERVED.contains(&&*stem.to_lowercase())
        {
            stem.insert(0, '_');
        }
        let mut name = stem.clone();
        while !self.taken.insert(name.clone()) {
            self.last_number += 1;
            name = format!("{stem}_{}", self.last_number + 1);
        }
        name
    }
}
