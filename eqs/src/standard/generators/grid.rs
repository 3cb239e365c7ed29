use super::steps_in;
use crate::{Allowed, Compiler, ContextRef, Generator, GeneratorDef, Inputs, NumberDef};
use foeman_core::Vec3;
use foeman_space::Grid;
use schemars::JsonSchema;
use serde::Deserialize;

/// A level square of points, in rows along +X.
#[derive(Deserialize, JsonSchema)]
pub struct GridDef {
    /// The centre.
    #[serde(default)]
    around: ContextRef,
    /// Metres from the centre to each side.
    half_size: NumberDef,
    /// Metres between neighbours.
    spacing: NumberDef,
}

impl GeneratorDef for GridDef {
    fn compile(self, compiler: &mut Compiler) -> Generator {
        let around = compiler.context(&self.around);
        let half_size = compiler.number(&self.half_size, Allowed::Length);
        let spacing = compiler.number(&self.spacing, Allowed::Positive);
        let side = move |inputs: &Inputs| {
            steps_in(2.0 * inputs.number(half_size), inputs.number(spacing)) + 1.0
        };
        Generator::new(around, move |generation, _, items| {
            items.push_grid(&square(
                generation.centre().position,
                side(generation) as u32,
                generation.number(spacing),
            ));
        })
        .with_size(move |inputs| side(inputs) * side(inputs))
    }
}

/// A grid with `side` points each way, centred on `centre`.
pub fn square(centre: Vec3, side: u32, spacing: f32) -> Grid {
    let reach = 0.5 * side.saturating_sub(1) as f32 * spacing;
    Grid {
        first: centre - Vec3::new(reach, 0.0, reach),
        spacing,
        columns: side,
        rows: side,
    }
}
