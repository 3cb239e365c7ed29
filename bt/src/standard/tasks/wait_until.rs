use crate::compile::DEFAULT_POLL;
use crate::standard::prelude::*;

/// Succeeds as soon as a condition holds.
#[derive(Deserialize, JsonSchema)]
pub struct WaitUntilDef {
    /// What to wait for.
    condition: PredicateDef,
    /// Seconds between checks of a condition that reads the world. The default is 0.1.
    poll: Option<InputDef<Seconds>>,
}

impl<H: Host> TaskDef<H> for WaitUntilDef {
    const SHORTHAND: Option<&'static str> = Some("condition");

    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Task<H>> {
        let condition = compiler.predicate(&self.condition);
        let poll = compiler.input_or(&self.poll, DEFAULT_POLL);
        Some(move |cx: &mut Tick<'_, '_, H>| {
            if cx.test(&condition) {
                return Status::Success;
            }
            cx.watch_predicate(&condition);
            if condition.reads_world() {
                cx.wake_after(cx.get(&poll).unwrap_or(DEFAULT_POLL));
            }
            Status::Waiting
        })
    }
}
