//! The game's own nodes, gathered into a `nodes` document.

use crate::imported::Draft;
use crate::names::Names;
use crate::values::{list, map, text, word};
use foeman_core::load::{Node, Span};
use std::collections::BTreeMap;

pub struct Declarations {
    prefix: String,
    names: Names,
    nodes: BTreeMap<String, Declaration>,
}

pub struct Declaration {
    pub name: String,
    pub category: &'static str,
    pub description: String,
    pub parameters: Vec<Parameter>,
    /// A function's type.
    pub returns: Option<&'static str>,
    span: Span,
}

pub struct Parameter {
    pub name: String,
    pub of: &'static str,
    pub direction: &'static str,
    pub description: String,
}

impl Declarations {
    pub fn new(prefix: &str) -> Self {
        Self {
            prefix: prefix.into(),
            names: Names::default(),
            nodes: BTreeMap::new(),
        }
    }

    /// The declaration of the node that the source calls `original`.
    pub fn node(
        &mut self,
        original: &str,
        category: &'static str,
        span: &Span,
    ) -> &mut Declaration {
        self.nodes
            .entry(original.into())
            .or_insert_with(|| Declaration {
                name: format!("{}.{}", self.prefix, self.names.snake(original)),
                category,
                description: format!("`{original}` in the source."),
                parameters: Vec::new(),
                returns: None,
                span: span.clone(),
            })
    }

    pub fn add_to(self, draft: &mut Draft) {
        if let Some(first) = self.nodes.values().next() {
            let declared = list(&first.span, self.nodes.values().map(Declaration::written));
            draft.add(
                "nodes",
                &self.prefix,
                &first.span,
                vec![("declare", declared)],
            );
        }
    }
}

impl Declaration {
    /// A parameter that is given values of different types takes the type that covers them.
    pub fn parameter(&mut self, name: &str, of: &'static str) -> &mut Parameter {
        let known = self
            .parameters
            .iter()
            .position(|parameter| parameter.name == name);
        let index = known.unwrap_or_else(|| {
            self.parameters.push(Parameter {
                name: name.into(),
                of,
                direction: "in",
                description: String::new(),
            });
            self.parameters.len() - 1
        });
        let parameter = &mut self.parameters[index];
        parameter.of = match (parameter.of, of) {
            (before, now) if before == now => now,
            ("data", _) | (_, "data") => "data",
            ("int", "float") | ("float", "int") => "float",
            _ => "any",
        };
        parameter
    }

    fn written(&self) -> Node {
        let span = &self.span;
        let parameter = |parameter: &Parameter| {
            let fields = [
                Some(("type", word(span, parameter.of))),
                (parameter.direction != "in")
                    .then(|| ("direction", word(span, parameter.direction))),
                (!parameter.description.is_empty())
                    .then(|| ("description", text(span, &parameter.description))),
            ];
            (
                parameter.name.clone(),
                map(span, fields.into_iter().flatten()),
            )
        };
        let fields = [
            Some(("name", word(span, &self.name))),
            Some(("category", word(span, self.category))),
            Some(("description", text(span, &self.description))),
            (!self.parameters.is_empty()).then(|| {
                (
                    "parameters",
                    map(span, self.parameters.iter().map(parameter)),
                )
            }),
            self.returns.map(|of| ("returns", word(span, of))),
            self.returns.map(|_| ("reads_world", word(span, false))),
        ];
        map(span, fields.into_iter().flatten())
    }
}
