use crate::prelude::*;
use crate::{NodeQuery, QueryAnswer, QueryOptions};
use foeman_core::load::{Entries, Node};

/// Asks whether one point still passes a query's filters, at a small part of the query's cost.
/// Succeeds if it does, and fails if it does not or is unset.
#[derive(Deserialize, JsonSchema)]
pub struct CheckPointDef {
    /// The query's name.
    run: Spanned<Name>,
    /// The point.
    point: InputDef<Vec3>,
    /// Keys or constants for the query's contexts and parameters, as for the `query` task.
    #[serde(default)]
    with: Entries<Node>,
}

impl TaskDef<Game> for CheckPointDef {
    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Task<Game>> {
        let point = compiler.input(&self.point);
        let query = NodeQuery::compile(&self.run, &self.with, false, compiler)?;
        Some(move |cx: &mut Cx| {
            if let Some(QueryAnswer { best, .. }) = query.take_answer(cx) {
                return Status::from(best.is_some());
            }
            let item = cx.get(&point).map(|point| query.as_item(point, cx));
            let is_asked = cx.is_query_pending()
                || item.is_some_and(|item| {
                    query.start(cx, QueryOptions::default(), |request| request.recheck(item))
                });
            match item {
                _ if is_asked => Status::Waiting,
                Some(_) => Status::Failure,
                None => {
                    cx.fail(|cx| Note::new("had no point").with_keys(point.keys(), cx.blackboard()))
                }
            }
        })
    }
}
