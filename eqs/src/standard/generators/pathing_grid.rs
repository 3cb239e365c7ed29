use super::grid::square;
use super::steps_in;
use crate::{Allowed, Compiler, ContextRef, Generator, GeneratorDef, Inputs, NumberDef};
use foeman_space::{Capability, PathFan, Travel};
use schemars::JsonSchema;
use serde::Deserialize;

/// The points of a grid that can be walked to within a distance, on every floor.
#[derive(Deserialize, JsonSchema)]
pub struct PathingGridDef {
    /// Where the paths start. One column of the grid passes through it.
    #[serde(default)]
    around: ContextRef,
    /// The longest path, in metres.
    max_path: NumberDef,
    /// Metres between neighbours.
    spacing: NumberDef,
    /// Measures paths towards the centre instead, which differs where links are one-way.
    #[serde(default)]
    inbound: bool,
}

impl GeneratorDef for PathingGridDef {
    fn compile(self, compiler: &mut Compiler) -> Generator {
        compiler.need(Capability::Paths);
        let around = compiler.context(&self.around);
        let max_path = compiler.number(&self.max_path, Allowed::Length);
        let spacing = compiler.number(&self.spacing, Allowed::Positive);
        let travel = if self.inbound {
            Travel::ToPlace
        } else {
            Travel::FromPlace
        };
        let side = move |inputs: &Inputs| {
            2.0 * steps_in(inputs.number(max_path), inputs.number(spacing)) + 1.0
        };
        Generator::new(around, move |generation, workspace, items| {
            let Some(start) = generation.ground(generation.centre()) else {
                return;
            };
            let grid = square(
                start.position,
                side(generation) as u32,
                generation.number(spacing),
            );
            let fan = PathFan::new(start, travel).with_limit(generation.number(max_path));
            let (scratch, grounds) = (&mut workspace.space, &mut workspace.grounds);
            grounds.clear();
            generation.navigation().reachable_grid(
                &grid,
                &fan,
                generation.filter(),
                scratch,
                grounds,
            );
            grounds.iter().for_each(|&ground| items.push_ground(ground));
        })
        .with_size(move |inputs| side(inputs) * side(inputs))
        .with_cost(20)
    }
}
