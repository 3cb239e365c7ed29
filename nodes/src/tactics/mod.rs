//! What files say about squads, barks, smart objects and influence maps.

mod barks;
mod object;
mod squad;

pub use barks::BarksDef;
pub use object::{EffectDef, ObjectDef};
pub use squad::SquadDef;
pub(crate) use squad::{Job, SquadRules};

use foeman_combat::ScorerRegistry;
use foeman_core::Name;
use foeman_core::load::{Diagnostic, Diagnostics, Documents, Entries, Node, Positive, Spanned};
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::BTreeMap;

/// One layer of the influence maps.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default)]
pub struct LayerDef {
    /// Seconds in which every value falls to half. Left out, the layer never fades.
    pub half_life: Option<Positive>,
    /// The side of a cell, in metres.
    pub cell_size: Positive,
}

impl Default for LayerDef {
    fn default() -> Self {
        Self {
            half_life: None,
            cell_size: Positive::new(1.0),
        }
    }
}

#[derive(Debug, Default)]
#[doc(hidden)]
pub struct Tactics {
    pub(crate) squads: BTreeMap<Name, SquadRules>,
    pub objects: BTreeMap<Name, ObjectDef>,
    pub barks: BarksDef,
    pub layers: Entries<LayerDef>,
}

impl Tactics {
    pub fn compile(
        documents: &Documents,
        (barks, layers): (BarksDef, Entries<LayerDef>),
        scorers: &ScorerRegistry,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let mut tactics = Self {
            barks,
            layers,
            ..Self::default()
        };
        tactics.barks.check(diagnostics);
        for document in documents.of_kind("squad") {
            let rules = document
                .body()
                .read::<SquadDef>(diagnostics)
                .map(|def| def.compile(scorers, diagnostics));
            tactics
                .squads
                .extend(rules.map(|rules| (document.name().get().clone(), rules)));
        }
        for document in documents.of_kind("object") {
            let def = document
                .body()
                .read::<ObjectDef>(diagnostics)
                .map(|def| def.completed(document.name(), diagnostics));
            tactics
                .objects
                .extend(def.map(|def| (document.name().get().clone(), def)));
        }
        for query in documents.of_kind("query") {
            tactics.check_layers_in(query.body(), diagnostics);
        }
        tactics
    }

    pub fn shares_knowledge(&self, squad: &Name) -> bool {
        self.squads
            .get(squad)
            .is_some_and(|rules| rules.shares_knowledge)
    }

    pub(crate) fn layer(
        &self,
        name: &Spanned<Name>,
        diagnostics: &mut Diagnostics,
    ) -> Option<&LayerDef> {
        let found = self.layers.get(name.as_str());
        if found.is_none() {
            let error = Diagnostic::unknown(
                name.span(),
                "influence layer",
                name.as_str(),
                self.layers.names(),
            );
            diagnostics.push(match error.help() {
                Some(_) => error,
                None => error.with_help(format!(
                    "add `{name}: {{ half_life: 5 }}` under `influence` in the settings"
                )),
            });
        }
        found
    }

    /// A query is compiled without the settings, so its `influence` tests are checked here.
    fn check_layers_in(&self, option: &Node, diagnostics: &mut Diagnostics) {
        let list = |key| option.get(key).and_then(Node::as_list).unwrap_or_default();
        for written in list("tests")
            .iter()
            .filter_map(|test| test.get("influence")?.get("layer"))
        {
            if let Some(name) = written.as_str() {
                self.layer(&Spanned::new(name.into(), written.span()), diagnostics);
            }
        }
        list("fallbacks")
            .iter()
            .for_each(|fallback| self.check_layers_in(fallback, diagnostics));
    }
}
