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
    /// Keeps the scores in `seen`, if that has room for them.
    fn best<H: Host>(
        &self,
        failed: &Tried,
        seen: &mut [Option<f32>],
        cx: &Branch<'_, '_, H>,
    ) -> Option<usize> {
        let mut score = |child: usize| {
            let score = cx.get(&self.scores[child]);
            if let Some(kept) = seen.get_mut(child) {
                *kept = score;
            }
            score.filter(|&score| score > 0.0)
        };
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

/// Why a child that has not failed is not the chosen one.
fn outscored<H: Host>(
    child: usize,
    chosen: Option<usize>,
    scores: &[Option<f32>],
    cx: &Branch<'_, '_, H>,
) -> Note {
    let Some(chosen) = chosen.filter(|_| scores[child] > Some(0.0)) else {
        return Note::new("gave it no score above 0").with("score", scores[child]);
    };
    let rival = cx.child_title(chosen);
    let text = match scores[child] > scores[chosen] {
        true => format!("stayed with `{rival}` by its inertia"),
        false => format!("chose `{rival}`"),
    };
    let note = Note::new(text).with("this score", scores[child]);
    note.with("that score", scores[chosen])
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
        let mut scores = vec![None; if cx.is_traced() { self.scores.len() } else { 0 }];
        let (chosen, status) = loop {
            let Some(child) = self.best(failed, &mut scores, cx) else {
                break (
                    None,
                    cx.fail(|_| Note::new("had no child with a score above 0")),
                );
            };
            if cx.child_is_running(child) {
                break (Some(child), Status::Waiting);
            }
            match cx.start_child(child) {
                Status::Failure => failed.insert(child),
                status => break (Some(child), status),
            }
        };
        cx.pass_over(|child, cx| {
            let is_left_out = chosen != Some(child) && !failed.contains(child);
            is_left_out.then(|| outscored(child, chosen, &scores, cx))
        });
        status
    }
}
