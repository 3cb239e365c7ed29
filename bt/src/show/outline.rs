//! The shape of a compiled tree, without its code.

use crate::Category;
use foeman_core::Name;
use foeman_core::load::Span;
use foeman_store::stored_newtype;
use serde::{Deserialize, Serialize};

/// A node of one compiled tree. Nodes are numbered depth first from 0, the root. Each decorator
/// and service is a node of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct NodeId(pub(crate) u16);

stored_newtype!(NodeId as u16);

impl NodeId {
    /// Its place in [`Outline::nodes`].
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

impl From<u16> for NodeId {
    fn from(index: u16) -> Self {
        Self(index)
    }
}

/// What a tree's nodes are and where they were written. It prints as an indented outline.
#[derive(Clone, Debug)]
pub struct Outline {
    name: Name,
    description: String,
    nodes: Vec<OutlineNode>,
}

/// One node of an [`Outline`].
#[derive(Clone, Debug)]
pub struct OutlineNode {
    kind: Name,
    category: Category,
    label: String,
    span: Span,
    parent: Option<NodeId>,
    children: Vec<NodeId>,
    pub(crate) options: Vec<String>,
    pub(crate) name: Option<String>,
    pub(crate) id: Option<Name>,
    pub(crate) edge: Option<String>,
    pub(crate) is_inline: bool,
}

impl Outline {
    pub(crate) fn new(name: Name, description: String) -> Self {
        Self {
            name,
            description,
            nodes: Vec::new(),
        }
    }

    pub(crate) fn push(&mut self, node: OutlineNode, parent: Option<NodeId>) {
        let id = NodeId(self.nodes.len() as u16);
        if let Some(parent) = parent {
            self.nodes[parent.index()].children.push(id);
        }
        self.nodes.push(OutlineNode { parent, ..node });
    }

    /// The tree's name.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// What its file says that it is for.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// Every node, each before its children.
    pub fn nodes(&self) -> &[OutlineNode] {
        &self.nodes
    }

    /// One node.
    pub fn node(&self, id: NodeId) -> Option<&OutlineNode> {
        self.nodes.get(id.index())
    }

    /// What people call a node together with the decorators that were written on it: its name, or
    /// else the label of the node itself.
    #[doc(hidden)]
    pub fn title(&self, id: NodeId) -> &str {
        let (before, from) = self.nodes.split_at(id.index().min(self.nodes.len()));
        let outer = before.iter().rev().take_while(|it| it.is_inline).last();
        let named = outer.or(from.first()).and_then(OutlineNode::name);
        let main = from.iter().find(|it| !it.is_inline);
        named.or(main.map(OutlineNode::label)).unwrap_or_default()
    }
}

impl OutlineNode {
    pub(crate) fn new(kind: Name, category: Category, label: String, span: &Span) -> Self {
        Self {
            kind,
            category,
            label,
            span: span.clone(),
            parent: None,
            children: Vec::new(),
            options: Vec::new(),
            name: None,
            id: None,
            edge: None,
            is_inline: false,
        }
    }

    /// Its kind key, such as `wait`.
    pub fn kind(&self) -> &Name {
        &self.kind
    }

    /// What sort of node it is.
    pub fn category(&self) -> Category {
        self.category
    }

    /// Its kind and parameters on one line, such as `wait: 2`.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// What else was written for it: a guard's options, a service's timing, a subtree's arguments.
    pub fn options(&self) -> &[String] {
        &self.options
    }

    /// The `name` that its author gave it. The outermost decorator of a node carries it.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The `id` that its author gave it. The outermost decorator of a node carries it.
    pub fn id(&self) -> Option<&Name> {
        self.id.as_ref()
    }

    /// What its parent knows it as: a case, a weight, a score or a role.
    pub fn edge(&self) -> Option<&str> {
        self.edge.as_deref()
    }

    /// Whether it was written beside the kind key of its child, as decorators and services are.
    pub fn is_inline(&self) -> bool {
        self.is_inline
    }

    /// Where its kind key stands.
    pub fn span(&self) -> &Span {
        &self.span
    }

    /// Its parent.
    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    /// Its children, in order.
    pub fn children(&self) -> &[NodeId] {
        &self.children
    }
}
