use super::runs::{entry_id, follow};
use crate::prelude::*;
use foeman_combat::{Denial, ReactionChoice, SetKind};
use foeman_core::AbilityContext;

/// Runs a reaction of the set in force, and ends as that does. Fails if none passes its gates.
/// While another reaction or a stagger has the body, the task waits its turn.
#[derive(Deserialize, JsonSchema)]
pub struct ReactDef {
    /// The reaction's id. Without it, priorities, weights and scorers choose.
    run: Option<InputDef<Name>>,
    /// Without `run`: choose within this category.
    category: Option<InputDef<Tag>>,
    /// Whom it answers. The default is the agent's opponent.
    target: Option<InputDef<ActorId>>,
}

impl TaskDef<Game> for ReactDef {
    const SHORTHAND: Option<&'static str> = Some("run");

    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Task<Game>> {
        let run = entry_id(SetKind::Reactions, &self.run, compiler);
        let (category, target) = (
            compiler.optional_input(&self.category),
            compiler.optional_input(&self.target),
        );
        Some(move |cx: &mut Cx| {
            follow(cx, |cx| {
                let context = AbilityContext::aimed_at(
                    target
                        .as_ref()
                        .map_or(cx.host.opponent(), |target| cx.get(target)),
                );
                if let Some(id) = &run {
                    let id = cx.get(id).ok_or(Denial::NothingEligible)?;
                    return cx
                        .host
                        .fighter(|fighter| fighter.react(id.as_str(), &context));
                }
                let category = category.as_ref().and_then(|category| cx.get(category));
                let among = category
                    .into_iter()
                    .fold(ReactionChoice::all(), ReactionChoice::in_category);
                cx.host
                    .fighter(|fighter| fighter.react_among(&among, &context))
            })
        })
    }
}
