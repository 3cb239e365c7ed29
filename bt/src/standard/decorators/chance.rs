use crate::standard::prelude::*;

/// Runs the node with some probability, drawn on each entry, and otherwise fails.
#[derive(Deserialize, JsonSchema)]
pub struct ChanceDef {
    /// From 0 to 1.
    probability: InputDef<f32>,
}

impl<H: Host> DecoratorDef<H> for ChanceDef {
    const SHORTHAND: Option<&'static str> = Some("probability");
    const ORDER: u16 = 380;

    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Decorator<H>> {
        let probability = compiler.input(&self.probability);
        if probability
            .as_constant()
            .is_some_and(|share| !(0.0..=1.0).contains(share))
        {
            compiler
                .diagnostics()
                .error(self.probability.span(), "expected a number from 0 to 1");
        }
        Some(Chance(probability))
    }
}

struct Chance(Input<f32>);

impl<H: Host> Decorator<H> for Chance {
    type State = ();

    fn start(&self, (): &mut (), cx: &mut Branch<'_, '_, H>) -> Status {
        let probability = cx.get(&self.0).unwrap_or(0.0);
        if cx.rng().chance(probability) {
            cx.start_child(0)
        } else {
            cx.fail(|_| Note::new("lost its draw").with("probability", probability))
        }
    }
}
