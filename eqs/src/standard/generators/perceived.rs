use super::points::members_of;
use crate::{Compiler, ContextRef, Generator, GeneratorDef};
use schemars::JsonSchema;
use serde::Deserialize;

/// The actors that the querier senses or remembers: short for `points: { of: perceived }`.
#[derive(Deserialize, JsonSchema)]
pub struct PerceivedDef {}

impl GeneratorDef for PerceivedDef {
    fn compile(self, compiler: &mut Compiler) -> Generator {
        members_of(compiler.context(&ContextRef::named("perceived")))
    }
}
