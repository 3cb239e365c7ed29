use crate::standard::prelude::*;

/// A sequence that runs its earlier children again on every tick. If one fails, the sequence does.
/// If one starts running, the later one is aborted. `when` does the same for a condition at no cost
/// per tick.
#[derive(Deserialize, JsonSchema)]
pub struct SequenceDef {
    /// The steps.
    children: Vec<ChildDef>,
}

/// A selector that tries its earlier children again on every tick. If one succeeds, the selector
/// does. If one starts running, the later one is aborted.
#[derive(Deserialize, JsonSchema)]
pub struct SelectorDef {
    /// The choices, highest priority first.
    children: Vec<ChildDef>,
}

impl<H: Host> CompositeDef<H> for SequenceDef {
    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Composite<H>> {
        compiler.children(&self.children);
        Some(Reactive::<false>)
    }
}

impl<H: Host> CompositeDef<H> for SelectorDef {
    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Composite<H>> {
        compiler.children(&self.children);
        Some(Reactive::<true>)
    }
}

struct Reactive<const SELECTS: bool>;

impl<H: Host, const SELECTS: bool> Composite<H> for Reactive<SELECTS> {
    type State = ();
    const CONCURRENT: bool = true;
    const PRIORITISED: bool = SELECTS;

    fn run(&self, (): &mut (), signal: Signal, cx: &mut Branch<'_, '_, H>) -> Status {
        let goes_on = Status::from(!SELECTS);
        let first = match signal {
            Signal::ChildEnded(child, outcome) if goes_on == outcome.into() => child + 1,
            Signal::ChildEnded(_, outcome) => return outcome.into(),
            Signal::Preempt(child) => child,
            Signal::Start | Signal::Woken => 0,
        };
        for child in first..cx.child_count() {
            if !cx.child_is_running(child) {
                match cx.start_child(child) {
                    status if status == goes_on => continue,
                    Status::Waiting => {
                        (child + 1..cx.child_count()).for_each(|later| cx.abort_child(later))
                    }
                    status => return status,
                }
            }
            return if child == 0 {
                Status::Waiting
            } else {
                Status::Running
            };
        }
        goes_on
    }
}
