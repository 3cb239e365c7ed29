use crate::prelude::*;
use crate::services::{SquadOrder, Squads};

/// Gives up the agent's job, so that another member gets it, and succeeds. Fails if it has no squad.
#[derive(Deserialize, JsonSchema)]
pub struct DeclineJobDef {
    /// How long it is not given that job again. The default is 5.
    seconds: Option<InputDef<Seconds>>,
}

impl TaskDef<Game> for DeclineJobDef {
    const SHORTHAND: Option<&'static str> = Some("seconds");

    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Task<Game>> {
        let seconds = compiler.input_or(&self.seconds, Seconds::new(5.0));
        Some(move |cx: &mut Cx| tell_squad(cx.get(&seconds).map(SquadOrder::DeclineJob), cx))
    }
}

/// Changes the morale of the agent's squad, and succeeds. Fails if it has no squad.
#[derive(Deserialize, JsonSchema)]
pub struct ChangeMoraleDef {
    /// What is added. Morale stays between 0 and 1.
    by: InputDef<f32>,
}

impl TaskDef<Game> for ChangeMoraleDef {
    const SHORTHAND: Option<&'static str> = Some("by");

    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Task<Game>> {
        let change = compiler.input(&self.by);
        Some(move |cx: &mut Cx| tell_squad(cx.get(&change).map(SquadOrder::ChangeMorale), cx))
    }
}

fn tell_squad(order: Option<SquadOrder>, cx: &mut Cx) -> Status {
    let order = order.filter(|_| cx.host.squad().is_some());
    order
        .map(|order| cx.host.ask::<Squads>(order))
        .is_some()
        .into()
}
