use crate::standard::shape::{ShapeDef, layers};
use crate::{Allowed, Compiler, NumberDef, Test, TestDef};
use foeman_core::Vec3;
use foeman_space::{Capability, RayFilter};
use schemars::JsonSchema;
use serde::Deserialize;

/// Whether a shape at the item touches anything but the querier.
#[derive(Deserialize, JsonSchema)]
pub struct OverlapDef {
    /// The shape.
    shape: ShapeDef,
    /// Metres from the item up to the shape's centre. Leave room for the floor.
    #[serde(default = "NumberDef::whole::<1>")]
    height: NumberDef,
    /// The collision layers that count, from 0 to 31. The default is all.
    layers: Option<Vec<u32>>,
}

impl TestDef for OverlapDef {
    fn compile(self, compiler: &mut Compiler) -> Test {
        compiler.need(Capability::Overlaps);
        let solid = self.shape.compile(compiler);
        let height = compiler.number(&self.height, Allowed::Offset);
        let layers = layers(self.layers, compiler);
        Test::yes_no(move |batch, workspace, answers| {
            let (lift, querier) = (Vec3::Y * batch.number(height), batch.querier());
            let (centres, filter) = (
                &mut workspace.positions,
                RayFilter::new(layers, querier.as_slice()),
            );
            centres.clear();
            centres.extend(batch.points().iter().map(|point| point.position + lift));
            batch.collision().overlaps_batch(
                &solid.shape(batch),
                centres,
                &filter,
                &mut workspace.space,
                answers,
            );
        })
        .with_cost(100)
    }
}
