use crate::prelude::*;
use foeman_core::Gait;

/// Sets the pace of moves from now on, and succeeds. Fails if it is a key that is unset.
#[derive(Deserialize, JsonSchema)]
pub struct SetSpeedDef {
    /// The pace.
    gait: InputDef<Choice<Gait>>,
    /// Use the gait of the agent's role instead, if that has one.
    by_role: Option<InputDef<bool>>,
}

impl TaskDef<Game> for SetSpeedDef {
    const SHORTHAND: Option<&'static str> = Some("gait");

    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Task<Game>> {
        let (gait, by_role) = (
            compiler.input(&self.gait),
            compiler.input_or(&self.by_role, false),
        );
        Some(move |cx: &mut Cx| {
            let role = cx.host.role().filter(|_| cx.get(&by_role) == Some(true));
            let chosen = role
                .and_then(|role| role.gait())
                .or(cx.get(&gait).map(|Choice(gait)| gait));
            chosen.map_or(Status::Failure, |gait| {
                cx.host.set_gait(gait);
                Status::Success
            })
        })
    }
}
