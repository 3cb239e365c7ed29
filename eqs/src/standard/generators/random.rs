use crate::{Allowed, Compiler, ContextRef, Generator, GeneratorDef, Member, NumberDef, Workspace};
use foeman_space::{Capability, Travel};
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
    /// Only points to which a path leads from the centre. Up to eight times as many are drawn to find them.
    #[serde(default)]
    reachable: bool,
}

const DRAWS_A_POINT: usize = 8;

impl GeneratorDef for RandomDef {
    fn compile(self, compiler: &mut Compiler) -> Generator {
        compiler.need(Capability::Projection);
        let around = compiler.context(&self.around);
        let radius = compiler.number(&self.radius, Allowed::Length);
        let points = compiler.number(&self.points, Allowed::Count);
        if self.reachable {
            compiler.need(Capability::Paths);
        }
        Generator::new(around, move |generation, workspace, items| {
            let (navigation, filter) = (generation.navigation(), generation.filter());
            let Workspace {
                grounds,
                flags,
                space,
                ..
            } = workspace;
            let count = generation.number(points) as usize;
            let draws = if self.reachable {
                DRAWS_A_POINT * count
            } else {
                count
            };
            let (centre, radius) = (generation.centre().position, generation.number(radius));
            grounds.clear();
            navigation.random_points(
                centre,
                radius,
                draws,
                generation.seed(),
                filter,
                space,
                grounds,
            );
            flags.clear();
            flags.resize(grounds.len(), !self.reachable);
            if self.reachable
                && let Some(start) = generation.ground(&Member::at(centre))
            {
                navigation.reachable_batch(start, Travel::FromPlace, grounds, filter, space, flags);
            }
            let kept = grounds.iter().zip(flags).filter(|(_, is_kept)| **is_kept);
            kept.take(count)
                .for_each(|(&ground, _)| items.push_ground(ground));
        })
        .with_size(move |inputs| f64::from(inputs.number(points)))
        .with_cost(if self.reachable {
            30 * DRAWS_A_POINT as u32
        } else {
            30
        })
    }
}
