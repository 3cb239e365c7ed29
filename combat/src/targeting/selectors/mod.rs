//! Selectors: how an agent picks one of its candidates.

mod balanced;
mod closest;
mod first;
mod random;
mod threat;

use super::Selection;
use crate::plug::{self, Factory, authored_entry};
pub(super) use first::First;
use foeman_core::load::{Description, Diagnostics, Node, Registry, RegistryError};
use foeman_core::{ActorId, Name};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use std::fmt;
use std::sync::Arc;

/// Picks an agent's target. The type is its own parameter struct, and keeps no state.
pub trait Selector: Send + Sync + 'static {
    /// One of the candidates, of which there is at least one. `None`, or an actor that is no
    /// candidate, leaves the agent without a target.
    fn select(&self, selection: &mut Selection<'_>) -> Option<ActorId>;

    /// Whether it runs again in each tick in which the agent's threat target changes.
    fn follows_threat(&self) -> bool {
        false
    }
}

authored_entry! {
    /// A selector as written: `name` or `name: parameters`.
    SelectorDef, "selector"
}

pub(super) struct NamedSelector(pub Name, pub Box<dyn Selector>);

impl fmt::Debug for NamedSelector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The selectors that files can name. It starts with the standard ones.
#[derive(Clone, Debug)]
pub struct SelectorRegistry(Registry<Factory<dyn Selector>>);

impl Default for SelectorRegistry {
    fn default() -> Self {
        let mut registry = Self(Registry::new("selector"));
        registry.standard::<balanced::Balanced>("balanced");
        registry.standard::<closest::Closest>("closest");
        registry.standard::<First>("first");
        registry.standard::<random::Random>("random");
        registry.standard::<threat::Threat>("threat");
        registry
    }
}

fn make<S: Selector + DeserializeOwned>(
    node: &Node,
    diagnostics: &mut Diagnostics,
) -> Option<Box<dyn Selector>> {
    Some(Box::new(node.read::<S>(diagnostics)?))
}

impl SelectorRegistry {
    fn standard<S: Selector + DeserializeOwned + JsonSchema>(&mut self, name: &str) {
        self.0
            .add_standard(Description::of::<S>(name), Arc::new(make::<S>));
    }

    /// Adds a game's selector, whose name needs a prefix, as `game.weakest` has.
    pub fn add<S: Selector + DeserializeOwned + JsonSchema>(
        &mut self,
        name: &str,
    ) -> Result<(), RegistryError> {
        self.0.add(Description::of::<S>(name), Arc::new(make::<S>))
    }

    /// Adds a selector that `build` makes from its parameters. It is for bindings to other languages.
    #[doc(hidden)]
    pub fn add_with(
        &mut self,
        description: Description,
        build: impl Fn(&Node, &mut Diagnostics) -> Option<Box<dyn Selector>> + Send + Sync + 'static,
    ) -> Result<(), RegistryError> {
        self.0.add(description, Arc::new(build))
    }

    /// Every selector, by name.
    pub fn descriptions(&self) -> impl Iterator<Item = &Description> {
        self.0.descriptions()
    }

    /// The JSON Schema of any one selector.
    pub fn schema(&self) -> serde_json::Value {
        self.0.schema()
    }

    pub(super) fn build(
        &self,
        def: &SelectorDef,
        diagnostics: &mut Diagnostics,
    ) -> Option<NamedSelector> {
        let (name, selector) = plug::build(&self.0, "selector", &def.0, diagnostics)?;
        Some(NamedSelector(name, selector))
    }
}
