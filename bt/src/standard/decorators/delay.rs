use crate::standard::prelude::*;

/// Waits, then runs the node.
#[derive(Deserialize, JsonSchema)]
pub struct DelayDef {
    /// How long. An unset key is no delay.
    seconds: InputDef<Seconds>,
    /// Each delay is longer or shorter by a random time of up to this many seconds.
    deviation: Option<InputDef<Seconds>>,
}

impl<H: Host> DecoratorDef<H> for DelayDef {
    const SHORTHAND: Option<&'static str> = Some("seconds");
    const ORDER: u16 = 690;

    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Decorator<H>> {
        Some(Delay {
            length: compiler.input(&self.seconds),
            deviation: compiler.optional_input(&self.deviation),
        })
    }
}

struct Delay {
    length: Input<Seconds>,
    deviation: Option<Input<Seconds>>,
}

impl<H: Host> Decorator<H> for Delay {
    type State = ();

    fn start(&self, (): &mut (), cx: &mut Branch<'_, '_, H>) -> Status {
        let length = cx.get(&self.length).unwrap_or_default();
        let length = cx.deviate(length, self.deviation.as_ref());
        if length.is_zero() {
            return cx.start_child(0);
        }
        let over = cx.wake_after(length);
        cx.note(|_| Note::new("was holding it back").until(over));
        Status::Waiting
    }

    fn resume(&self, (): &mut (), cx: &mut Branch<'_, '_, H>) -> Status {
        if cx.timer_is_pending() || cx.child_is_running(0) {
            Status::Waiting
        } else {
            cx.start_child(0)
        }
    }
}
