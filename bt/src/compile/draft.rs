//! A compiled node that has yet to be given its index.

use super::compiler::Record;
use super::guards::Watch;
use crate::tree::{Identity, Kind};
use crate::{Category, Compiler, Host, OutlineNode};
use foeman_core::load::{Node, Span};
use foeman_core::{Name, Rng, stable_hash};

/// Boxed, to keep the stack frames of the recursion small.
pub(super) type Draft<H> = Box<DraftNode<H>>;

pub(super) struct DraftNode<H: Host> {
    pub kind: Kind<H>,
    pub outline: OutlineNode,
    pub identity: Identity,
    pub children: Vec<Draft<H>>,
    pub watch: Option<Watch>,
    pub concurrent: bool,
    pub prioritised: bool,
    pub endless: bool,
    /// It fails whenever its only child does, and its child is entered as part of entering it.
    pub is_gate: bool,
}

/// Joins two hashes. The order matters.
pub(super) fn combine(first: u64, second: u64) -> u64 {
    Rng::new(first).keyed(second).next_u64()
}

/// `name: parameters` as written in a file.
pub(super) struct Written<'n> {
    pub name: &'n str,
    pub span: &'n Span,
    pub parameters: &'n Node,
    pub place: u64,
}

impl<H: Host> Compiler<'_, H> {
    /// Compiles one layer of a node, without its children. Also returns what it asked for.
    pub(super) fn draft(
        &mut self,
        written: &Written<'_>,
        category: Category,
        compile: impl FnOnce(&mut Self) -> Option<Kind<H>>,
    ) -> (Option<Draft<H>>, Record) {
        self.node_count += 1;
        self.record = Record {
            span: written.span.clone(),
            ..Record::default()
        };
        let mark = self.diagnostics.error_mark();
        let kind = compile(self);
        let record = std::mem::take(&mut self.record);
        let Some(kind) = kind else {
            if self.diagnostics.error_mark() == mark {
                let message = format!("`{}` cannot be built from these parameters", written.name);
                self.diagnostics.error(written.span, message);
            }
            return (None, record);
        };
        let mut children = record.children.iter().map(|(child, _)| child).peekable();
        let parameters = Some(written.parameters).filter(|node| node.as_plain() != Some("null"));
        let label = match parameters.and_then(|node| brief(node, &mut children)) {
            Some(text)
                if category != Category::Decorator
                    || !text.eq_ignore_ascii_case("true")
                    || written.name == "if" =>
            {
                format!("{}: {text}", written.name)
            }
            _ => written.name.to_owned(),
        };
        let signature = combine(stable_hash(label.as_bytes()), record.hash);
        for (&slot, ordinal) in record.memories.iter().zip(0..) {
            self.memories[slot].owner = combine(combine(written.place, signature), ordinal);
            self.memories[slot].label = Name::new(&label);
        }
        let draft = DraftNode {
            kind,
            outline: OutlineNode::new(Name::new(written.name), category, label, written.span),
            identity: Identity {
                place: written.place,
                signature,
            },
            children: Vec::new(),
            watch: None,
            concurrent: record.concurrent,
            prioritised: record.prioritised,
            endless: record.endless,
            is_gate: false,
        };
        (Some(Box::new(draft)), record)
    }
}

/// Parameters on one line, without the children among them. `None` if nothing is left.
fn brief<'n>(
    node: &Node,
    children: &mut std::iter::Peekable<impl Iterator<Item = &'n Node> + Clone>,
) -> Option<String> {
    // Children are nearly always met in the order in which they were added.
    if children.next_if(|&child| child == node).is_some() {
        return None;
    }
    if let Some(text) = node.as_str() {
        return (!text.is_empty()).then(|| text.to_owned());
    }
    if children.clone().any(|child| child == node) {
        return None;
    }
    let (parts, [open, close]): (Vec<_>, _) = match (node.as_list(), node.as_map()) {
        (Some(items), _) => (
            items
                .iter()
                .filter_map(|item| brief(item, children))
                .collect(),
            ["[", "]"],
        ),
        (_, entries) => {
            let entry = |(key, value): &(Node, Node)| {
                Some(format!("{}: {}", key.as_str()?, brief(value, children)?))
            };
            (entries?.iter().filter_map(entry).collect(), ["{", "}"])
        }
    };
    (!parts.is_empty()).then(|| format!("{open}{}{close}", parts.join(", ")))
}
