use crate::prelude::*;

/// Keeps the body facing an actor or a point from now on, and succeeds. Fails if that is unset.
#[derive(Deserialize, JsonSchema)]
pub struct FocusDef {
    /// What to face.
    target: InputDef<Place>,
}

impl TaskDef<Game> for FocusDef {
    const SHORTHAND: Option<&'static str> = Some("target");

    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Task<Game>> {
        let target = compiler.input(&self.target);
        Some(move |cx: &mut Cx| {
            let focus = cx.get(&target);
            if focus.is_some() {
                cx.host.set_focus(focus);
            }
            Status::from(focus.is_some())
        })
    }
}

/// Lets the body face its way of travel again, and succeeds.
#[derive(Deserialize, JsonSchema)]
pub struct ClearFocusDef {}

impl TaskDef<Game> for ClearFocusDef {
    fn compile(self, _: &mut Compiler<'_, Game>) -> Option<impl Task<Game>> {
        Some(|cx: &mut Cx| {
            cx.host.set_focus(None);
            Status::Success
        })
    }
}
