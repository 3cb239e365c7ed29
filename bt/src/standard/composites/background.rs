use crate::standard::prelude::*;

/// Runs a main node with another branch beside it, and ends as the main node does. The background
/// runs once, and its result is ignored. It does not start if the main node finishes at once.
#[derive(Deserialize, JsonSchema)]
pub struct BackgroundDef {
    /// The node whose result counts.
    main: ChildDef,
    /// The branch beside it. Give it `repeat: forever` to keep it going.
    background: ChildDef,
    /// When the main node ends, wait for the background to finish instead of aborting it.
    wait: Option<InputDef<bool>>,
}

impl<H: Host> CompositeDef<H> for BackgroundDef {
    const SHORTHAND: Option<&'static str> = None;

    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Composite<H>> {
        compiler.labelled_child(&self.main, "main");
        compiler.labelled_child(&self.background, "background");
        Some(Background {
            waits: compiler.input_or(&self.wait, false),
        })
    }
}

const MAIN: usize = 0;
const BACKGROUND: usize = 1;

struct Background {
    waits: Input<bool>,
}

impl<H: Host> Composite<H> for Background {
    type State = Option<Outcome>;
    const CONCURRENT: bool = true;

    fn run(
        &self,
        main: &mut Option<Outcome>,
        signal: Signal,
        cx: &mut Branch<'_, '_, H>,
    ) -> Status {
        match signal {
            Signal::Start => {
                *main = cx.start_child(MAIN).outcome();
                if main.is_none() {
                    cx.start_child(BACKGROUND);
                }
            }
            Signal::ChildEnded(MAIN, outcome) => *main = Some(outcome),
            _ => {}
        }
        let held_up = cx.get(&self.waits) == Some(true) && cx.child_is_running(BACKGROUND);
        main.filter(|_| !held_up)
            .map_or(Status::Waiting, Status::from)
    }
}
