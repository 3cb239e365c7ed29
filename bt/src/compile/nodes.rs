//! One node as written: a kind key, with decorators and services beside it.

use super::draft::{Draft, Written, combine};
use crate::expr::Expr;
use crate::node::{ConditionNode, Schedule};
use crate::registry::{Entry, Factory};
use crate::tree::Kind;
use crate::{Category, Compiler, Host, Input, InputDef, Predicate};
use foeman_core::load::{Diagnostic, Node, OneOrMany, Spanned, nearest};
use foeman_core::{Name, Seconds, stable_hash};
use schemars::JsonSchema;
use serde::Deserialize;

/// The most nodes in a tree, counting each decorator, each service and each use of a subtree.
pub const MAX_NODES: usize = 20_000;
/// How deep those nodes may nest.
pub const MAX_DEPTH: usize = 128;

/// The keys of a node that the loader itself reads.
const RESERVED_KEYS: [&str; 12] = [
    "name",
    "id",
    "do",
    "subtree",
    "slot",
    "with",
    "if",
    "when",
    "abort",
    "poll",
    "restart_on_change",
    "services",
];

const WHEN: u16 = 200;
const IF: u16 = 300;
const SERVICES: u16 = 600;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct ScheduleDef {
    /// Seconds between runs. 0 is every tick.
    every: Option<InputDef<Seconds>>,
    /// Each interval is longer or shorter by a random time of up to this many seconds.
    deviation: Option<InputDef<Seconds>>,
    /// Whether it runs as its node is entered, before anything below. The default is true.
    on_entry: Option<bool>,
}

const SCHEDULE_KEYS: [&str; 3] = ["every", "deviation", "on_entry"];

/// Something that wraps a node.
struct Layer<'a, H: Host> {
    order: u16,
    key: Node,
    value: Node,
    kind: LayerKind<'a, H>,
}

enum LayerKind<'a, H: Host> {
    If,
    When,
    Service,
    Decorator(&'a Entry<H>),
}

fn text(key: &Node) -> &str {
    key.as_str().unwrap_or_default()
}

impl<'a, H: Host> Compiler<'a, H> {
    /// Compiles a node and all below it. `place` identifies it unless it has an `id`.
    pub(super) fn node(&mut self, node: &Node, place: u64) -> Option<Draft<H>> {
        if self.node_count > MAX_NODES {
            return None;
        }
        let node = &self.as_map(node)?;
        let place = self.identified_place(node).unwrap_or(place);
        let (layers, kind) = self.sort_keys(node);
        self.depth += layers.len() + 1;
        let wrappers: Vec<_> = layers
            .iter()
            .map(|layer| self.layer(layer, node, place))
            .collect();
        let inner = match kind {
            _ if self.depth > MAX_DEPTH => {
                let message = format!(
                    "nodes nest more than {MAX_DEPTH} deep, counting decorators and subtrees"
                );
                self.fail(Diagnostic::error(node.span(), message))
            }
            Some((key, value)) => self.kind(node, key, value, place),
            None => None,
        };
        self.depth -= layers.len() + 1;
        let name = node
            .get("name")
            .and_then(|name| name.read::<String>(self.diagnostics));
        let mut draft = inner?;
        for (wrapper, layer) in wrappers.into_iter().zip(&layers).rev() {
            let mut wrapper = wrapper?;
            wrapper.is_gate = (WHEN..=SERVICES).contains(&layer.order);
            wrapper.outline.is_inline = true;
            wrapper.children = vec![draft];
            draft = wrapper;
        }
        draft.outline.name = name.or(draft.outline.name);
        draft.outline.id = node
            .get("id")
            .and_then(Node::as_str)
            .map(Name::new)
            .or(draft.outline.id);
        Some(draft)
    }

    /// A bare word is that kind with no parameters, and a list is a sequence.
    fn as_map(&mut self, node: &Node) -> Option<Node> {
        let span = node.span();
        let entry = match (node.as_map(), node.as_list()) {
            (Some(_), _) => return Some(node.clone()),
            (_, Some(_)) => (Node::plain(span, "sequence"), node.clone()),
            _ if node.is_null() => {
                return self.fail(Diagnostic::error(span, "expected a node, found nothing"));
            }
            _ => (node.clone(), Node::plain(span, "")),
        };
        Some(Node::map(span, vec![entry]))
    }

    fn identified_place(&mut self, node: &Node) -> Option<u64> {
        let id = node.get("id")?.read::<Spanned<Name>>(self.diagnostics)?;
        if let Some(first) = self.scope.ids.insert(id.get().clone(), id.span().clone()) {
            let error = Diagnostic::error(id.span(), format!("a second node has the id `{id}`"));
            self.diagnostics
                .push(error.with_help(format!("the first is at {first}")));
        }
        Some(combine(id.stable_hash(), self.scope.place))
    }

    /// Splits a node's keys into its layers, outermost first, and its kind.
    fn sort_keys<'n>(
        &mut self,
        node: &'n Node,
    ) -> (Vec<Layer<'a, H>>, Option<(&'n Node, &'n Node)>) {
        let mark = self.diagnostics.error_mark();
        let (mut layers, mut kind) = (Vec::new(), None);
        let has = |key| node.get(key).is_some();
        for (key, value) in node.as_map().unwrap_or_default() {
            let mut add = |order, kind, value: &Node| {
                layers.push(Layer {
                    order,
                    key: key.clone(),
                    value: value.clone(),
                    kind,
                });
            };
            match (text(key), self.library.registry.nodes.get(text(key))) {
                ("abort" | "poll", _) if !has("when") => {
                    self.diagnostics.error(
                        key.span(),
                        format!("`{}` needs a `when` beside it", text(key)),
                    );
                }
                ("with", _) if !has("subtree") && !has("slot") => {
                    self.diagnostics
                        .error(key.span(), "`with` needs a `subtree` or a `slot` beside it");
                }
                ("name" | "id" | "abort" | "poll" | "with", _) => {}
                ("restart_on_change", _) if has("when") => {}
                ("subtree", _) if has("slot") => {}
                ("when" | "restart_on_change", _) => add(WHEN, LayerKind::When, value),
                ("if", _) => add(IF, LayerKind::If, value),
                ("services", _) => {
                    let services = value
                        .read::<OneOrMany<Node>>(self.diagnostics)
                        .unwrap_or_default();
                    services
                        .iter()
                        .for_each(|service| add(SERVICES, LayerKind::Service, service));
                }
                (_, Some(entry)) if entry.category == Category::Decorator => {
                    if !(entry.is_switch() && value.as_bool() == Some(false)) {
                        add(entry.order, LayerKind::Decorator(entry), value);
                    }
                }
                ("do" | "subtree" | "slot", _) | (_, Some(_)) => match kind {
                    None => kind = Some((key, value)),
                    Some((first, _)) => {
                        let message = format!(
                            "a node cannot be both `{}` and `{}`",
                            text(first),
                            text(key)
                        );
                        let help =
                            "to run one after the other, give each its own `-` under a `sequence`";
                        self.diagnostics
                            .push(Diagnostic::error(key.span(), message).with_help(help));
                    }
                },
                (_, None) => self.unknown_key(key, value),
            }
        }
        if kind.is_none() && self.diagnostics.error_mark() == mark {
            let error = Diagnostic::error(node.span(), "this node does not say what it runs");
            self.diagnostics
                .push(error.with_help("add a task, a composite, a `subtree` or a `do`"));
        }
        layers.sort_by(|a, b| (a.order, text(&a.key)).cmp(&(b.order, text(&b.key))));
        (layers, kind)
    }

    fn unknown_key(&mut self, key: &Node, value: &Node) {
        let registry = &self.library.registry;
        let names = registry
            .nodes
            .descriptions()
            .map(|description| description.name().as_str());
        let names: Vec<_> = names.chain(RESERVED_KEYS).collect();
        let error = Diagnostic::unknown(key.span(), "node or field", text(key), &names);
        self.diagnostics.push(match text(key) {
            "weight" => error.with_help(
                "only the children of `random_selector` and `shuffled_sequence` have one",
            ),
            "score" => error.with_help("only the children of `utility` have one"),
            name if registry.services.get(name).is_some() => {
                error.with_help("it is a service: list it under `services`")
            }
            name if registry.functions.get(name).is_some() => {
                error.with_help("it is a function: call it in a `condition`")
            }
            _ => error,
        });
        let meant = nearest(text(key), &names).and_then(|name| registry.nodes.get(name));
        if meant.is_some_and(|entry| entry.category == Category::Composite) {
            self.check_likely_children(value);
        }
    }

    /// Finds the errors below a composite that itself has one.
    fn check_likely_children(&mut self, parameters: &Node) {
        let children = parameters.get("children").unwrap_or(parameters);
        self.depth += 1;
        for child in children.as_list().unwrap_or_default() {
            self.node(
                &child.filter_keys(|key| !["weight", "score"].contains(&key)),
                0,
            );
        }
        self.depth -= 1;
    }

    fn layer(&mut self, layer: &Layer<'a, H>, node: &Node, place: u64) -> Option<Draft<H>> {
        let (name, span) = (text(&layer.key), layer.key.span());
        let written = Written {
            name,
            span,
            parameters: &layer.value,
            place,
        };
        match layer.kind {
            LayerKind::If => self.entry_guard(&written),
            LayerKind::When => self.watching_guard(&written, node),
            LayerKind::Service => self.service(&layer.value, place),
            LayerKind::Decorator(entry) => self.registered(entry, &written),
        }
    }

    fn kind(&mut self, node: &Node, key: &Node, value: &Node, place: u64) -> Option<Draft<H>> {
        let written = Written {
            name: text(key),
            span: key.span(),
            parameters: value,
            place,
        };
        let mut draft = match written.name {
            "do" => self.node(value, combine(place, 0)),
            "subtree" | "slot" => self.subtree(node, &written),
            name => self.registered(self.library.registry.nodes.get(name)?, &written),
        }?;
        // An `id` outside a `do` also names what is inside it.
        if written.name == "do" && node.get("id").is_some() {
            draft.identity.place = place;
        }
        Some(draft)
    }

    fn registered(&mut self, entry: &Entry<H>, written: &Written<'_>) -> Option<Draft<H>> {
        let parameters = entry.long_form(written.parameters);
        let (draft, record) = self.draft(written, entry.category, |this| match &entry.factory {
            Factory::Node(compile) => compile(&parameters, this).map(Kind::Behaviour),
            Factory::Condition {
                compile,
                reads_world,
            } => {
                let call = compile(&parameters, this)?;
                let expr = Expr::Call(this.add_callable(call, *reads_world), Box::default());
                let predicate = Predicate {
                    expr,
                    keys: Box::default(),
                    reads_world: *reads_world,
                };
                Some(Kind::Behaviour(Box::new(ConditionNode(predicate))))
            }
            Factory::Service { .. } | Factory::Function(_) => None,
        });
        if entry.category != Category::Composite {
            return draft;
        }
        match (&draft, record.children.is_empty()) {
            (Some(_), true) => {
                return self.fail(Diagnostic::error(
                    written.span,
                    format!("`{}` has no children", written.name),
                ));
            }
            (None, true) => self.check_likely_children(written.parameters),
            _ => {}
        }
        let children = record
            .children
            .iter()
            .zip(0..)
            .map(|((child, edge), index)| {
                let child = child.filter_keys(|key| !record.attributes.contains(&key));
                let mut child = self.node(&child, combine(written.place, index))?;
                child.outline.edge = edge.clone();
                Some(child)
            });
        let children: Vec<_> = children.collect();
        let mut draft = draft?;
        draft.children = children.into_iter().collect::<Option<_>>()?;
        // Such a composite may hold on to its children's indexes, or choose by their labels.
        let has_state = matches!(&draft.kind, Kind::Behaviour(node) if node.state_type().is_some());
        for child in &draft.children {
            let signature = &mut draft.identity.signature;
            if has_state || draft.concurrent || child.outline.edge.is_some() {
                let edge = child.outline.edge.as_deref().unwrap_or_default();
                *signature = combine(
                    combine(*signature, child.identity.place),
                    stable_hash(edge.as_bytes()),
                );
            }
        }
        Some(draft)
    }

    fn service(&mut self, node: &Node, place: u64) -> Option<Draft<H>> {
        let own = node.filter_keys(|key| !SCHEDULE_KEYS.contains(&key));
        let Some((name, parameters)) = own.as_variant() else {
            let error =
                Diagnostic::error(node.span(), "each entry of `services` names one service");
            return self.fail(
                error.with_help("only `every`, `deviation` and `on_entry` may stand beside it"),
            );
        };
        let entry =
            self.library
                .registry
                .services
                .lookup(text(name), name.span(), self.diagnostics)?;
        let Factory::Service { compile, interval } = &entry.factory else {
            return None;
        };
        let timing = node.filter_keys(|key| SCHEDULE_KEYS.contains(&key));
        let timing = if timing.as_map().is_some() {
            timing
        } else {
            Node::map(node.span(), Vec::new())
        };
        let written = Written {
            name: text(name),
            span: name.span(),
            parameters: &parameters,
            place,
        };
        let (draft, _) = self.draft(&written, Category::Service, |this| {
            let timing = this.read::<ScheduleDef>(&timing)?;
            let schedule = Schedule {
                every: this
                    .optional_input(&timing.every)
                    .or(interval.map(Input::constant)),
                deviation: this.optional_input(&timing.deviation),
                on_entry: timing.on_entry.unwrap_or(true),
            };
            compile(&entry.long_form(&parameters), schedule, this).map(Kind::Behaviour)
        });
        let mut draft = draft?;
        let options = timing.as_map().unwrap_or_default().iter();
        draft.outline.options = options
            .map(|(key, value)| format!("{}: {}", text(key), text(value)))
            .collect();
        Some(draft)
    }
}
