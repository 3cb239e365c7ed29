use super::tried::Tried;
use crate::standard::prelude::*;
use std::cell::RefCell;

/// A selector that tries its children in a random order. A `weight` on a child (default 1) makes it
/// likelier to come first, and a child with no weight above 0 is left out.
#[derive(Deserialize, JsonSchema)]
pub struct SelectorDef {
    /// The choices.
    children: Vec<ChildDef>,
}

/// A sequence that runs its children in a random order. A `weight` on a child (default 1) makes it
/// likelier to come first, and a child with no weight above 0 is left out.
#[derive(Deserialize, JsonSchema)]
pub struct SequenceDef {
    /// The steps.
    children: Vec<ChildDef>,
}

impl<H: Host> CompositeDef<H> for SelectorDef {
    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Composite<H>> {
        Some(Random::new(&self.children, Status::Failure, compiler))
    }
}

impl<H: Host> CompositeDef<H> for SequenceDef {
    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Composite<H>> {
        Some(Random::new(&self.children, Status::Success, compiler))
    }
}

struct Random {
    weights: Vec<Input<f32>>,
    goes_on: Status,
}

impl Random {
    fn new<H: Host>(
        children: &[ChildDef],
        goes_on: Status,
        compiler: &mut Compiler<'_, H>,
    ) -> Self {
        compiler.children(children);
        let weight = |child| {
            compiler
                .child_input(child, "weight")
                .unwrap_or(Input::constant(1.0))
        };
        Self {
            weights: (0..children.len()).map(weight).collect(),
            goes_on,
        }
    }

    fn draw<H: Host>(&self, tried: &Tried, cx: &mut Branch<'_, '_, H>) -> Option<usize> {
        let mut rng = cx.rng().clone();
        let (weights, seen) = (self.weights.iter().enumerate(), RefCell::new(Vec::new()));
        let drawn = rng.weighted(weights.map(|(child, weight)| {
            let weight = cx.get(weight);
            if cx.is_traced() {
                seen.borrow_mut().push(weight);
            }
            weight.filter(|_| !tried.contains(child)).unwrap_or(0.0)
        }));
        *cx.rng() = rng;
        cx.pass_over(|child, cx| {
            let weight = *seen.borrow().get(child)?;
            let note = match drawn.filter(|_| weight > Some(0.0)) {
                _ if tried.contains(child) || drawn == Some(child) => return None,
                Some(drawn) => Note::new(format!("drew `{}` first", cx.child_title(drawn))),
                None => Note::new("gave it no weight above 0"),
            };
            Some(note.with("weight", weight))
        });
        drawn
    }
}

impl<H: Host> Composite<H> for Random {
    type State = Tried;

    fn run(&self, tried: &mut Tried, signal: Signal, cx: &mut Branch<'_, '_, H>) -> Status {
        let mut status = match signal {
            Signal::Start => self.goes_on,
            Signal::ChildEnded(_, outcome) => outcome.into(),
            Signal::Woken | Signal::Preempt(_) => Status::Waiting,
        };
        while status == self.goes_on
            && let Some(child) = self.draw(tried, cx)
        {
            tried.insert(child);
            status = cx.start_child(child);
        }
        status
    }
}
