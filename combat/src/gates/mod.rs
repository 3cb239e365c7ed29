//! Gates: conditions that an action, a reaction or a trigger rule must meet.

mod angle;
mod attribute;
mod bounds;
mod distance;
mod incoming_angle;
mod line_of_sight;
mod magnitude;
mod room_to_lunge;
mod source_distance;
mod speed;
mod time_to_impact;
mod token;
mod vital;

use crate::plug::{self, Factory, authored_entry};
use crate::{Denial, Situation, TokenCost};
use foeman_core::Name;
use foeman_core::load::{Description, Diagnostics, Node, Registry, RegistryError, Span};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::fmt;
use std::sync::Arc;

/// A condition that passes or vetoes. The type is its own parameter struct, and keeps no state.
pub trait Gate: Send + Sync + 'static {
    /// Whether it passes. `None` says that there was nothing to measure, such as no target, and
    /// vetoes even when the gate is inverted.
    fn passes(&self, situation: &Situation<'_>) -> Option<bool>;

    /// Runs once at load, to refuse parameters that make no sense together or to derive values.
    fn prepare(&mut self) -> Result<(), String> {
        Ok(())
    }

    /// Whether it is about the stimulus. Such a gate is skipped on an action.
    fn reads_stimulus(&self) -> bool {
        false
    }

    /// The tokens that an action claims through it. Such a gate is skipped on a reaction.
    fn claims(&self) -> Option<TokenCost> {
        None
    }
}

authored_entry! {
    /// A gate as written: `name`, `name: parameters`, or `not:` and another gate.
    GateDef, "gate"
}

/// The gates that files can name. It starts with the standard ones.
#[derive(Clone, Debug)]
pub struct GateRegistry(Registry<Factory<dyn Gate>>);

impl Default for GateRegistry {
    fn default() -> Self {
        let mut registry = Self(Registry::new("gate"));
        registry.standard::<angle::Angle>("angle");
        registry.standard::<attribute::Attribute>("attribute");
        registry.standard::<distance::Distance>("distance");
        registry.standard::<incoming_angle::IncomingAngle>("incoming_angle");
        registry.standard::<line_of_sight::LineOfSight>("line_of_sight");
        registry.standard::<magnitude::Magnitude>("magnitude");
        registry.standard::<room_to_lunge::RoomToLunge>("room_to_lunge");
        registry.standard::<source_distance::SourceDistance>("source_distance");
        registry.standard::<speed::Speed>("speed");
        registry.standard::<time_to_impact::TimeToImpact>("time_to_impact");
        registry.standard::<token::Token>("token");
        registry.standard::<vital::Health>("health");
        registry.standard::<vital::Stamina>("stamina");
        registry.standard::<vital::Vital>("vital");
        registry
    }
}

fn make<G: Gate + DeserializeOwned>(
    node: &Node,
    diagnostics: &mut Diagnostics,
) -> Option<Box<dyn Gate>> {
    Some(Box::new(plug::read_checked(node, diagnostics, G::prepare)?))
}

impl GateRegistry {
    fn standard<G: Gate + DeserializeOwned + JsonSchema>(&mut self, name: &str) {
        self.0
            .add_standard(Description::of::<G>(name), Arc::new(make::<G>));
    }

    /// Adds a game's gate, whose name needs a prefix, as `game.has_ammo` has.
    pub fn add<G: Gate + DeserializeOwned + JsonSchema>(
        &mut self,
        name: &str,
    ) -> Result<(), RegistryError> {
        self.0.add(Description::of::<G>(name), Arc::new(make::<G>))
    }

    /// Adds a gate that `build` makes from its parameters. It is for bindings to other languages.
    #[doc(hidden)]
    pub fn add_with(
        &mut self,
        description: Description,
        build: impl Fn(&Node, &mut Diagnostics) -> Option<Box<dyn Gate>> + Send + Sync + 'static,
    ) -> Result<(), RegistryError> {
        self.0.add(description, Arc::new(build))
    }

    /// Every gate, by name.
    pub fn descriptions(&self) -> impl Iterator<Item = &Description> {
        self.0.descriptions()
    }

    /// The JSON Schema of any one gate, plain or inverted.
    pub fn schema(&self) -> Value {
        let inverted = json!({
            "description": "Passes when this gate vetoes.",
            "type": "object",
            "properties": { "not": self.0.schema() },
            "required": ["not"],
            "additionalProperties": false,
        });
        let plain = self.descriptions().flat_map(Description::variant_schemas);
        json!({ "anyOf": plain.chain([inverted]).collect::<Vec<_>>() })
    }

    pub(crate) fn compile(&self, defs: &[GateDef], diagnostics: &mut Diagnostics) -> Gates {
        let build = |def: &GateDef| {
            let inner = def
                .0
                .as_variant()
                .filter(|(word, _)| word.as_str() == Some("not"));
            let node = inner.as_ref().map_or(&def.0, |(_, inner)| inner);
            let (name, gate) = plug::build(&self.0, "gate", node, diagnostics)?;
            Some(ListedGate {
                name,
                inverted: inner.is_some(),
                reads_stimulus: gate.reads_stimulus(),
                token: gate.claims(),
                span: node.span().clone(),
                gate,
            })
        };
        Gates(defs.iter().filter_map(build).collect())
    }
}

pub(crate) struct ListedGate {
    pub name: Name,
    pub inverted: bool,
    pub token: Option<TokenCost>,
    pub span: Span,
    reads_stimulus: bool,
    gate: Box<dyn Gate>,
}

/// A compiled list of gates.
#[derive(Default)]
pub(crate) struct Gates(pub Vec<ListedGate>);

impl Gates {
    /// The place of the first gate that vetoes. Only reactions and rules have a stimulus.
    pub fn first_veto(&self, situation: &Situation<'_>) -> Option<usize> {
        self.0.iter().position(|listed| {
            let skipped = match situation.stimulus() {
                Some(_) => listed.token.is_some(),
                None => listed.reads_stimulus,
            };
            !skipped && listed.gate.passes(situation) != Some(!listed.inverted)
        })
    }

    pub fn denial(&self, place: usize) -> Option<Denial> {
        let listed = self.0.get(place)?;
        let (name, inverted) = (listed.name.clone(), listed.inverted);
        Some(Denial::Gate {
            place,
            name,
            inverted,
        })
    }

    /// What an action with these gates claims.
    pub fn claims(&self) -> Vec<TokenCost> {
        let plain = self.0.iter().filter(|listed| !listed.inverted);
        plain.filter_map(|listed| listed.token.clone()).collect()
    }
}

impl fmt::Debug for Gates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.0.iter().map(|listed| &listed.name);
        f.debug_list().entries(names).finish()
    }
}
