//! The attributes of a node, and the values in them.

use super::Lowering;
use crate::btcpp::keys::{Class, Clue, Kind};
use crate::btcpp::project::node_id;
use crate::btcpp::script::Expr;
use crate::btcpp::xml::{Attribute, Element};
use crate::values::{constant_text, word};
use foeman_core::load::Node;

/// Hands out each attribute once, so that those which nobody asked for can be reported.
pub struct Ports<'p> {
    pub element: &'p Element,
    left: Vec<&'p Attribute>,
}

impl<'p> Ports<'p> {
    pub fn new(element: &'p Element) -> Self {
        // The last two are added to a tree that is written out for a log.
        let is_port = |attribute: &&Attribute| {
            let names_node = attribute.name == "ID" && node_id(element) != element.tag;
            !attribute.value.is_empty()
                && !names_node
                && !["_uid", "_fullpath"].contains(&attribute.name.as_str())
        };
        Self {
            element,
            left: element.attributes.iter().filter(is_port).collect(),
        }
    }

    pub fn take(&mut self, name: &str) -> Option<&'p Attribute> {
        let index = self
            .left
            .iter()
            .position(|attribute| attribute.name == name)?;
        Some(self.left.remove(index))
    }

    pub fn rest(&mut self) -> Vec<&'p Attribute> {
        std::mem::take(&mut self.left)
    }
}

impl Attribute {
    /// The key in `{key}`. `{=}` is the key with the port's name.
    pub fn key(&self) -> Option<&str> {
        match self.value.trim() {
            "{=}" | "=" => Some(&self.name),
            value => {
                let key = value
                    .strip_prefix("${")
                    .or(value.strip_prefix('{'))?
                    .strip_suffix('}')?;
                Some(key.trim()).filter(|key| !key.is_empty() && !key.contains('"'))
            }
        }
    }

    /// Where only a key makes sense, the braces can be left out.
    pub fn key_or_name(&self) -> &str {
        self.key().unwrap_or(self.value.trim())
    }
}

pub fn literal_kind(text: &str) -> Kind {
    match Expr::literal(text) {
        Expr::Bool(_) => Kind::Bool,
        Expr::Int(_) => Kind::Int,
        Expr::Float(_) => Kind::Float,
        _ => Kind::Text,
    }
}

/// A whole number that a port gives.
pub enum Count {
    Fixed(i64),
    /// An expression of the type `int`.
    Key(String),
}

impl<'p> Lowering<'p> {
    pub(super) fn required(&mut self, ports: &mut Ports<'p>, name: &str) -> Option<&'p Attribute> {
        let element = ports.element;
        ports.take(name).or_else(|| {
            self.fail(
                &element.span,
                format!("`{}` needs `{name}`", node_id(element)),
            )
        })
    }

    pub(super) fn switch(&mut self, port: Option<&Attribute>, default: bool) -> Option<bool> {
        let Some(port) = port else {
            return Some(default);
        };
        match Expr::literal(&port.value) {
            Expr::Bool(on) => Some(on),
            Expr::Int(number @ (0 | 1)) => Some(number == 1),
            _ => self.fail(
                &port.span,
                format!("`{}` must be `true` or `false`", port.name),
            ),
        }
    }

    pub(super) fn count(&mut self, port: &Attribute) -> Option<Count> {
        if let Some(key) = port.key() {
            let key = self.key(key).clone();
            self.keys.learn(key.class, Clue::Holds(Kind::Int));
            let is_whole = self.keys.kind(key.class) == Kind::Int;
            return Some(Count::Key(if is_whole {
                key.name
            } else {
                format!("floor({})", key.name)
            }));
        }
        match Expr::literal(&port.value) {
            Expr::Int(number) => Some(Count::Fixed(number)),
            _ => self.fail(
                &port.span,
                format!("`{}` must be a whole number or a {{key}}", port.name),
            ),
        }
    }

    /// Seconds, from a port in milliseconds.
    pub(super) fn seconds(&mut self, port: &Attribute) -> Option<Node> {
        Some(match self.count(port)? {
            Count::Fixed(milliseconds) => word(&port.span, milliseconds as f64 / 1000.0),
            Count::Key(key) => word(&port.span, format!("{key} / 1000")),
        })
    }

    /// A port's text as a constant of a kind.
    pub(super) fn constant(&mut self, port: &Attribute, kind: Kind) -> Option<Node> {
        let span = &port.span;
        Some(match (kind, Expr::literal(&port.value)) {
            (Kind::Text, _) | (Kind::Any, Expr::Text(_)) => constant_text(span, &port.value),
            (Kind::Bool, _) => word(span, self.switch(Some(port), false)?),
            (Kind::Any, Expr::Bool(on)) => word(span, on),
            (_, Expr::Bool(on)) => word(span, u8::from(on)),
            (_, Expr::Int(number)) => word(span, number),
            (Kind::Float | Kind::Any, Expr::Float(number)) => word(span, format!("{number:?}")),
            _ => {
                return self.fail(
                    span,
                    format!("`{}` must be of the type {}", port.name, kind.keyword()),
                );
            }
        })
    }

    /// What a port gives to a key of this class: another key, or a constant.
    pub(super) fn value_for(&mut self, port: &Attribute, class: Class) -> Option<Node> {
        match port.key() {
            Some(key) => Some(word(&port.span, format!("${}", self.joined(key, class)))),
            None => {
                self.keys
                    .learn(class, Clue::Looks(literal_kind(&port.value)));
                let kind = self.keys.kind(class);
                self.constant(port, kind)
            }
        }
    }

    /// The name of a key of this tree, which is to have the type of `class`.
    pub(super) fn joined(&mut self, original: &str, class: Class) -> String {
        let key = self.key(original).clone();
        self.keys.join(key.class, class);
        key.name
    }
}
