//! Keys and their types. BehaviorTree.CPP declares neither, so both are worked out from their uses.

use crate::names::Names;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Bool,
    Int,
    Float,
    Text,
    Any,
}

impl Kind {
    pub fn keyword(self) -> &'static str {
        ["bool", "int", "float", "name", "any"][self as usize]
    }

    /// The kind for a C++ type, as a model names it.
    pub fn of_cpp(name: &str) -> Self {
        let name = name.trim().trim_start_matches("std::");
        let sized = name
            .trim_end_matches("_t")
            .trim_end_matches(|c: char| c.is_ascii_digit());
        let is_whole = |word| ["int", "uint", "size", "unsigned", "long", "short"].contains(&word);
        match name {
            "bool" => Self::Bool,
            "float" | "double" => Self::Float,
            "string" => Self::Text,
            _ if sized.split(' ').all(is_whole) => Self::Int,
            _ => Self::Any,
        }
    }
}

/// One thing that is known about a key.
#[derive(Clone, Copy)]
pub enum Clue {
    /// A script gives it, or compares it with, such a value. There, true and false are 1 and 0.
    Holds(Kind),
    /// It is bound to a port that takes no other type.
    Port(Kind),
    /// It is given text that could be read as this.
    Looks(Kind),
}

#[derive(Clone, Copy, Default)]
struct Clues([[bool; 5]; 3]);

impl Clues {
    fn kind(self) -> Kind {
        let [holds, port, looks] = self.0;
        let sure = |kind: Kind| holds[kind as usize] || port[kind as usize];
        let seen = |kind: Kind| sure(kind) || looks[kind as usize];
        let widest = [Kind::Any, Kind::Text, Kind::Float, Kind::Int, Kind::Bool]
            .into_iter()
            .find(|&kind| seen(kind));
        let other_port =
            |kind: Kind| (0..port.len()).any(|other| port[other] && other != kind as usize);
        match widest {
            Some(Kind::Text) if sure(Kind::Float) || sure(Kind::Int) || sure(Kind::Bool) => {
                Kind::Any
            }
            Some(kind) if !other_port(kind) => kind,
            _ => Kind::Any,
        }
    }
}

/// The keys of one tree.
#[derive(Default)]
pub struct Scope {
    /// By their names in the source.
    pub keys: BTreeMap<String, Key>,
    names: Names,
}

#[derive(Clone)]
pub struct Key {
    pub name: String,
    /// Whether a tree that uses this one binds it.
    pub is_argument: bool,
    /// Whether a script or a port may write it.
    pub is_written: bool,
    pub class: Class,
}

/// Keys that must have one type, because one is bound to, given or compared with another.
#[derive(Clone, Copy)]
pub struct Class(usize);

#[derive(Default)]
pub struct Keys {
    pub scopes: BTreeMap<String, Scope>,
    parents: Vec<usize>,
    clues: Vec<Clues>,
    /// Counts what has been learnt.
    pub revision: usize,
}

impl Keys {
    pub fn key(&mut self, tree: &str, original: &str) -> &mut Key {
        let scope = self.scopes.entry(tree.into()).or_default();
        scope.keys.entry(original.into()).or_insert_with(|| {
            let class = Class(self.parents.len());
            self.parents.push(class.0);
            self.clues.push(Clues::default());
            self.revision += 1;
            let name = scope.names.fresh(&original.replacen('@', "global_", 1));
            Key {
                name,
                is_argument: false,
                is_written: false,
                class,
            }
        })
    }

    fn root(&mut self, Class(mut index): Class) -> usize {
        while self.parents[index] != index {
            self.parents[index] = self.parents[self.parents[index]];
            index = self.parents[index];
        }
        index
    }

    pub fn learn(&mut self, class: Class, clue: Clue) {
        let (strength, kind) = match clue {
            Clue::Holds(kind) => (0, kind),
            Clue::Port(kind) => (1, kind),
            Clue::Looks(kind) => (2, kind),
        };
        let root = self.root(class);
        let was_known = std::mem::replace(&mut self.clues[root].0[strength][kind as usize], true);
        self.revision += usize::from(!was_known);
    }

    pub fn join(&mut self, one: Class, other: Class) {
        let (one, other) = (self.root(one), self.root(other));
        let theirs = self.clues[other].0;
        for (ours, theirs) in self.clues[one]
            .0
            .as_flattened_mut()
            .iter_mut()
            .zip(theirs.as_flattened())
        {
            *ours |= theirs;
        }
        self.parents[other] = one;
        self.revision += usize::from(one != other);
    }

    pub fn kind(&mut self, class: Class) -> Kind {
        let root = self.root(class);
        self.clues[root].kind()
    }
}
