//! Tying a query's contexts and parameters to a tree's keys.

use crate::prelude::*;
use foeman_bt::{Type, Value};
use foeman_core::load::{Entries, Node, Span};
use foeman_eqs::{
    ContextId, ContextSlot, Member, Origin, ParameterId, ParameterSlot, Query, Request,
};
use std::sync::Arc;

/// What fills a context.
enum ContextSource {
    Value(Input<Value>),
    Perceived,
    Threat,
    Opponent,
    Home,
}

/// A query with everything that it reads tied to one node's scope.
pub(super) struct BoundQuery {
    pub query: Arc<Query>,
    contexts: Vec<(ContextId, ContextSource)>,
    parameters: Vec<(ParameterId, Input<f32>)>,
    /// A parameter `range` that the node leaves open takes the role's.
    role_range: Option<ParameterId>,
}

fn holds_places(key_type: &Type) -> bool {
    matches!(
        key_type,
        Type::Point | Type::Actor | Type::Place | Type::Points | Type::Actors | Type::Any
    )
}

impl BoundQuery {
    /// Reports what the query reads and the scope lacks at `span`, the place that names the query.
    pub(super) fn bind(
        query: &Arc<Query>,
        with: &Entries<Node>,
        span: &Span,
        compiler: &mut Compiler<'_, Game>,
    ) -> Result<Self, Vec<Diagnostic>> {
        let mut bound = Self {
            query: query.clone(),
            contexts: Vec::new(),
            parameters: Vec::new(),
            role_range: None,
        };
        let mut faults = Vec::new();
        let unbound = |what: &str, name: &Spanned<Name>, wanted: &str| {
            let message = format!(
                "the query `{}` needs the {what} `{name}`, which nothing here gives it",
                query.name()
            );
            Diagnostic::error(span, message).with_help(format!(
                "declare a key `{name}` that holds {wanted}, or add `with: {{ {name}: … }}`"
            ))
        };
        for slot in query.contexts() {
            match (ContextSource::find(slot, with, compiler), slot.origin()) {
                (Some(source), _) => bound.contexts.push((slot.id(), source)),
                (None, Origin::Caller) if !slot.may_be_unset() => {
                    faults.push(unbound("context", slot.name(), "points or actors"))
                }
                (None, _) => {}
            }
        }
        for slot in query.parameters() {
            match find_number(slot, with, compiler) {
                Some(input) => bound.parameters.push((slot.id(), input)),
                None if slot.name().as_str() == "range" => bound.role_range = Some(slot.id()),
                None if slot.default().is_none() => {
                    faults.push(unbound("parameter", slot.name(), "a number"))
                }
                None => {}
            }
        }
        if faults.is_empty() {
            Ok(bound)
        } else {
            Err(faults)
        }
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &Name> {
        let contexts = self.query.contexts().iter().map(|slot| slot.name().get());
        contexts.chain(self.query.parameters().iter().map(|slot| slot.name().get()))
    }

    /// An unset key leaves its context unset, and the run then fails with that cause.
    pub(super) fn fill(&self, request: &mut Request, cx: &Cx) {
        for (context, source) in &self.contexts {
            source.fill(*context, request, cx);
        }
        for (parameter, input) in &self.parameters {
            request.set_parameter(*parameter, cx.get(input).unwrap_or(f32::NAN));
        }
        if let Some((parameter, range)) = self
            .role_range
            .zip(cx.host.role().and_then(|role| role.range()))
        {
            request.set_parameter(parameter, range);
        }
    }
}

fn find_number(
    slot: &ParameterSlot,
    with: &Entries<Node>,
    compiler: &mut Compiler<'_, Game>,
) -> Option<Input<f32>> {
    let name = slot.name();
    let written = match with.get(name.as_str()) {
        Some(node) => node.clone(),
        None if slot.default().is_none() && compiler.key(name.as_str()).is_some() => {
            Node::plain(name.span(), name.as_str())
        }
        None => return None,
    };
    Some(compiler.input(&written.into()))
}

impl ContextSource {
    fn find(
        slot: &ContextSlot,
        with: &Entries<Node>,
        compiler: &mut Compiler<'_, Game>,
    ) -> Option<Self> {
        let name = slot.name().as_str();
        if let Some(node) = with.get(name) {
            let key = node
                .as_str()
                .and_then(|word| compiler.key(word.trim_start_matches('$')));
            let wanted = key
                .map(|(_, key_type)| key_type)
                .filter(holds_places)
                .unwrap_or(Type::Place);
            return Some(Self::Value(compiler.input_of_type(node, &wanted)));
        }
        if slot.origin() != Origin::Caller {
            return None;
        }
        match (
            name,
            compiler
                .key(name)
                .filter(|(_, key_type)| holds_places(key_type)),
        ) {
            ("threat", _) => Some(Self::Threat),
            (_, Some((_, key_type))) => Some(Self::Value(
                compiler.input_of_type(&Node::plain(slot.name().span(), name), &key_type),
            )),
            ("perceived", _) => Some(Self::Perceived),
            ("target", _) => Some(Self::Opponent),
            ("home", _) => Some(Self::Home),
            _ => None,
        }
    }

    fn fill(&self, context: ContextId, request: &mut Request, cx: &Cx) {
        let (actors, perception) = (cx.host.actors(), cx.host.perception());
        let member = |id: ActorId| Member::of_place(id, actors);
        let value = match self {
            Self::Value(input) => cx.get(input).unwrap_or_default(),
            Self::Opponent => cx.host.opponent().into(),
            Self::Home => cx.host.home().into(),
            Self::Perceived => {
                let known = perception.ranked().map(|known| {
                    Member::at(known.last_position())
                        .with_actor(known.source())
                        .with_value(known.awareness())
                });
                return request.set_context(context, known);
            }
            Self::Threat => {
                let rows = perception.threat_table().iter();
                return request.set_context(
                    context,
                    rows.filter_map(|row| {
                        Some(member(row.source)?.with_value(perception.threat_score(row.source)))
                    }),
                );
            }
        };
        match value {
            Value::Point(point) => request.set_context(context, [point]),
            Value::Points(points) => request.set_context(context, points.iter().copied()),
            Value::Actors(ids) => {
                request.set_context(context, ids.iter().copied().filter_map(member))
            }
            Value::Actor(id) => member(id)
                .into_iter()
                .for_each(|only| request.set_context(context, [only])),
            _ => {}
        }
    }
}
