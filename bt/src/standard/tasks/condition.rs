use crate::standard::prelude::*;

/// Succeeds if a condition holds, and otherwise fails.
#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct CheckDef(PredicateDef);

impl<H: Host> TaskDef<H> for CheckDef {
    const SHORTHAND: Option<&'static str> = Some(WHOLE);

    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Task<H>> {
        let predicate = compiler.predicate(&self.0);
        Some(move |cx: &mut Tick<'_, '_, H>| Status::from(cx.test_and_note(&predicate)))
    }
}
