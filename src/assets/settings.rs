//! The `settings` document.

use crate::Registry;
use foeman_combat::{FilterDef, NoticeFilters, TargetingSettings, TargetingSettingsDef, TokensDef};
use foeman_core::load::{Description, Diagnostics, Documents, Entries};
use foeman_nodes::engine::{BarksDef, LayerDef};
use foeman_store::stored_struct;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::num::{NonZeroU32, NonZeroU64};

/// What holds for a whole world. Its assets may have one such document.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct SettingsDef {
    /// How many tokens of each tag one target hands out, or one group or the world.
    pub tokens: TokensDef,
    /// The default selector, and the reassignment cycle.
    targeting: TargetingSettingsDef,
    /// The noticing filters of archetypes that list none.
    notice: Vec<FilterDef>,
    /// How much work one tick may do.
    budgets: Budgets,
    /// Who may speak, and what.
    pub barks: BarksDef,
    /// The layers of the influence maps, by name.
    pub influence: Entries<LayerDef>,
}

/// How much work one tick may do. The rest waits its turn. The default has no limits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Budgets {
    /// Work units for queries. A ray costs 20, and a path search 2,000 and 10 for each item.
    pub query_units: Option<NonZeroU64>,
    /// Paths planned for moves.
    pub paths: Option<NonZeroU32>,
    /// Rays cast for sight.
    pub sight_rays: Option<NonZeroU32>,
    /// Agents that think. Those past it take turns, and their reactions wait too.
    pub thinks: Option<NonZeroU32>,
    /// Navmesh tiles that are rebuilt for obstacles and chunks. Baking one again counts as up to 70
    /// for each storey. Unlike the others it always has a limit, which is 64 unless it is given.
    pub rebuilds: Option<NonZeroU32>,
    /// Work units for the paths of moves. A unit is one look across a polygon. A search that needs more goes on in the next tick.
    pub path_units: Option<NonZeroU64>,
}

stored_struct!(Budgets as Budgets { query_units, paths, sight_rays, thinks, rebuilds, path_units });

pub(crate) struct Settings {
    pub tokens: TokensDef,
    pub targeting: TargetingSettings,
    /// The reassignment cycle, and whether it refreshes targets.
    pub cycle: (foeman_core::Seconds, bool),
    pub notice: NoticeFilters,
    pub budgets: Budgets,
}

pub(super) fn read(documents: &Documents, diagnostics: &mut Diagnostics) -> SettingsDef {
    let mut all = documents.of_kind("settings");
    let Some(first) = all.next() else {
        return SettingsDef::default();
    };
    for extra in all {
        diagnostics.error(
            extra.name().span(),
            format!(
                "a world has one `settings` document, and there is another at {}",
                first.name().span()
            ),
        );
    }
    first.body().read_partly(diagnostics).unwrap_or_default()
}

impl SettingsDef {
    pub(super) fn compile(
        self,
        registry: &Registry,
        diagnostics: &mut Diagnostics,
    ) -> Option<Settings> {
        Some(Settings {
            notice: registry.combat.filters.compile(&self.notice, diagnostics),
            targeting: TargetingSettings::compile(
                &self.targeting,
                &registry.selectors,
                diagnostics,
            )?,
            cycle: (self.targeting.cycle, self.targeting.refresh_targets),
            tokens: self.tokens,
            budgets: self.budgets,
        })
    }
}

pub(super) fn schema(registry: &Registry) -> Value {
    let mut schema = Description::schema_of::<SettingsDef>();
    offer_selectors(&mut schema["properties"]["targeting"], registry);
    schema
}

/// Puts the registered selectors into the schema of a `targeting` section.
pub(super) fn offer_selectors(targeting: &mut Value, registry: &Registry) {
    if let Some(selector) = targeting.pointer_mut("/properties/selector") {
        let description = selector["description"].take();
        *selector = registry.selectors.schema();
        selector["description"] = description;
    }
}
