use crate::standard::prelude::*;

/// Runs its children side by side, and ends as the first to finish does. The rest are aborted.
#[derive(Deserialize, JsonSchema)]
pub struct RaceDef {
    /// The branches. Of two that finish in one tick, the earlier wins.
    children: Vec<ChildDef>,
}

impl<H: Host> CompositeDef<H> for RaceDef {
    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Composite<H>> {
        compiler.children(&self.children);
        Some(Race)
    }
}

struct Race;

impl<H: Host> Composite<H> for Race {
    type State = ();
    const CONCURRENT: bool = true;

    fn run(&self, (): &mut (), signal: Signal, cx: &mut Branch<'_, '_, H>) -> Status {
        let winner = match signal {
            Signal::Start => {
                (0..cx.child_count()).find_map(|child| cx.start_child(child).outcome())
            }
            Signal::ChildEnded(_, outcome) => Some(outcome),
            Signal::Woken | Signal::Preempt(_) => None,
        };
        winner.map_or(Status::Waiting, Status::from)
    }
}
