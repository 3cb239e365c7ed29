use crate::prelude::*;

/// Turns the body, whatever its focus. Succeeds when it faces the target. Fails if that is unset
/// or gone, or after 10 s.
#[derive(Deserialize, JsonSchema)]
pub struct TurnToDef {
    /// What to turn to.
    target: InputDef<Place>,
    /// How many degrees off is near enough. The default is 10.
    tolerance: Option<InputDef<f32>>,
}

impl TaskDef<Game> for TurnToDef {
    const SHORTHAND: Option<&'static str> = Some("target");

    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Task<Game>> {
        let (target, tolerance) = (
            compiler.input(&self.target),
            compiler.input_or(&self.tolerance, 10.0),
        );
        Some(move |cx: &mut Cx| {
            match (cx.command_status(), cx.get(&target).zip(cx.get(&tolerance))) {
                (Some(status), _) => status,
                (None, Some((target, tolerance))) => cx.start_turn(target, tolerance),
                (None, None) => cx.fail(|_| Note::new("had nothing to turn to")),
            }
        })
    }
}
