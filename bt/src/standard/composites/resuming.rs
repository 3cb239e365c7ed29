use crate::standard::prelude::*;

/// A sequence that remembers its step. After a failure or an abort it starts at the child that did
/// not succeed, and only after its last child has succeeded does it start at the first again.
#[derive(Deserialize, JsonSchema)]
pub struct ResumingDef {
    /// The steps.
    children: Vec<ChildDef>,
}

impl<H: Host> CompositeDef<H> for ResumingDef {
    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Composite<H>> {
        compiler.children(&self.children);
        compiler.depends_on(self.children.len() as u64);
        Some(Resuming {
            step: compiler.memory(),
        })
    }
}

struct Resuming {
    step: Memory<usize>,
}

impl<H: Host> Composite<H> for Resuming {
    type State = ();

    fn run(&self, (): &mut (), signal: Signal, cx: &mut Branch<'_, '_, H>) -> Status {
        let first = match signal {
            Signal::Start => cx.recall(&self.step),
            Signal::ChildEnded(child, Outcome::Success) => child + 1,
            Signal::ChildEnded(..) => return Status::Failure,
            Signal::Woken | Signal::Preempt(_) => return Status::Waiting,
        };
        if signal == Signal::Start {
            cx.pass_over(|child, cx| {
                let step =
                    (child < first && first < cx.child_count()).then(|| cx.child_title(first))?;
                Some(Note::new(format!(
                    "went on from `{step}`, where it had left off"
                )))
            });
        }
        for child in first..cx.child_count() {
            cx.remember(&self.step, child);
            match cx.start_child(child) {
                Status::Success => {}
                status => return status,
            }
        }
        cx.remember(&self.step, 0);
        Status::Success
    }
}
