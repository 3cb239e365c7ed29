use crate::{Compiler, ContextRef, Test, TestDef};
use foeman_space::Capability;
use schemars::JsonSchema;
use serde::Deserialize;

/// Whether one can walk from a context to the item in a straight line.
#[derive(Deserialize, JsonSchema)]
pub struct StraightWalkDef {
    /// Where the walk starts.
    #[serde(default, alias = "to")]
    from: ContextRef,
}

impl TestDef for StraightWalkDef {
    fn compile(self, compiler: &mut Compiler) -> Test {
        compiler.need(Capability::Paths);
        let from = compiler.context(&self.from);
        Test::yes_no(move |batch, workspace, answers| {
            if let Some(start) = batch.ground(&batch.member(from)) {
                batch.navigation().straight_walks(
                    start,
                    batch.points(),
                    batch.filter(),
                    &mut workspace.space,
                    answers,
                );
            }
        })
        .against(from)
        .with_cost(30)
    }
}
