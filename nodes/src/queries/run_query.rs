use crate::prelude::*;
use crate::{NodeQuery, QueryOptions};
use foeman_bt::{Key, Type, Value};
use foeman_core::load::{Entries, Node};
use foeman_eqs::Item;
use std::sync::Arc;

/// Runs a query and waits for the answer. Succeeds if it picked something. Otherwise it unsets
/// `into` and fails, so that nobody walks to a stale point.
///
/// A context takes the key of its own name, unless `with` says otherwise. With no such key, `target`
/// is the agent's opponent and `home` its home. A parameter `range` takes that of the agent's role.
#[derive(Deserialize, JsonSchema)]
pub struct QueryDef {
    /// The query's name.
    run: Spanned<Name>,
    /// The key for the result. Its type says whether it gets the pick's point or actor, or those of all picks.
    #[schemars(with = "OutputDef<Value>")]
    into: Spanned<Name>,
    /// A key for a point that lies 1 m from the pick in the way that it faces.
    facing_into: Option<OutputDef<Vec3>>,
    /// Keys or constants for the query's contexts and parameters.
    #[serde(default)]
    with: Entries<Node>,
    /// Run the positioning query of the agent's role instead, if that has one.
    #[serde(default)]
    by_role: bool,
    /// Whether it claims its pick while a `claim` decorator is active. The default is true.
    claim: Option<InputDef<bool>>,
    /// Under a budget, it goes ahead of queries that have waited fewer ticks than this.
    priority: Option<InputDef<i64>>,
}

impl TaskDef<Game> for QueryDef {
    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Task<Game>> {
        let query = NodeQuery::compile(&self.run, &self.with, self.by_role, compiler);
        let into = Destination::compile(&self.into, compiler);
        Some(RunQuery {
            facing_into: self.facing_into.map(|key| compiler.output(&key)),
            claim: compiler.input_or(&self.claim, true),
            priority: compiler.input_or(&self.priority, 0),
            query: query?,
            into: into?,
        })
    }
}

struct RunQuery {
    query: NodeQuery,
    into: Destination,
    facing_into: Option<Output<Vec3>>,
    claim: Input<bool>,
    priority: Input<i64>,
}

impl Task<Game> for RunQuery {
    type State = ();

    fn start(&self, (): &mut (), cx: &mut Cx) -> Status {
        let options = QueryOptions {
            priority: cx.get(&self.priority).unwrap_or(0).clamp(0, 255) as u8,
            claims: cx.get(&self.claim) == Some(true),
            wants_all: self.into.is_list(),
        };
        if self.query.start(cx, options, |_| {}) {
            Status::Waiting
        } else {
            self.finish(None, &[], cx)
        }
    }

    fn resume(&self, (): &mut (), cx: &mut Cx) -> Status {
        match self.query.take_answer(cx) {
            Some(answer) => self.finish(answer.best, &answer.all, cx),
            None if cx.is_query_pending() => Status::Waiting,
            None => self.start(&mut (), cx),
        }
    }
}

impl RunQuery {
    fn finish(&self, best: Option<Item>, all: &[Item], cx: &mut Cx) -> Status {
        if let Some(key) = &self.facing_into {
            cx.write(
                key.key(),
                best.and_then(|item| Some(item.position + item.facing?))
                    .into(),
            );
        }
        self.into.write(best, all, cx).into()
    }
}

/// The key that takes a query's result.
struct Destination {
    key: Key,
    key_type: Type,
}

impl Destination {
    fn compile(written: &Spanned<Name>, compiler: &mut Compiler<'_, Game>) -> Option<Self> {
        let name = written.as_str().trim_start_matches('$');
        let (key, key_type) = compiler.resolve_key(name, written.span())?;
        if matches!(
            key_type,
            Type::Point | Type::Actor | Type::Place | Type::Points | Type::Actors | Type::Any
        ) {
            return Some(Self { key, key_type });
        }
        compiler.fail(Diagnostic::error(
            written.span(),
            format!("a query gives points or actors, and `{name}` is of type {key_type}"),
        ))
    }

    fn is_list(&self) -> bool {
        matches!(self.key_type, Type::Points | Type::Actors)
    }

    /// Says whether there was anything to write.
    fn write(&self, best: Option<Item>, all: &[Item], cx: &mut Cx) -> bool {
        let value = best.map_or(Value::Unset, |best| match self.key_type {
            Type::Points => Value::Points(Arc::new(all.iter().map(|item| item.position).collect())),
            Type::Actors => {
                Value::Actors(Arc::new(all.iter().filter_map(|item| item.actor).collect()))
            }
            Type::Actor => best.actor.into(),
            Type::Point => best.position.into(),
            _ => best.actor.map_or(best.position.into(), Value::Actor),
        });
        let found = value.is_set();
        cx.write(self.key, value);
        found
    }
}
