use crate::prelude::*;
use crate::{NodeQuery, QueryAnswer, QueryOptions};
use foeman_core::load::{Entries, Node};

/// Runs a query again and again while its branch runs. The point in `into` stays for as long as it
/// passes the query's filters, unless another is better by `margin`. If nothing passes, the key is unset.
#[derive(Deserialize, JsonSchema)]
pub struct RequeryDef {
    /// The query's name.
    run: Spanned<Name>,
    /// The key that holds the point.
    into: OutputDef<Vec3>,
    /// How much more a new point must score, on the scale of 0 to 1. The default is 0.1.
    margin: Option<InputDef<f32>>,
    /// Keys or constants for the query's contexts and parameters, as for the `query` task.
    #[serde(default)]
    with: Entries<Node>,
    /// Run the positioning query of the agent's role instead, if that has one.
    #[serde(default)]
    by_role: bool,
}

impl ServiceDef<Game> for RequeryDef {
    const INTERVAL: Option<f32> = Some(1.0);

    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Service<Game>> {
        let (into, margin) = (
            compiler.output(&self.into),
            compiler.input_or(&self.margin, 0.1),
        );
        let query = NodeQuery::compile(&self.run, &self.with, self.by_role, compiler)?;
        Some(move |cx: &mut Cx| {
            if let Some(QueryAnswer { best, .. }) = query.take_answer(cx) {
                return cx.write(into.key(), best.map(|item| item.position).into());
            }
            if cx.is_query_pending() {
                return;
            }
            let incumbent = cx
                .read(into.key())
                .to()
                .map(|point| query.as_item(point, cx));
            let margin = cx.get(&margin).unwrap_or(0.0);
            let options = QueryOptions {
                claims: true,
                ..QueryOptions::default()
            };
            query.start(cx, options, |request| {
                incumbent
                    .into_iter()
                    .for_each(|item| request.defend(item, margin))
            });
        })
    }
}
