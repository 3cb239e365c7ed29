use super::entry_id::entry_id;
use crate::prelude::*;
use foeman_combat::{Denial, RunStatus, SetKind};
use foeman_core::AbilityContext;

/// Runs the best action of the set in force, or a named one, and ends as that does. Fails if none
/// passes its gates. While an action, a reaction or a stagger has the body, the task waits its turn.
#[derive(Deserialize, JsonSchema)]
pub struct ActionDef {
    /// The action's id. Without it, weights and scorers choose.
    run: Option<InputDef<Name>>,
    /// With `run`: whom it is aimed at, in place of the agent's opponent.
    target: Option<InputDef<ActorId>>,
    /// When its branch is interrupted, let the action play on for up to this many seconds.
    finish_within: Option<InputDef<Seconds>>,
}

impl TaskDef<Game> for ActionDef {
    const SHORTHAND: Option<&'static str> = Some("run");

    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Task<Game>> {
        if let (None, Some(target)) = (&self.run, &self.target) {
            return compiler.fail(Diagnostic::error(
                target.span(),
                "`target` needs `run`: the best action is chosen against the agent's opponent",
            ));
        }
        Some(RunAction {
            run: entry_id(SetKind::Actions, &self.run, compiler),
            target: compiler.optional_input(&self.target),
            finish_within: compiler.optional_input(&self.finish_within),
        })
    }
}

struct RunAction {
    run: Option<Input<Name>>,
    target: Option<Input<ActorId>>,
    finish_within: Option<Input<Seconds>>,
}

impl Task<Game> for RunAction {
    type State = ();

    fn start(&self, (): &mut (), cx: &mut Cx) -> Status {
        if cx.is_aborting() {
            return cx
                .run_status()
                .map_or(Some(false), |status| status.outcome())
                .map_or(Status::Waiting, Status::from);
        }
        let mut found_none = false;
        let status = cx.follow_run(|cx| {
            let Some(id) = &self.run else {
                let best = cx
                    .host
                    .with_fighter(|fighter| fighter.request_best_action());
                found_none = matches!(best, Err(Denial::NothingEligible));
                return best;
            };
            let id = cx.get(id).ok_or(Denial::NothingEligible)?;
            let target = self
                .target
                .as_ref()
                .map(|target| cx.get(target).ok_or(Denial::TargetGone))
                .transpose()?;
            cx.host.with_fighter(|fighter| {
                fighter.request_action(id.as_str(), target.map(AbilityContext::aimed_at))
            })
        });
        if found_none {
            cx.note(vetoes);
        }
        status
    }

    fn wind_down(&self, (): &mut (), cx: &mut Cx) -> Option<Seconds> {
        let limit = cx.get(self.finish_within.as_ref()?);
        limit.filter(|_| matches!(cx.run_status(), Some(RunStatus::Running { .. })))
    }
}

/// What turned each action down.
fn vetoes(cx: &Cx) -> Note {
    let fighter = cx.host.fighter();
    let decision = fighter.and_then(|fighter| fighter.last_decision(cx.host.library().sets()));
    let considered = decision.iter().flat_map(|decision| &decision.considered);
    let reasons = considered.map(|action| match &action.score {
        Ok(_) => format!("; `{}` scores 0", action.id),
        Err(denial) => format!("; for `{}` {denial}", action.id),
    });
    Note::new(format!(
        "found no action to run{}",
        reasons.collect::<String>()
    ))
}
