use super::tried::Tried;
use crate::compile::DEFAULT_POLL;
use crate::standard::prelude::*;

/// Runs the child with the highest `score`, and changes its mind when another overtakes it. If that
/// child fails, the next best is tried. A child with no score above 0 is never run, and the node
/// fails when none is left. Ties go to the earlier child.
#[derive(Deserialize, JsonSchema)]
pub struct UtilityDef {
    /// The choices, each with a `score`.
    children: Vec<ChildDef>,
    /// How far a rival must be ahead of the running child to take over. The default is 0.
    inertia: Option<InputDef<f32>>,
    /// Seconds between looks at scores that read the world. The default is 0.1. A score is also
    /// looked at whenever one of its keys changes.
    poll: Option<InputDef<Seconds>>,
}

impl<H: Host> CompositeDef<H> for UtilityDef {
    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Composite<H>> {
        compiler.children(&self.children);
        let scores = self.children.iter().enumerate().map(|(index, child)| {
            compiler.child_input(index, "score").unwrap_or_else(|| {
                compiler
                    .diagnostics()
                    .error(child.span(), "a child of `utility` needs a `score`");
                Input::constant(0.0)
            })
        });
        let (scores, inertia) = (scores.collect(), compiler.input_or(&self.inertia, 0.0));
        let reads_world = compiler.record.reads_world;
        let poll = Some(compiler.input_or(&self.poll, DEFAULT_POLL)).filter(|_| reads_world);
        Some(Utility {
            scores,
            inertia,
            poll,
        })
    }
}

struct Utility {
    scores: Vec<Input<f32>>,
    inertia: Input<f32>,
    poll: Option<Input<Seconds>>,
}

impl Utility {
    fn best<H: Host>(&self, failed: &Tried, cx: &Branch<'_, '_, H>) -> Option<usize> {
        let score = |child: usize| cx.get(&self.scores[child]).filter(|&score| score > 0.0);
        let inertia = cx.get(&self.inertia).unwrap_or(0.0);
        let mut best = cx
            .running_child()
            .and_then(|child| Some((child, score(child)? + inertia)));
        for child in (0..self.scores.len()).filter(|&child| !failed.contains(child)) {
            if let Some(score) =
                score(child).filter(|&score| best.is_none_or(|(_, lead)| score > lead))
            {
                best = Some((child, score));
            }
        }
        best.map(|(child, _)| child)
    }
}

impl<H: Host> Composite<H> for Utility {
    type State = Tried;

    fn run(&self, failed: &mut Tried, signal: Signal, cx: &mut Branch<'_, '_, H>) -> Status {
        match signal {
            Signal::Start => self
                .scores
                .iter()
                .chain([&self.inertia])
                .for_each(|input| cx.watch_input(input)),
            Signal::ChildEnded(_, Outcome::Success) => return Status::Success,
            Signal::ChildEnded(child, Outcome::Failure) => failed.insert(child),
            Signal::Woken | Signal::Preempt(_) => {}
        }
        if let Some(poll) = &self.poll {
            let interval = cx.get(poll).unwrap_or(DEFAULT_POLL);
            cx.wake_after(interval);
        }
        while let Some(child) = self.best(failed, cx) {
            if cx.child_is_running(child) {
                return Status::Waiting;
            }
            match cx.start_child(child) {
                Status::Failure => failed.insert(child),
                status => return status,
            }
        }
        Status::Failure
    }
}
