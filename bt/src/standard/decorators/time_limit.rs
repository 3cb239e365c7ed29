use crate::standard::prelude::*;

/// Aborts the node, and fails, if it has not finished before the time is up.
#[derive(Deserialize, JsonSchema)]
pub struct TimeLimitDef {
    /// How long. An unset key is no limit.
    seconds: InputDef<Seconds>,
}

impl<H: Host> DecoratorDef<H> for TimeLimitDef {
    const SHORTHAND: Option<&'static str> = Some("seconds");
    const ORDER: u16 = 700;

    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Decorator<H>> {
        Some(TimeLimit(compiler.input(&self.seconds)))
    }
}

struct TimeLimit(Input<Seconds>);

impl<H: Host> Decorator<H> for TimeLimit {
    type State = ();

    fn start(&self, (): &mut (), cx: &mut Branch<'_, '_, H>) -> Status {
        if let Some(limit) = cx.get(&self.0) {
            cx.wake_after(limit);
        }
        cx.start_child(0)
    }

    fn resume(&self, (): &mut (), cx: &mut Branch<'_, '_, H>) -> Status {
        if cx.timer_is_pending() {
            Status::Waiting
        } else {
            cx.fail(|_| Note::new("ran out of time"))
        }
    }
}
