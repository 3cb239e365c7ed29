use super::walk::WalkDef;
use crate::{Compiler, Test, TestDef};
use foeman_space::Measure;
use schemars::JsonSchema;
use serde::Deserialize;

/// The cost of the cheapest path: its metres, each multiplied by the cost of its area.
/// An item with no path is dropped.
#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct PathCostDef(WalkDef);

impl TestDef for PathCostDef {
    fn compile(self, compiler: &mut Compiler) -> Test {
        self.0.compile(compiler).test(Measure::Cost)
    }
}
