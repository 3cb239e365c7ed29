use crate::tactics::Tactics;
use foeman_combat::{RoleSet, SetLibrary};
use foeman_core::Name;
use foeman_eqs::Query;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// The compiled assets that nodes can name. A node reaches it through `Compiler::assets`.
#[derive(Debug, Default)]
pub struct Library {
    /// Each with whether a tree or a role runs it.
    queries: BTreeMap<Name, (Arc<Query>, AtomicBool)>,
    role_sets: BTreeMap<Name, Arc<RoleSet>>,
    sets: SetLibrary,
    senses: Vec<Name>,
    tactics: Tactics,
}

impl Library {
    #[doc(hidden)]
    pub fn new(
        queries: Vec<Query>,
        role_sets: Vec<RoleSet>,
        sets: SetLibrary,
        senses: Vec<Name>,
        tactics: Tactics,
    ) -> Self {
        let unused = |query: Query| {
            (
                query.name().clone(),
                (Arc::new(query), AtomicBool::new(false)),
            )
        };
        Self {
            queries: queries.into_iter().map(unused).collect(),
            role_sets: role_sets
                .into_iter()
                .map(|set| (set.name().clone(), Arc::new(set)))
                .collect(),
            sets,
            senses,
            tactics,
        }
    }

    /// The query of this name.
    pub fn query(&self, name: &str) -> Option<&Arc<Query>> {
        self.queries.get(name).map(|(query, _)| query)
    }

    /// Every query, by name.
    pub fn queries(&self) -> impl Iterator<Item = &Arc<Query>> {
        self.queries.values().map(|(query, _)| query)
    }

    /// The queries that a tree runs, which a world's level must be able to serve.
    #[doc(hidden)]
    pub fn queries_in_use(&self) -> impl Iterator<Item = &Arc<Query>> {
        let used = self
            .queries
            .values()
            .filter(|(_, used)| used.load(Ordering::Relaxed));
        used.map(|(query, _)| query)
    }

    pub(crate) fn use_query(&self, name: &str) -> Option<&Arc<Query>> {
        let (query, used) = self.queries.get(name)?;
        used.store(true, Ordering::Relaxed);
        Some(query)
    }

    /// The role set of this name.
    pub fn role_set(&self, name: &str) -> Option<&Arc<RoleSet>> {
        self.role_sets.get(name)
    }

    /// Every role set, by name.
    pub fn role_sets(&self) -> impl Iterator<Item = &Arc<RoleSet>> {
        self.role_sets.values()
    }

    /// The action sets and reaction sets.
    pub fn sets(&self) -> &SetLibrary {
        &self.sets
    }

    #[doc(hidden)]
    pub fn tactics(&self) -> &Tactics {
        &self.tactics
    }

    pub(crate) fn senses(&self) -> &[Name] {
        &self.senses
    }
}
