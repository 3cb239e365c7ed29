use crate::{Compiler, ContextRef, Test, TestDef};
use foeman_core::Name;
use schemars::JsonSchema;
use serde::Deserialize;

/// A vital of the item's actor, as a share of its maximum. An item without that vital is dropped.
#[derive(Deserialize, JsonSchema)]
pub struct VitalDef {
    /// Which vital, such as `health`.
    name: Name,
    /// Gives the amount itself instead of the share.
    #[serde(default)]
    absolute: bool,
    /// Asks about a context's actors instead, which can switch a whole option on or off.
    of: Option<ContextRef>,
}

impl TestDef for VitalDef {
    fn compile(self, compiler: &mut Compiler) -> Test {
        let Self { name, absolute, of } = self;
        let of = of
            .filter(|of| !of.is_item())
            .map(|of| compiler.context(&of));
        let amount = compiler.fact(move |actor| {
            actor.vital(&name).map(|vital| {
                if absolute {
                    vital.current
                } else {
                    vital.share()
                }
            })
        });
        let test = Test::number(move |batch, _, values| {
            let member = of.map(|of| batch.member(of));
            for (index, value) in values.iter_mut().enumerate() {
                let actor = member.map_or(batch.actor(index), |member| member.actor);
                *value = actor
                    .and_then(|actor| batch.fact(amount, actor))
                    .unwrap_or(f32::NAN);
            }
        });
        of.into_iter()
            .fold(test, Test::against)
            .can_lack_value()
            .with_cost(2)
    }
}
