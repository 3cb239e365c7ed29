use crate::prelude::*;

/// Changes how many tokens may be held at once, from the next tick, and succeeds. Fails if a key
/// that it reads is unset, or the budget is negative.
#[derive(Deserialize, JsonSchema)]
pub struct SetBudgetDef {
    /// The pool's tag, such as `token.attack`.
    tag: InputDef<Tag>,
    /// The new budget. Without it, `target` goes back to the world's.
    budget: Option<InputDef<i64>>,
    /// The one target that it is for. The default is every target without a budget of its own.
    target: Option<InputDef<ActorId>>,
}

impl TaskDef<Game> for SetBudgetDef {
    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Task<Game>> {
        let (tag, target) = (
            compiler.input(&self.tag),
            compiler.optional_input(&self.target),
        );
        let budget = compiler.optional_input(&self.budget);
        if budget.is_none() && target.is_none() {
            return compiler.fail(Diagnostic::error(
                &compiler.span(),
                "`set_budget` needs a `budget`, or a `target` whose own budget is to go",
            ));
        }
        if let Some(written) = self.budget.filter(|_| {
            budget
                .as_ref()
                .and_then(Input::as_constant)
                .is_some_and(|budget| *budget < 0)
        }) {
            return compiler.fail(Diagnostic::error(
                written.span(),
                "a budget cannot be negative",
            ));
        }
        let set = move |cx: &mut Cx| {
            let target = target
                .as_ref()
                .map_or(Some(None), |target| cx.get(target).map(Some))?;
            let budget = budget.as_ref().map_or(Some(None), |budget| {
                u32::try_from(cx.get(budget)?).ok().map(Some)
            })?;
            let tag = cx.get(&tag)?;
            match target {
                Some(target) => cx.host.set_token_override(target, tag, budget),
                None => cx.host.set_token_budget(tag, budget?),
            }
            Some(())
        };
        Some(move |cx: &mut Cx| Status::from(set(cx).is_some()))
    }
}
