use crate::blackboard::Edit;
use crate::standard::prelude::*;
use crate::{Ending, Key, Type};

/// Puts the agent into a key of type actor if that is unset, and succeeds if the key then holds it.
/// Of those who try a shared key in one tick only one gets it, and they all learn so on the next.
#[derive(Deserialize, JsonSchema)]
pub struct TakeDef {
    /// The key.
    key: OutputDef<Value>,
}

/// Takes a key as `take` does, runs the branch if that succeeds, and unsets the key when the branch
/// ends, however it does. Fails if the key is taken from it, as it is by a pause or a change of group.
#[derive(Deserialize, JsonSchema)]
pub struct HoldKeyDef {
    /// The key.
    key: OutputDef<Value>,
}

struct Take(Key);

impl Take {
    fn compile<H: Host>(key: &OutputDef<Value>, compiler: &mut Compiler<'_, H>) -> Option<Self> {
        Some(Self(compiler.output_of_type(&key.0, &Type::Actor)?.0))
    }

    fn is_held<H: Host>(&self, cx: &Tick<'_, '_, H>) -> bool {
        cx.actor().is_some_and(|me| *cx.read(self.0) == me.into())
    }

    fn ask<H: Host>(&self, cx: &mut Tick<'_, '_, H>) -> Status {
        if cx.read(self.0).is_set() && !self.is_held(cx) {
            return cx.fail(|cx| self.taken(cx));
        }
        cx.edit(self.0, Edit::Take, cx.actor().into());
        match cx.blackboard().is_written_by_group(self.0) {
            true => Status::Running,
            false => self.result(cx),
        }
    }

    fn result<H: Host>(&self, cx: &mut Tick<'_, '_, H>) -> Status {
        match self.is_held(cx) {
            true => Status::Success,
            false => cx.fail(|cx| self.taken(cx)),
        }
    }

    fn taken<H: Host>(&self, cx: &Tick<'_, '_, H>) -> Note {
        Note::new("did not have the key").with_keys(&[self.0], cx.blackboard())
    }
}

impl<H: Host> TaskDef<H> for TakeDef {
    const SHORTHAND: Option<&'static str> = Some("key");

    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Task<H>> {
        Take::compile(&self.key, compiler)
    }
}

impl<H: Host> Task<H> for Take {
    type State = ();

    fn start(&self, (): &mut (), cx: &mut Tick<'_, '_, H>) -> Status {
        self.ask(cx)
    }

    fn resume(&self, (): &mut (), cx: &mut Tick<'_, '_, H>) -> Status {
        self.result(cx)
    }
}

impl<H: Host> DecoratorDef<H> for HoldKeyDef {
    const SHORTHAND: Option<&'static str> = Some("key");
    const ORDER: u16 = 505;

    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Decorator<H>> {
        Take::compile(&self.key, compiler).inspect(|take| compiler.mark_as_lock(take.0))
    }
}

impl<H: Host> Decorator<H> for Take {
    type State = ();

    fn admits(&self, cx: &Tick<'_, '_, H>) -> bool {
        !cx.read(self.0).is_set() || self.is_held(cx)
    }

    fn refusal(&self, cx: &Tick<'_, '_, H>) -> Option<Note> {
        Some(self.taken(cx))
    }

    fn start(&self, (): &mut (), cx: &mut Branch<'_, '_, H>) -> Status {
        cx.watch(self.0);
        match self.ask(cx) {
            Status::Success => cx.start_child(0),
            other => other,
        }
    }

    fn resume(&self, (): &mut (), cx: &mut Branch<'_, '_, H>) -> Status {
        match (cx.child_is_running(0), self.is_held(cx)) {
            (true, true) => Status::Waiting,
            (false, true) => cx.start_child(0),
            (_, false) => cx.refuse(self),
        }
    }

    fn end(&self, (): &mut (), _: Ending, cx: &mut Tick<'_, '_, H>) {
        cx.edit(self.0, Edit::GiveBack, cx.actor().into());
    }
}
