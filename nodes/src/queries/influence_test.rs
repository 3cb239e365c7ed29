use crate::services::Services;
use foeman_core::Name;
use foeman_eqs::{Compiler, Test, TestDef};
use schemars::JsonSchema;
use serde::Deserialize;

/// The value of an influence map at the item. Outside a world it is 0.
#[derive(Deserialize, JsonSchema)]
pub struct InfluenceTestDef {
    /// The layer, which the settings must list.
    layer: Name,
}

impl TestDef for InfluenceTestDef {
    fn compile(self, _: &mut Compiler) -> Test {
        Test::number(move |batch, _, values| {
            let world = batch.services::<Services>();
            batch.map_positions(values, |point| {
                world.map_or(0.0, |(services, now)| {
                    services.influence.value(&self.layer, point, now)
                })
            });
        })
        .with_cost(3)
    }
}
