use crate::standard::prelude::*;
use foeman_core::load::OneOrMany;

/// Sets keys, in order: `{state: passive}`, or `hits += 1; state = passive`, or a list of those.
#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct SetDef(AssignmentsDef);

impl<H: Host> TaskDef<H> for SetDef {
    const SHORTHAND: Option<&'static str> = Some(WHOLE);

    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Task<H>> {
        let assignments = compiler.assignments(&self.0);
        Some(move |cx: &mut Tick<'_, '_, H>| {
            cx.assign(&assignments);
            Status::Success
        })
    }
}

impl<H: Host> ServiceDef<H> for SetDef {
    const SHORTHAND: Option<&'static str> = Some(WHOLE);

    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Service<H>> {
        let assignments = compiler.assignments(&self.0);
        Some(move |cx: &mut Tick<'_, '_, H>| cx.assign(&assignments))
    }
}

/// Unsets keys, and succeeds.
#[derive(Deserialize, JsonSchema)]
pub struct ClearDef {
    /// A key, or a list of them.
    keys: OneOrMany<OutputDef<Value>>,
}

impl<H: Host> TaskDef<H> for ClearDef {
    const SHORTHAND: Option<&'static str> = Some("keys");

    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Task<H>> {
        let keys: Vec<_> = self.keys.iter().map(|key| compiler.output(key)).collect();
        Some(move |cx: &mut Tick<'_, '_, H>| {
            keys.iter().for_each(|key| cx.clear(key));
            Status::Success
        })
    }
}
