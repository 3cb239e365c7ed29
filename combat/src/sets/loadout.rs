//! An archetype's `actions`, `reactions` and `notice` sections.

use super::{SetKind, SetLibrary};
use crate::NoticeFilters;
use foeman_core::load::{Diagnostic, Diagnostics, Entries, MapOr, Spanned};
use foeman_core::{Name, Seconds, Tag};
use foeman_store::{stored_enum, stored_struct};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const POLL_INTERVAL: Seconds = Seconds::new(0.25);

/// When a change of set takes effect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SwapMode {
    /// At once. What is running from the old set is interrupted.
    #[default]
    Immediate,
    /// When what is running from the old set has ended.
    AfterCurrent,
}

stored_enum!(SwapMode as SwapMode { Immediate, AfterCurrent });

/// The agent's actions: the name of an action set, or the full settings.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct ActionsDef(MapOr<ActionSettingsDef, Spanned<Name>>);

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
struct ActionSettingsDef {
    /// The action set for an agent whose role has none.
    default: Option<Spanned<Name>>,
    /// An action set for each role's tag.
    roles: Entries<Spanned<Name>>,
    /// When the set of a new role takes effect.
    role_swap: SwapMode,
    /// What makes the agent choose an action.
    poll: Poll,
    /// Seconds between two polls of the timer, by default 0.25.
    interval: Option<Seconds>,
}

/// What makes an agent choose an action.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Poll {
    /// A timer, as well as tree nodes and direct calls.
    #[default]
    Timer,
    /// Only tree nodes and direct calls.
    Tree,
}

/// The agent's reactions: the name of a reaction set, or the full settings.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct ReactionsDef(MapOr<ReactionSettingsDef, Spanned<Name>>);

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
struct ReactionSettingsDef {
    /// The reaction set for an agent whose role has none.
    default: Option<Spanned<Name>>,
    /// A reaction set for each role's tag.
    roles: Entries<Spanned<Name>>,
    /// When the set of a new role takes effect.
    role_swap: SwapMode,
}

/// The names of a set for each of some roles, and of one for the rest.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoleSets {
    default: Option<Name>,
    roles: Vec<(Tag, Name)>,
}

stored_struct!(RoleSets as RoleSets { default, roles });

impl RoleSets {
    /// One set, whatever the role. `default()` gives none.
    pub fn new(set: impl Into<Name>) -> Self {
        let (default, roles) = (Some(set.into()), Vec::new());
        Self { default, roles }
    }

    /// Adds the set for a role and the roles below it.
    pub fn with_role(mut self, role: impl Into<Tag>, set: impl Into<Name>) -> Self {
        self.roles.push((role.into(), set.into()));
        self
    }

    /// The set of the most exact role that matches, and then the default.
    pub(crate) fn candidates(&self, role: Option<&Tag>) -> impl Iterator<Item = &Name> + use<'_> {
        let matching = |(listed, _): &&(Tag, Name)| role.is_some_and(|role| role.matches(listed));
        let best = self
            .roles
            .iter()
            .filter(matching)
            .max_by_key(|(tag, _)| tag.as_str().len());
        best.map(|(_, set)| set).into_iter().chain(&self.default)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &Name> {
        self.roles.iter().map(|(_, set)| set).chain(&self.default)
    }
}

/// What an archetype says about actions, reactions and noticing, compiled.
#[derive(Clone, Debug)]
pub struct Loadout {
    /// By [`SetKind`].
    pub(crate) sets: [(RoleSets, SwapMode); 2],
    /// `None` when only calls poll.
    pub(crate) poll_interval: Option<Seconds>,
    pub(crate) notice: NoticeFilters,
}

/// No sets and no filters. A set that is given later is polled on the usual timer.
impl Default for Loadout {
    fn default() -> Self {
        Self {
            sets: Default::default(),
            poll_interval: Some(POLL_INTERVAL),
            notice: NoticeFilters::default(),
        }
    }
}

impl Loadout {
    /// Compiles an archetype's sections, and reports sets that `library` lacks.
    pub fn compile(
        actions: Option<&ActionsDef>,
        reactions: Option<&ReactionsDef>,
        notice: NoticeFilters,
        library: &SetLibrary,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let mut sets = |kind, default: Option<&Spanned<Name>>, roles: &Entries<_>| {
            role_sets(kind, default, roles, library, diagnostics)
        };
        let mut loadout = Self {
            notice,
            ..Self::default()
        };
        let [action_sets, reaction_sets] = &mut loadout.sets;
        let no_roles = &Entries::default();
        match actions.map(|def| &def.0) {
            Some(MapOr::Map(def)) => {
                let found = sets(SetKind::Actions, def.default.as_ref(), &def.roles);
                *action_sets = (found, def.role_swap);
                let interval = def.interval.unwrap_or(POLL_INTERVAL);
                loadout.poll_interval = (def.poll == Poll::Timer).then_some(interval);
            }
            Some(MapOr::Other(name)) => {
                action_sets.0 = sets(SetKind::Actions, Some(name), no_roles)
            }
            None => {}
        }
        match reactions.map(|def| &def.0) {
            Some(MapOr::Map(def)) => {
                let found = sets(SetKind::Reactions, def.default.as_ref(), &def.roles);
                *reaction_sets = (found, def.role_swap);
            }
            Some(MapOr::Other(name)) => {
                reaction_sets.0 = sets(SetKind::Reactions, Some(name), no_roles)
            }
            None => {}
        }
        loadout
    }

    /// The roles that have a set of their own, for checking against the roles that exist.
    pub fn roles(&self) -> impl Iterator<Item = &Tag> {
        let rows = self.sets.iter().flat_map(|(sets, _)| &sets.roles);
        rows.map(|(role, _)| role)
    }
}

fn role_sets(
    kind: SetKind,
    default: Option<&Spanned<Name>>,
    roles: &Entries<Spanned<Name>>,
    library: &SetLibrary,
    diagnostics: &mut Diagnostics,
) -> RoleSets {
    for name in roles.iter().map(|(_, set)| set).chain(default) {
        if !library.contains(kind, name.as_str()) {
            let (what, known) = (kind.to_string(), library.names(kind));
            diagnostics.push(Diagnostic::unknown(
                name.span(),
                &what,
                name.as_str(),
                known,
            ));
        }
    }
    let mut sets = default.map_or_else(RoleSets::default, |name| RoleSets::new(name.get()));
    for (role, set) in roles.iter() {
        match Tag::parse(role.as_str()) {
            Ok(role) => sets = sets.with_role(role, set.get()),
            Err(fault) => diagnostics.error(role.span(), fault.to_string()),
        }
    }
    sets
}
