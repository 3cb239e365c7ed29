use super::entry_id::entry_id;
use crate::prelude::*;
use foeman_combat::{Denial, ReactionChoice, SetKind};
use foeman_core::AbilityContext;

/// Runs a reaction of the set in force, and ends as that does. Fails if none passes its gates, or
/// a key that it reads is unset. While another reaction or a stagger has the body, the task waits its turn.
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
        if let (Some(_), Some(category)) = (&self.run, &self.category) {
            return compiler.fail(Diagnostic::error(
                category.span(),
                "give `run` or `category`, not both",
            ));
        }
        let run = entry_id(SetKind::Reactions, &self.run, compiler);
        let (category, target) = (
            compiler.optional_input(&self.category),
            compiler.optional_input(&self.target),
        );
        Some(move |cx: &mut Cx| {
            cx.follow_run(|cx| {
                let context = AbilityContext::aimed_at(match &target {
                    Some(target) => Some(cx.get(target).ok_or(Denial::TargetGone)?),
                    None => cx.host.opponent(),
                });
                if let Some(id) = &run {
                    let id = cx.get(id).ok_or(Denial::NothingEligible)?;
                    return cx
                        .host
                        .with_fighter(|fighter| fighter.react(id.as_str(), &context));
                }
                let mut among = ReactionChoice::all();
                if let Some(category) = &category {
                    among = among.in_category(cx.get(category).ok_or(Denial::NothingEligible)?);
                }
                cx.host
                    .with_fighter(|fighter| fighter.react_among(&among, &context))
            })
        })
    }
}
