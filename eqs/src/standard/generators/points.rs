use crate::{Compiler, ContextId, ContextRef, Generator, GeneratorDef};
use schemars::JsonSchema;
use serde::Deserialize;

/// The members of a context, with their actors and facings.
#[derive(Deserialize, JsonSchema)]
pub struct PointsDef {
    /// The context.
    of: ContextRef,
}

impl GeneratorDef for PointsDef {
    fn compile(self, compiler: &mut Compiler) -> Generator {
        members_of(compiler.context(&self.of))
    }
}

pub fn members_of(context: ContextId) -> Generator {
    Generator::new(context, |generation, _, items| {
        items.push(*generation.centre())
    })
}
