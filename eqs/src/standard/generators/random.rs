use crate::{Allowed, Compiler, ContextRef, Generator, GeneratorDef, NumberDef};
use foeman_space::Capability;
use schemars::JsonSchema;
use serde::Deserialize;

/// Seeded points, uniform over the navmesh within a radius.
#[derive(Deserialize, JsonSchema)]
pub struct RandomDef {
    /// The centre.
    #[serde(default)]
    around: ContextRef,
    /// In metres, seen from above.
    radius: NumberDef,
    /// How many points.
    points: NumberDef,
}

impl GeneratorDef for RandomDef {
    fn compile(self, compiler: &mut Compiler) -> Generator {
        compiler.need(Capability::Projection);
        let around = compiler.context(&self.around);
        let radius = compiler.number(&self.radius, Allowed::Length);
        let points = compiler.number(&self.points, Allowed::Count);
        Generator::new(around, move |generation, workspace, items| {
            workspace.grounds.clear();
            generation.navigation().random_points(
                generation.centre().position,
                generation.number(radius),
                generation.number(points) as usize,
                generation.seed(),
                generation.filter(),
                &mut workspace.space,
                &mut workspace.grounds,
            );
            workspace
                .grounds
                .iter()
                .for_each(|&ground| items.push_ground(ground));
        })
        .with_size(move |inputs| f64::from(inputs.number(points)))
        .with_cost(30)
    }
}
