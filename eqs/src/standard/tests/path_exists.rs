use super::walk::{Walk, WalkDef};
use crate::{Compiler, Test, TestDef};
use schemars::JsonSchema;
use serde::Deserialize;

/// Whether a complete path joins the item and a context.
#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct PathExistsDef(WalkDef);

impl TestDef for PathExistsDef {
    fn compile(self, compiler: &mut Compiler) -> Test {
        let Walk { place, travel } = self.0.compile(compiler);
        Test::yes_no(move |batch, workspace, answers| {
            if let Some(place) = batch.ground(&batch.member(place)) {
                let (points, scratch) = (batch.points(), &mut workspace.space);
                batch.navigation().reachable_batch(
                    place,
                    travel,
                    points,
                    batch.filter(),
                    scratch,
                    answers,
                );
            }
        })
        .against(place)
        .with_cost(10)
    }
}
