use crate::standard::prelude::*;

/// Runs the node to its end once in the agent's life, and from then on repeats that result without
/// running it. A run that is aborted does not count.
#[derive(Deserialize, JsonSchema)]
pub struct OnceDef {}

impl<H: Host> DecoratorDef<H> for OnceDef {
    const ORDER: u16 = 420;

    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Decorator<H>> {
        Some(Once(compiler.memory()))
    }
}

struct Once(Memory<Option<Outcome>>);

impl<H: Host> Decorator<H> for Once {
    type State = ();

    fn start(&self, (): &mut (), cx: &mut Branch<'_, '_, H>) -> Status {
        let Some(outcome) = cx.recall(&self.0) else {
            return cx.start_child(0);
        };
        cx.note(|_| spent(outcome));
        outcome.into()
    }

    fn end(&self, (): &mut (), ending: Ending, cx: &mut Tick<'_, '_, H>) {
        cx.remember(&self.0, ending.outcome());
    }

    fn admits(&self, cx: &Tick<'_, '_, H>) -> bool {
        cx.recall(&self.0) != Some(Outcome::Failure)
    }

    fn refusal(&self, cx: &Tick<'_, '_, H>) -> Option<Note> {
        cx.recall(&self.0).map(spent)
    }
}

fn spent(outcome: Outcome) -> Note {
    Note::new(match outcome {
        Outcome::Success => "has had its one run, and repeats that success",
        Outcome::Failure => "has had its one run, and repeats that failure",
    })
}
