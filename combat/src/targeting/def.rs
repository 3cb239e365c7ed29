use super::selectors::{First, NamedSelector};
use super::{SelectorDef, SelectorRegistry};
use crate::RoleSet;
use foeman_core::load::{Diagnostics, Spanned};
use foeman_core::{Name, Seconds};
use schemars::JsonSchema;
use serde::Deserialize;
use std::sync::Arc;

pub(super) const CYCLE: Seconds = Seconds::new(8.0);

/// Has the agent's target, and its role in the fight against that target, assigned for it.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct TargetingDef {
    /// How it chooses among the candidates. Left out, the world's selector.
    pub selector: Option<SelectorDef>,
    /// Only targets that it is aware of are candidates, and it loses one when that awareness fades.
    pub aware_only: bool,
    /// For a boss: it sits out reselecting all, spreading and the periodic refresh.
    pub ignore_redistribution: bool,
    /// The role set whose roles it can hold. Left out, it holds none.
    pub roles: Option<Spanned<Name>>,
}

/// An archetype's `targeting:` section, compiled. Its agents share it.
#[derive(Debug, Default)]
pub struct TargetingRules {
    pub(super) selector: Option<NamedSelector>,
    pub(super) aware_only: bool,
    pub(super) ignore_redistribution: bool,
    roles: Option<Arc<RoleSet>>,
}

impl TargetingRules {
    /// Compiles the section. `roles` is the set that [`TargetingDef::roles`] names.
    pub fn compile(
        def: &TargetingDef,
        roles: Option<Arc<RoleSet>>,
        selectors: &SelectorRegistry,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let selector = match &def.selector {
            Some(selector) => Some(selectors.build(selector, diagnostics)?),
            None => None,
        };
        Some(Self {
            selector,
            aware_only: def.aware_only,
            ignore_redistribution: def.ignore_redistribution,
            roles,
        })
    }

    /// The roles that its agents can hold.
    pub fn roles(&self) -> Option<&RoleSet> {
        self.roles.as_deref()
    }
}

/// How targets are assigned in a whole world.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct TargetingSettingsDef {
    /// The selector of archetypes that name none. Left out, `first`.
    pub selector: Option<SelectorDef>,
    /// Seconds between evaluations of everyone's roles. 0 is every tick.
    pub cycle: Seconds,
    /// Whether each cycle first runs the selectors again, when there are two targets or more.
    pub refresh_targets: bool,
}

impl Default for TargetingSettingsDef {
    fn default() -> Self {
        Self {
            selector: None,
            cycle: CYCLE,
            refresh_targets: false,
        }
    }
}

/// A world's targeting settings, compiled.
#[derive(Debug)]
pub struct TargetingSettings {
    pub(super) selector: NamedSelector,
    pub(super) cycle: Seconds,
    pub(super) refresh_targets: bool,
}

impl Default for TargetingSettings {
    fn default() -> Self {
        Self {
            selector: NamedSelector(Name::new("first"), Box::new(First {})),
            cycle: CYCLE,
            refresh_targets: false,
        }
    }
}

impl TargetingSettings {
    /// Compiles the settings, or reports what is wrong with them.
    pub fn compile(
        def: &TargetingSettingsDef,
        selectors: &SelectorRegistry,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        Some(Self {
            selector: match &def.selector {
                Some(selector) => selectors.build(selector, diagnostics)?,
                None => Self::default().selector,
            },
            cycle: def.cycle,
            refresh_targets: def.refresh_targets,
        })
    }
}
