use crate::{Compiler, ContextRef, Test, TestDef};
use foeman_core::Tag;
use foeman_core::load::OneOrMany;
use schemars::JsonSchema;
use serde::Deserialize;

/// Whether the item's actor has some tags. The answer is no for an item that is not an actor.
#[derive(Deserialize, JsonSchema)]
pub struct TagsDef {
    /// It must have each of these.
    #[serde(default)]
    all: OneOrMany<Tag>,
    /// It must have one of these.
    #[serde(default)]
    any: OneOrMany<Tag>,
    /// It must have none of these.
    #[serde(default)]
    none: OneOrMany<Tag>,
    /// Asks about a context's actors instead, which can switch a whole option on or off.
    of: Option<ContextRef>,
}

impl TestDef for TagsDef {
    fn compile(self, compiler: &mut Compiler) -> Test {
        let Self { all, any, none, of } = self;
        if all.is_empty() && any.is_empty() && none.is_empty() {
            compiler.error("`tags` needs `all`, `any` or `none`");
        }
        let of = of
            .filter(|of| !of.is_item())
            .map(|of| compiler.context(&of));
        let matches = compiler.fact(move |actor| {
            let tags = actor.tags();
            (tags.has_all(&all) && (any.is_empty() || tags.has_any(&any)) && !tags.has_any(&none))
                .then_some(1.0)
        });
        let test = Test::yes_no(move |batch, _, answers| {
            let member = of.map(|of| batch.member(of));
            for (index, answer) in answers.iter_mut().enumerate() {
                let actor = member.map_or(batch.actor(index), |member| member.actor);
                *answer = actor.and_then(|actor| batch.fact(matches, actor)).is_some();
            }
        });
        of.into_iter().fold(test, Test::against).with_cost(2)
    }
}
