use crate::prelude::*;

/// Forgets one source or all of them, with their threat and any taunt, and succeeds. An agent that
/// fights only what it is aware of loses its target with that. Whoever is in view is seen anew.
#[derive(Deserialize, JsonSchema)]
pub struct ForgetDef {
    /// Whom to forget. The default is everyone.
    source: Option<InputDef<ActorId>>,
}

impl TaskDef<Game> for ForgetDef {
    const SHORTHAND: Option<&'static str> = Some("source");

    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Task<Game>> {
        let source = compiler.optional_input(&self.source);
        Some(move |cx: &mut Cx| {
            match source.as_ref().map(|source| cx.get(source)) {
                Some(None) => {}
                whom => cx.host.forget(whom.flatten()),
            }
            Status::Success
        })
    }
}
