use crate::standard::prelude::*;

/// Runs `test`, then `then` if that succeeded or `else` if it failed, and ends as that branch does.
/// If the test fails and there is no `else`, it fails.
#[derive(Deserialize, JsonSchema)]
pub struct IfElseDef {
    /// The node that decides.
    test: ChildDef,
    /// The node to run if it succeeds.
    then: ChildDef,
    /// The node to run if it fails.
    #[serde(rename = "else")]
    otherwise: Option<ChildDef>,
    /// Run the test again on every tick, and abort the branch when its result changes.
    reactive: Option<InputDef<bool>>,
}

impl<H: Host> CompositeDef<H> for IfElseDef {
    const SHORTHAND: Option<&'static str> = None;

    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Composite<H>> {
        compiler.labelled_child(&self.test, "test");
        compiler.labelled_child(&self.then, "then");
        if let Some(otherwise) = &self.otherwise {
            compiler.labelled_child(otherwise, "else");
        }
        Some(IfElse {
            reactive: compiler.input_or(&self.reactive, false),
        })
    }
}

const TEST: usize = 0;
const THEN: usize = 1;
const ELSE: usize = 2;

struct IfElse {
    reactive: Input<bool>,
}

impl<H: Host> Composite<H> for IfElse {
    type State = ();
    const CONCURRENT: bool = true;

    fn run(&self, (): &mut (), signal: Signal, cx: &mut Branch<'_, '_, H>) -> Status {
        let verdict = match signal {
            Signal::ChildEnded(TEST, outcome) => outcome.into(),
            Signal::ChildEnded(_, outcome) => return outcome.into(),
            _ if cx.child_is_running(TEST) => Status::Waiting,
            _ => cx.start_child(TEST),
        };
        let (chosen, other) = match verdict {
            Status::Success => (THEN, ELSE),
            Status::Failure => (ELSE, THEN),
            _ => return Status::Waiting,
        };
        cx.abort_child(other);
        let status = if cx.child_is_running(chosen) {
            Status::Waiting
        } else {
            cx.start_child(chosen)
        };
        cx.pass_over(|child, _| {
            (child == ELSE && chosen == THEN)
                .then(|| Note::new("chose `then`, since its test succeeded"))
        });
        if cx.get(&self.reactive) == Some(true) && status == Status::Waiting {
            Status::Running
        } else {
            status
        }
    }
}
