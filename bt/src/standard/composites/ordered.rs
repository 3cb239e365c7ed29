use crate::standard::prelude::*;

/// Runs its children in order. Fails as soon as one fails, and succeeds when all have succeeded.
#[derive(Deserialize, JsonSchema)]
pub struct SequenceDef {
    /// The steps.
    children: Vec<ChildDef>,
}

/// Tries its children in order. Succeeds as soon as one succeeds, and fails when all have failed.
/// A child's `when` can interrupt a later child.
#[derive(Deserialize, JsonSchema)]
pub struct SelectorDef {
    /// The choices, highest priority first.
    children: Vec<ChildDef>,
}

impl<H: Host> CompositeDef<H> for SequenceDef {
    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Composite<H>> {
        compiler.children(&self.children);
        Some(SEQUENCE)
    }
}

impl<H: Host> CompositeDef<H> for SelectorDef {
    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Composite<H>> {
        compiler.children(&self.children);
        Some(Ordered::<true>)
    }
}

pub(crate) struct Ordered<const SELECTS: bool>;

pub(crate) const SEQUENCE: Ordered<false> = Ordered;

/// Recognises these two among all composites, for the executor's shortcut.
pub(crate) fn goes_on_after(composite: &dyn std::any::Any) -> Option<Outcome> {
    let sequence = composite.is::<Ordered<false>>().then_some(Outcome::Success);
    sequence.or(composite.is::<Ordered<true>>().then_some(Outcome::Failure))
}

impl<H: Host, const SELECTS: bool> Composite<H> for Ordered<SELECTS> {
    type State = ();
    const PRIORITISED: bool = SELECTS;

    #[inline(always)]
    fn run(&self, (): &mut (), signal: Signal, cx: &mut Branch<'_, '_, H>) -> Status {
        let goes_on = Status::from(!SELECTS);
        let first = match signal {
            Signal::Start => 0,
            Signal::Preempt(child) => child,
            Signal::ChildEnded(child, outcome) if goes_on == outcome.into() => child + 1,
            Signal::ChildEnded(_, outcome) => return outcome.into(),
            Signal::Woken => return Status::Waiting,
        };
        for child in first..cx.child_count() {
            let status = cx.start_child(child);
            if status != goes_on {
                return status;
            }
        }
        goes_on
    }
}
