use crate::{Compiler, Context, ContextDef};
use schemars::JsonSchema;
use serde::Deserialize;

/// The actors that the querier senses or remembers, where it last knew them to be.
#[derive(Deserialize, JsonSchema)]
pub struct PerceivedDef {}

impl ContextDef for PerceivedDef {
    fn compile(self, _: &mut Compiler) -> Context {
        Context::set_by_caller()
    }
}
