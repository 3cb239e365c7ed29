use crate::compile::DEFAULT_POLL;
use crate::standard::prelude::*;

/// Runs the node only while a condition holds. If it is false on entry, or turns false, this succeeds
/// and the node is aborted. It is to a sequence what `when` is to a selector.
#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct SkipUnlessDef(PredicateDef);

impl<H: Host> DecoratorDef<H> for SkipUnlessDef {
    const SHORTHAND: Option<&'static str> = Some(WHOLE);
    const ORDER: u16 = 160;

    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Decorator<H>> {
        Some(SkipUnless(compiler.predicate(&self.0)))
    }
}

struct SkipUnless(Predicate);

impl<H: Host> Decorator<H> for SkipUnless {
    type State = ();

    fn start(&self, (): &mut (), cx: &mut Branch<'_, '_, H>) -> Status {
        match self.resume(&mut (), cx) {
            Status::Waiting => cx.start_child(0),
            skipped => skipped,
        }
    }

    fn resume(&self, (): &mut (), cx: &mut Branch<'_, '_, H>) -> Status {
        if !cx.test_and_note(&self.0) {
            return Status::Success;
        }
        cx.watch_predicate(&self.0);
        if self.0.reads_world() {
            cx.wake_after(DEFAULT_POLL);
        }
        Status::Waiting
    }
}
