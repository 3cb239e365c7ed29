use crate::standard::line::{Line, LineDef};
use crate::{Compiler, Member, Test, TestDef};
use foeman_core::Vec3;
use schemars::JsonSchema;
use serde::Deserialize;

/// The cosine of the angle between two directions: 1 alike, 0 at right angles, -1 opposed. It is 0
/// if either has no length.
#[derive(Deserialize, JsonSchema)]
pub struct DotDef {
    /// One direction.
    a: LineDef,
    /// The other.
    b: LineDef,
    /// Ignores heights.
    #[serde(default)]
    flat: bool,
    /// Drops the sign, so that both sides score low and both ends high.
    #[serde(default)]
    absolute: bool,
}

impl TestDef for DotDef {
    fn compile(self, compiler: &mut Compiler) -> Test {
        let lines = [self.a.for_test(compiler), self.b.for_test(compiler)];
        let scale = if self.flat {
            Vec3::new(1.0, 0.0, 1.0)
        } else {
            Vec3::ONE
        };
        let absolute = self.absolute;
        let test = Test::number(move |batch, _, values| {
            let ends = lines.map(|line| {
                line.ends()
                    .map(|end| end.map(|context| batch.member(context)))
            });
            for (index, (value, point)) in values.iter_mut().zip(batch.points()).enumerate() {
                let item = Member {
                    facing: batch.facing(index),
                    ..Member::at(point.position)
                };
                let [a, b] = [0, 1].map(|line| {
                    let ends = ends[line]
                        .each_ref()
                        .map(|end| end.as_ref().unwrap_or(&item));
                    (lines[line].vector(ends) * scale).normalize_or_zero()
                });
                let cosine = a.dot(b).clamp(-1.0, 1.0);
                *value = if absolute { cosine.abs() } else { cosine };
            }
        });
        let contexts = lines.into_iter().flat_map(Line::ends).flatten();
        contexts.fold(test, Test::against).with_cost(3)
    }
}
