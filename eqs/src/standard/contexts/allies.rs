use super::nearby::NearbyDef;
use crate::{Compiler, Context, ContextDef};
use foeman_core::Attitude;
use schemars::JsonSchema;
use serde::Deserialize;

/// The other living actors on the querier's team, nearest first.
#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct AlliesDef(NearbyDef);

impl ContextDef for AlliesDef {
    fn compile(self, compiler: &mut Compiler) -> Context {
        self.0.actors(compiler, Attitude::Friendly)
    }
}
