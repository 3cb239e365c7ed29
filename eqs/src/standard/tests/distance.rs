use crate::{Compiler, ContextRef, Test, TestDef};
use schemars::JsonSchema;
use serde::Deserialize;

/// Metres in a straight line between the item and a context.
#[derive(Deserialize, JsonSchema)]
pub struct DistanceDef {
    /// The context.
    #[serde(default, alias = "from")]
    to: ContextRef,
    /// What is measured. The default is `3d`.
    #[serde(default)]
    mode: Mode,
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Mode {
    /// The whole distance.
    #[default]
    #[serde(rename = "3d")]
    Full,
    /// The distance seen from above.
    Flat,
    /// How far the item is above the context: negative if it is below.
    Height,
    /// How far it is above or below.
    AbsoluteHeight,
}

impl TestDef for DistanceDef {
    fn compile(self, compiler: &mut Compiler) -> Test {
        let (to, mode) = (compiler.context(&self.to), self.mode);
        Test::number(move |batch, _, values| {
            let to = batch.member(to).position;
            match mode {
                Mode::Full => batch.map_positions(values, |item| item.distance_squared(to)),
                Mode::Flat => {
                    batch.map_positions(values, |item| (item - to).with_y(0.0).length_squared())
                }
                Mode::Height => return batch.map_positions(values, |item| item.y - to.y),
                Mode::AbsoluteHeight => {
                    return batch.map_positions(values, |item| (item.y - to.y).abs());
                }
            }
            // In a pass of their own, the roots are taken several at a time.
            values.iter_mut().for_each(|value| *value = value.sqrt());
        })
        .against(to)
    }
}
