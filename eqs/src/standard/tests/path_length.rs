use super::walk::WalkDef;
use crate::{Compiler, Test, TestDef};
use foeman_space::Measure;
use schemars::JsonSchema;
use serde::Deserialize;

/// Metres along the shortest path, seen from above, plus the length of any links.
/// An item with no path is dropped.
#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct PathLengthDef(WalkDef);

impl TestDef for PathLengthDef {
    fn compile(self, compiler: &mut Compiler) -> Test {
        self.0.compile(compiler).test(Measure::Length)
    }
}
