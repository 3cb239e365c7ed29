use foeman_eqs::{Compiler, ContextRef, Test, TestDef};
use schemars::JsonSchema;
use serde::Deserialize;

/// The share of the querier's threat table that the item's actor has, from 0 to 1. An item that is
/// no actor, or has no row, has 0.
#[derive(Deserialize, JsonSchema)]
pub struct ThreatTestDef {}

impl TestDef for ThreatTestDef {
    fn compile(self, compiler: &mut Compiler) -> Test {
        let table = compiler.context(&ContextRef::named("threat"));
        Test::number(move |batch, _, values| {
            let rows = batch.members(table);
            for (index, value) in values.iter_mut().enumerate() {
                let row = batch
                    .actor(index)
                    .and_then(|actor| rows.iter().find(|row| row.actor == Some(actor)));
                *value = row.map_or(0.0, |row| row.value);
            }
        })
    }
}
