use crate::standard::prelude::*;
use foeman_core::{ActorId, Name};

/// Hands an event to the host, and succeeds. Fails if its name or its addressee is an unset key.
#[derive(Deserialize, JsonSchema)]
pub struct SendDef {
    /// The event's name.
    event: InputDef<Name>,
    /// What it carries. A bare word is a key, and quoted text is a name.
    value: Option<InputDef<Value>>,
    /// The one actor that it is for.
    to: Option<InputDef<ActorId>>,
}

impl<H: Host> TaskDef<H> for SendDef {
    const SHORTHAND: Option<&'static str> = Some("event");

    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Task<H>> {
        let (name, value) = (
            compiler.input(&self.event),
            compiler.optional_input(&self.value),
        );
        let to = compiler.optional_input(&self.to);
        Some(move |cx: &mut Tick<'_, '_, H>| {
            let to = to.as_ref().map(|to| cx.get(to));
            let Some(name) = cx.get(&name).filter(|_| to != Some(None)) else {
                return Status::Failure;
            };
            let value = value
                .as_ref()
                .and_then(|value| cx.get(value))
                .unwrap_or_default();
            H::send_event(
                cx.host,
                &Message {
                    name,
                    value,
                    to: to.flatten(),
                },
            );
            Status::Success
        })
    }
}

/// Succeeds when an event is delivered to the agent. One that came earlier does not count.
#[derive(Deserialize, JsonSchema)]
pub struct AwaitDef {
    /// The event's name.
    event: InputDef<Name>,
    /// The key that receives what the event carries. A value that does not fit unsets it.
    into: Option<OutputDef<Value>>,
}

impl<H: Host> TaskDef<H> for AwaitDef {
    const SHORTHAND: Option<&'static str> = Some("event");

    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Task<H>> {
        let name = compiler.input(&self.event);
        let into = self.into.map(|into| compiler.output(&into));
        Some(move |cx: &mut Tick<'_, '_, H>| {
            cx.listen();
            let heard = cx
                .event()
                .filter(|event| cx.get(&name).is_some_and(|name| name == event.name));
            let Some(value) = heard.map(|event| event.value.clone()) else {
                return Status::Waiting;
            };
            if let Some(into) = &into {
                cx.set(into, value);
            }
            Status::Success
        })
    }
}
