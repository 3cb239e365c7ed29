use crate::{Compiler, ContextRef, Test, TestDef};
use schemars::JsonSchema;
use serde::Deserialize;

/// The metres gained on a goal for each metre moved to the item, in straight lines: 1 straight
/// towards it, -1 straight away, and 0 for standing still.
#[derive(Deserialize, JsonSchema)]
pub struct DirectnessDef {
    /// Where the move starts.
    #[serde(default)]
    from: ContextRef,
    /// The goal.
    to: ContextRef,
}

impl TestDef for DirectnessDef {
    fn compile(self, compiler: &mut Compiler) -> Test {
        let (from, to) = (compiler.context(&self.from), compiler.context(&self.to));
        Test::number(move |batch, _, values| {
            let (start, goal) = (batch.member(from).position, batch.member(to).position);
            let gap = start.distance(goal);
            batch.map_positions(values, |item| match start.distance(item) {
                moved if moved > 0.0 => ((gap - item.distance(goal)) / moved).clamp(-1.0, 1.0),
                _ => 0.0,
            });
        })
        .against(from)
        .against(to)
        .with_cost(2)
    }
}
