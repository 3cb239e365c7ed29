use super::points::members_of;
use crate::{Compiler, ContextRef, Generator, GeneratorDef};
use schemars::JsonSchema;
use serde::Deserialize;

/// The one point where the querier stands.
#[derive(Deserialize, JsonSchema)]
pub struct CurrentLocationDef {}

impl GeneratorDef for CurrentLocationDef {
    fn compile(self, compiler: &mut Compiler) -> Generator {
        members_of(compiler.context(&ContextRef::default()))
    }
}
