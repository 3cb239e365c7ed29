use crate::standard::prelude::*;

/// Succeeds without running the node if a condition holds on entry.
#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct SucceedIfDef(PredicateDef);

impl<H: Host> DecoratorDef<H> for SucceedIfDef {
    const SHORTHAND: Option<&'static str> = Some(WHOLE);
    const ORDER: u16 = 150;

    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Decorator<H>> {
        Some(SucceedIf(compiler.predicate(&self.0)))
    }
}

struct SucceedIf(Predicate);

impl<H: Host> Decorator<H> for SucceedIf {
    type State = ();

    fn start(&self, (): &mut (), cx: &mut Branch<'_, '_, H>) -> Status {
        if cx.test_and_note(&self.0) {
            Status::Success
        } else {
            cx.start_child(0)
        }
    }
}
