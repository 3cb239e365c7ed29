use crate::sets::{ActionSetDef, ReactionSetDef};
use crate::{FilterRegistry, GateRegistry, ScorerRegistry, StimulusHooks};
use foeman_core::load::Description;
use serde_json::Value;
use std::fmt;
use std::sync::Arc;

/// Everything that action sets, reaction sets and `notice` lists can name, and a game's hooks.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct CombatRegistry {
    /// The gates.
    pub gates: GateRegistry,
    /// The scorers, which roles use too.
    pub scorers: ScorerRegistry,
    /// The noticing filters.
    pub filters: FilterRegistry,
    /// What sees or takes over the handling of stimuli, for sets that are compiled from now on.
    pub hooks: Option<Arc<dyn StimulusHooks>>,
}

impl CombatRegistry {
    /// The JSON Schema of an `action_set` document, without its `version` and kind.
    pub fn action_set_schema(&self) -> Value {
        self.fill_schema(Description::schema_of::<ActionSetDef>())
    }

    /// The JSON Schema of a `reaction_set` document, without its `version` and kind.
    pub fn reaction_set_schema(&self) -> Value {
        self.fill_schema(Description::schema_of::<ReactionSetDef>())
    }

    /// Puts the registered choices wherever a schema has a gate, a scorer or a filter.
    #[doc(hidden)]
    pub fn fill_schema(&self, mut schema: Value) -> Value {
        self.fill(&mut schema);
        schema
    }

    fn fill(&self, schema: &mut Value) {
        let choices = match schema.get("x-registry").and_then(Value::as_str) {
            Some("gate") => Some(self.gates.schema()),
            Some("scorer") => Some(self.scorers.schema()),
            Some("filter") => Some(self.filters.schema()),
            _ => None,
        };
        match (schema, choices) {
            (Value::Object(fields), Some(Value::Object(choices))) => fields.extend(choices),
            (Value::Object(fields), _) => fields.values_mut().for_each(|field| self.fill(field)),
            (Value::Array(items), _) => items.iter_mut().for_each(|item| self.fill(item)),
            _ => {}
        }
    }
}

impl fmt::Debug for CombatRegistry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CombatRegistry").finish_non_exhaustive()
    }
}
