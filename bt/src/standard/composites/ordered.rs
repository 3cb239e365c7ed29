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

impl<H: Host, const SELECTS: bool> Composite<H> for Ordered<SELECTS> {
    type State = ();
    const PRIORITISED: bool = SELECTS;

    #[inline]
    fn run(&self, (): &mut (), signal: Signal, cx: &mut Branch<'_, '_, H>) -> Status {
        let goes_on = Status::from(!SELECTS);
        let first = match signal {
            Signal::Start => 0,
            Signal::Preempt(child) => child,
            Signal::ChildEnded(child, outcome) if goes_on == outcome.into() => child + 1,
            Signal::ChildEnded(_, outcome) => return outcome.into(),
            Signal::Woken => return Status::Waiting,
        };
        let mut statuses = (first..cx.child_count()).map(|child| cx.start_child(child));
        statuses
            .find(|&status| status != goes_on)
            .unwrap_or(goes_on)
    }
}
