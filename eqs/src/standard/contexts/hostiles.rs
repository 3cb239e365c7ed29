use super::nearby::NearbyDef;
use crate::{Compiler, Context, ContextDef};
use foeman_core::Attitude;
use schemars::JsonSchema;
use serde::Deserialize;

/// The living actors that are hostile to the querier, perceived or not, nearest first.
#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct HostilesDef(NearbyDef);

impl ContextDef for HostilesDef {
    fn compile(self, compiler: &mut Compiler) -> Context {
        self.0.actors(compiler, Attitude::Hostile)
    }
}
