use crate::standard::prelude::*;

/// Lets the node start only so many times in the agent's life, and fails from then on.
#[derive(Deserialize, JsonSchema)]
pub struct MaxRunsDef {
    /// How many times.
    times: InputDef<u32>,
}

impl<H: Host> DecoratorDef<H> for MaxRunsDef {
    const SHORTHAND: Option<&'static str> = Some("times");
    const ORDER: u16 = 410;

    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Decorator<H>> {
        Some(MaxRuns {
            limit: compiler.input(&self.times),
            runs: compiler.memory(),
        })
    }
}

struct MaxRuns {
    limit: Input<u32>,
    runs: Memory<u32>,
}

impl<H: Host> Decorator<H> for MaxRuns {
    type State = ();

    fn start(&self, (): &mut (), cx: &mut Branch<'_, '_, H>) -> Status {
        if !self.admits(cx) {
            return cx.refuse(self);
        }
        let runs = cx.recall(&self.runs) + 1;
        cx.remember(&self.runs, runs);
        cx.start_child(0)
    }

    fn admits(&self, cx: &Tick<'_, '_, H>) -> bool {
        cx.get(&self.limit)
            .is_some_and(|limit| cx.recall(&self.runs) < limit)
    }

    fn refusal(&self, cx: &Tick<'_, '_, H>) -> Option<Note> {
        let note = Note::new("has no run left").with("runs", cx.recall(&self.runs));
        Some(note.with_keys(self.limit.keys(), cx.blackboard()))
    }
}
