use super::{ActionSet, ActionSetDef, Entry, ReactionSet, ReactionSetDef};
use crate::{CombatRegistry, StimulusHooks, TokensDef};
use foeman_core::load::{Diagnostics, Documents};
use foeman_core::{Name, Stimulus, Tag};
use foeman_store::{stored_enum, stored_struct};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::Arc;

/// Actions or reactions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SetKind {
    /// What an agent chooses to do.
    Actions,
    /// How it answers events.
    Reactions,
}

stored_enum!(SetKind as SetKind { Actions, Reactions });

impl SetKind {
    pub(crate) const BOTH: [Self; 2] = [Self::Actions, Self::Reactions];

    /// The kind of document that holds such a set.
    pub fn document_kind(self) -> &'static str {
        match self {
            Self::Actions => "action_set",
            Self::Reactions => "reaction_set",
        }
    }
}

/// Writes "action set" or "reaction set".
impl fmt::Display for SetKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Actions => "action set",
            Self::Reactions => "reaction set",
        })
    }
}

/// A set's name, and where it was last seen in the library.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SetRef {
    pub name: Name,
    hint: u32,
}

stored_struct!(SetRef as SetRef { name, hint });

/// Sets in order of name.
struct NamedSets<S>(Vec<(Name, S)>);

impl<S> NamedSets<S> {
    fn place(&self, name: &str) -> Option<usize> {
        self.0
            .binary_search_by(|(own, _)| own.as_str().cmp(name))
            .ok()
    }

    fn find(&self, name: &str) -> Option<SetRef> {
        let place = self.place(name)?;
        let (name, hint) = (self.0[place].0.clone(), place as u32);
        Some(SetRef { name, hint })
    }

    #[inline]
    fn get(&self, set: &SetRef) -> Option<&S> {
        match self.0.get(set.hint as usize) {
            Some((name, found)) if *name == set.name => Some(found),
            _ => Some(&self.0[self.place(set.name.as_str())?].1),
        }
    }
}

/// Every compiled action set and reaction set. It never changes, and any number of worlds can share it.
pub struct SetLibrary {
    actions: NamedSets<ActionSet>,
    reactions: NamedSets<ReactionSet>,
    pub(crate) hooks: Option<Arc<dyn StimulusHooks>>,
    pub(crate) action_blocked: Tag,
    pub(crate) reaction_blocked: Tag,
    /// What stimulus gates see in a call that has no stimulus.
    pub(crate) blank_stimulus: Stimulus,
}

impl Default for SetLibrary {
    fn default() -> Self {
        Self {
            actions: NamedSets(Vec::new()),
            reactions: NamedSets(Vec::new()),
            hooks: None,
            action_blocked: Tag::new(Tag::ACTION_BLOCKED),
            reaction_blocked: Tag::new(Tag::REACTION_BLOCKED),
            blank_stimulus: Stimulus::new("stimulus.call"),
        }
    }
}

impl SetLibrary {
    /// Compiles every `action_set` and `reaction_set`. `tokens` serves only to warn of gates that
    /// cap nothing. After an error the library still knows every set's name, so that further checks
    /// can run, but it is not fit to play with.
    pub fn compile(
        documents: &Documents,
        registry: &CombatRegistry,
        tokens: &TokensDef,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let rows: Vec<Tag> = tokens.rows().into_iter().map(|(tag, _)| tag).collect();
        let mut library = Self::default();
        for document in documents.of_kind(SetKind::Actions.document_kind()) {
            let def: ActionSetDef = document.body().read_partly(diagnostics).unwrap_or_default();
            let set = def.compile(registry, &rows, diagnostics);
            library.actions.0.push((document.name().get().clone(), set));
        }
        for document in documents.of_kind(SetKind::Reactions.document_kind()) {
            let def: ReactionSetDef = document.body().read_partly(diagnostics).unwrap_or_default();
            let set = def.compile(document.body(), registry, diagnostics);
            library
                .reactions
                .0
                .push((document.name().get().clone(), set));
        }
        library.hooks = registry.hooks.clone();
        library
    }

    /// The names of the sets of one kind, in order.
    pub fn names(&self, kind: SetKind) -> Vec<&Name> {
        match kind {
            SetKind::Actions => self.actions.0.iter().map(|(name, _)| name).collect(),
            SetKind::Reactions => self.reactions.0.iter().map(|(name, _)| name).collect(),
        }
    }

    /// Whether there is a set of this kind and name.
    pub fn contains(&self, kind: SetKind, name: &str) -> bool {
        self.find(kind, name).is_some()
    }

    /// The ids in a set, in the file's order. An unknown set has none.
    pub fn ids(&self, kind: SetKind, set: &str) -> impl Iterator<Item = &Name> + use<'_> {
        let set = self.find(kind, set);
        self.entries(kind, set.as_ref()).map(|entry| &entry.id)
    }

    pub(crate) fn find(&self, kind: SetKind, name: &str) -> Option<SetRef> {
        match kind {
            SetKind::Actions => self.actions.find(name),
            SetKind::Reactions => self.reactions.find(name),
        }
    }

    pub(crate) fn action_set(&self, set: Option<&SetRef>) -> Option<&ActionSet> {
        self.actions.get(set?)
    }

    pub(crate) fn reaction_set(&self, set: Option<&SetRef>) -> Option<&ReactionSet> {
        self.reactions.get(set?)
    }

    pub(crate) fn entries(
        &self,
        kind: SetKind,
        set: Option<&SetRef>,
    ) -> impl Iterator<Item = &Entry> + use<'_> {
        let actions = self.action_set(set.filter(|_| kind == SetKind::Actions));
        let reactions = self.reaction_set(set.filter(|_| kind == SetKind::Reactions));
        let actions = actions.into_iter().flat_map(|set| &set.actions);
        let reactions = reactions.into_iter().flat_map(|set| &set.reactions);
        (actions.map(|action| &action.entry)).chain(reactions.map(|reaction| &reaction.entry))
    }
}

impl fmt::Debug for SetLibrary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SetLibrary")
            .field("actions", &self.names(SetKind::Actions))
            .field("reactions", &self.names(SetKind::Reactions))
            .finish_non_exhaustive()
    }
}
