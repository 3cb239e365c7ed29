//! Short ways to make the parts of a document, each with its place in the source.

use foeman_core::load::{Node, Span};
use std::fmt::Display;

/// A number, a switch, a key or an expression.
pub fn word(span: &Span, value: impl Display) -> Node {
    Node::plain(span, &value.to_string())
}

/// A label or a description.
pub fn text(span: &Span, value: &str) -> Node {
    let is_text =
        |node: &Node| !node.is_null() && node.as_bool().is_none() && node.as_number().is_none();
    Some(Node::plain(span, value))
        .filter(is_text)
        .unwrap_or_else(|| Node::quoted(span, value))
}

/// Text as a node's parameter, where it must not be taken for a key.
pub fn constant_text(span: &Span, value: &str) -> Node {
    let escape = if value.starts_with('$') { "$" } else { "" };
    Node::quoted(span, &format!("{escape}{value}"))
}

pub fn map<K: AsRef<str>>(span: &Span, entries: impl IntoIterator<Item = (K, Node)>) -> Node {
    let entry = |(key, value): (K, Node)| (word(value.span(), key.as_ref()), value);
    Node::map(span, entries.into_iter().map(entry).collect())
}

pub fn list(span: &Span, items: impl IntoIterator<Item = impl Into<Node>>) -> Node {
    Node::list(span, items.into_iter().map(Into::into).collect())
}
