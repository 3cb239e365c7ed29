use crate::{Compiler, Test, TestDef};
use schemars::JsonSchema;
use serde::Deserialize;

/// A number from 0 up to 1, fixed by the request's seed and the item's position.
#[derive(Deserialize, JsonSchema)]
pub struct RandomDef {}

impl TestDef for RandomDef {
    fn compile(self, _: &mut Compiler) -> Test {
        Test::number(|batch, _, values| {
            for (index, value) in values.iter_mut().enumerate() {
                *value = batch.draws(index).unit();
            }
        })
        .with_cost(2)
    }
}
