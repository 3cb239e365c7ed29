use crate::standard::prelude::*;

/// Succeeds after a time. Fails if the time is a key that is unset or negative.
#[derive(Deserialize, JsonSchema)]
pub struct WaitDef {
    /// How long.
    seconds: InputDef<Seconds>,
    /// Each wait is longer or shorter by a random time of up to this many seconds.
    deviation: Option<InputDef<Seconds>>,
}

impl<H: Host> TaskDef<H> for WaitDef {
    const SHORTHAND: Option<&'static str> = Some("seconds");

    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Task<H>> {
        Some(Wait {
            length: compiler.input(&self.seconds),
            deviation: compiler.optional_input(&self.deviation),
        })
    }
}

struct Wait {
    length: Input<Seconds>,
    deviation: Option<Input<Seconds>>,
}

impl<H: Host> Task<H> for Wait {
    type State = ();

    fn start(&self, (): &mut (), cx: &mut Tick<'_, '_, H>) -> Status {
        let Some(length) = cx.get(&self.length) else {
            return Status::Failure;
        };
        let length = cx.deviate(length, self.deviation.as_ref());
        if length.is_zero() {
            return Status::Success;
        }
        cx.wake_after(length);
        Status::Waiting
    }

    fn resume(&self, (): &mut (), cx: &mut Tick<'_, '_, H>) -> Status {
        if cx.timer_is_pending() {
            Status::Waiting
        } else {
            Status::Success
        }
    }
}
