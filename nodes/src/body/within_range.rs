use crate::prelude::*;

/// Whether an actor or a point is within a distance of the agent. False if it is unset.
#[derive(Deserialize, JsonSchema)]
pub struct WithinRangeDef {
    /// What to measure to.
    target: InputDef<Place>,
    /// In metres.
    range: InputDef<f32>,
    /// Measure between the bodies' edges instead of their centres.
    edges: Option<InputDef<bool>>,
}

impl ConditionDef<Game> for WithinRangeDef {
    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Condition<Game>> {
        let (target, range) = (compiler.input(&self.target), compiler.input(&self.range));
        let edges = compiler.input_or(&self.edges, false);
        Some(move |cx: &Cx| {
            let me = Place::Actor(cx.host.id());
            let measure = if cx.get(&edges) == Some(true) {
                crate::functions::gap
            } else {
                crate::functions::distance
            };
            let distance = cx.get(&target).and_then(|target| measure(cx, (me, target)));
            distance
                .zip(cx.get(&range))
                .is_some_and(|(distance, range)| distance <= range)
        })
    }
}
