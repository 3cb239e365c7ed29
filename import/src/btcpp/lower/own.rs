//! The game's own nodes, which are declared from their models or else from their uses.

use super::ports::{Ports, literal_kind};
use super::skips::{Lowered, Skip, verb};
use super::{Lowering, branches, controls, decorators, leaves};
use crate::branch::Branch;
use crate::btcpp::keys::{Clue, Kind};
use crate::btcpp::project::node_id;
use crate::btcpp::xml::{Attribute, Element};
use crate::values::{list, map, word};
use foeman_bt::Outcome;
use foeman_core::load::Node;

/// Standard nodes that work on queues, on the age of an entry or on a terminal.
const UNMATCHED: [&str; 8] = [
    "LoopInt",
    "LoopBool",
    "LoopDouble",
    "LoopString",
    "WasEntryUpdated",
    "SkipUnlessUpdated",
    "WaitValueUpdate",
    "ManualSelector",
];

fn direction(port: &Element) -> Option<&'static str> {
    match port.tag.as_str() {
        "input_port" => Some("in"),
        "output_port" => Some("out"),
        "inout_port" | "bidirectional_port" => Some("in_out"),
        _ => None,
    }
}

/// Each port of a model, with its name and direction.
fn model_ports(model: &Element) -> impl Iterator<Item = (&Element, &str, &'static str)> {
    model
        .children
        .iter()
        .filter_map(|port| Some((port, port.value("name")?, direction(port)?)))
}

fn port_kind(port: &Element) -> Kind {
    Kind::of_cpp(port.value("type").unwrap_or_default())
}

/// A composite's `children` are its branches.
fn parameter_name(port: &str) -> &str {
    if port == "children" {
        "children_port"
    } else {
        port
    }
}

fn category(tag: &str) -> Option<&'static str> {
    match tag {
        "Action" => Some("task"),
        "Condition" => Some("condition"),
        "Decorator" => Some("decorator"),
        "Control" => Some("composite"),
        _ => None,
    }
}

impl<'p> Lowering<'p> {
    pub(super) fn declare_models(&mut self) {
        for (id, model) in &self.project.models {
            let standard = [
                &controls::CONTROLS[..],
                &decorators::DECORATORS,
                &leaves::LEAVES,
            ];
            if model.tag.starts_with("SubTree")
                || standard.iter().any(|names| names.contains(&id.as_str()))
            {
                continue;
            }
            let Some(mut category) = category(&model.tag) else {
                self.report.warning(
                    &model.span,
                    format!("`{}` is no kind of node, and is left out", model.tag),
                );
                continue;
            };
            // A condition cannot write keys.
            if category == "condition"
                && model_ports(model).any(|(.., direction)| direction != "in")
            {
                category = "task";
            }
            let declared = self.declarations.node(id, category, &model.span);
            let description = model
                .children
                .iter()
                .find(|child| child.tag == "description");
            if let Some(description) =
                description.filter(|description| !description.text.is_empty())
            {
                declared.description = description.text.clone();
            }
            for (port, name, direction) in model_ports(model) {
                let parameter = declared.parameter(parameter_name(name), port_kind(port).keyword());
                let notes = [
                    Some(port.text.clone()).filter(|text| !text.is_empty()),
                    port.value("type")
                        .filter(|_| port_kind(port) == Kind::Any)
                        .map(|of| format!("In C++: `{of}`.")),
                    port.value("default")
                        .map(|default| format!("The default is `{default}`.")),
                ];
                parameter.direction = direction;
                parameter.description = notes.into_iter().flatten().collect::<Vec<_>>().join(" ");
            }
        }
    }

    /// The defaults that the model of `id` has for ports which `element` leaves out.
    pub(super) fn model_defaults(
        &self,
        id: &str,
        element: &'p Element,
    ) -> impl Iterator<Item = Attribute> + use<'p> {
        let ports = self
            .project
            .models
            .get(id)
            .into_iter()
            .flat_map(model_ports);
        let left_out =
            ports.filter(|(_, name, _)| element.get(name).is_none() && !name.starts_with('_'));
        left_out.filter_map(|(port, name, _)| {
            Some(Attribute {
                name: name.into(),
                ..port.get("default")?.clone()
            })
        })
    }

    pub(super) fn own(&mut self, ports: &mut Ports<'p>, skip_as: Outcome) -> Option<Lowered> {
        let (element, span, id) = (ports.element, &ports.element.span, node_id(ports.element));
        if id == element.tag && category(id).is_some() {
            return self.fail(span, format!("`{id}` needs `ID`"));
        }
        let by_use = ["task", "decorator", "composite"]
            [self.child_counts.get(id).map_or(0, |&most| most.min(2))];
        let declared = self
            .declarations
            .node(id, category(&element.tag).unwrap_or(by_use), span);
        let (name, category) = (declared.name.clone(), declared.category);
        if UNMATCHED.contains(&id) {
            self.report.warning(
                span,
                format!("Foeman has no `{id}`: the game must add the node `{name}`"),
            );
        }
        match category {
            "composite" => self.expect_children(element, 1, usize::MAX),
            "decorator" => self.expect_children(element, 1, 1),
            _ => self.expect_children(element, 0, 0),
        }?;

        // A default that names a key connects the node to the tree, so it is written out.
        let defaults: Vec<_> = self
            .model_defaults(id, element)
            .filter(|port| port.key().is_some())
            .collect();
        let given = ports.rest().into_iter().chain(&defaults);
        let given: Vec<_> = given
            .map(|port| Some((parameter_name(&port.name), self.port(element, port)?)))
            .collect();
        let children = self.nodes(&element.children, skip_as)?;
        let given: Vec<_> = given.into_iter().collect::<Option<_>>()?;
        for (child, _) in element
            .children
            .iter()
            .zip(&children)
            .filter(|(_, child)| child.skip != Skip::Never)
        {
            self.report.warning(
                &child.span,
                format!(
                    "if this is skipped, `{name}` sees that it {}",
                    verb(skip_as)
                ),
            );
        }
        let mut children = branches(children);
        let branch = match category {
            "composite" if given.is_empty() => Branch::composite(span, &name, children),
            "composite" => Branch::new(
                span,
                &name,
                map(
                    span,
                    given
                        .into_iter()
                        .chain([("children", list(span, children))]),
                ),
            ),
            "decorator" => children.next()?.wrap(&name, map(span, given)),
            _ if given.is_empty() => Branch::bare(span, &name),
            _ => Branch::new(span, &name, map(span, given)),
        };
        Some(branch.into())
    }

    fn port(&mut self, element: &Element, port: &Attribute) -> Option<Node> {
        let (id, model) = (node_id(element), self.project.models.get(node_id(element)));
        let modelled = model
            .into_iter()
            .flat_map(model_ports)
            .find(|(_, name, _)| *name == port.name);
        if model.is_some() && modelled.is_none() {
            self.report.warning(
                &port.span,
                format!(
                    "the model of `{id}` has no port `{}`, so it is added",
                    port.name
                ),
            );
        }
        let is_output = modelled.is_some_and(|(.., direction)| direction != "in");
        let key = port.key().or(is_output.then(|| port.key_or_name()));
        let kind = match (modelled, key) {
            (Some((model, ..)), _) => port_kind(model),
            (None, Some(_)) => Kind::Any,
            (None, None) => literal_kind(&port.value),
        };
        // With no model to say so, `2` is no sign that a port takes only whole numbers.
        let kind = if kind == Kind::Int && modelled.is_none() {
            Kind::Float
        } else {
            kind
        };
        self.declarations
            .node(id, "task", &element.span)
            .parameter(parameter_name(&port.name), kind.keyword());
        let Some(key) = key else {
            return self.constant(port, kind);
        };
        let key = self.key(key);
        key.is_written |= is_output || modelled.is_none();
        let key = key.clone();
        match kind {
            Kind::Any => {}
            Kind::Float => self.keys.learn(key.class, Clue::Holds(kind)),
            _ => self.keys.learn(key.class, Clue::Port(kind)),
        }
        Some(word(&port.span, format!("${}", key.name)))
    }
}
