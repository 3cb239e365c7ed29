//! The nodes, services and functions that files can name.

mod bindings;
mod declared;
mod export;
mod function;
mod node_type;
mod schema;
mod stand_ins;

pub use function::Arguments;
pub use node_type::{Category, NodeType};
pub(crate) use node_type::{Entry, Factory, WHOLE};
pub use schema::NodeDescription;
pub use stand_ins::StandInError;

use crate::Host;
use foeman_core::load::{Registry, RegistryError};
use std::fmt;

/// The nodes, services and functions that trees can name. It starts with the standard ones.
///
/// Services and functions each have their own names, so a task and a service may share one.
pub struct NodeRegistry<H: Host> {
    pub(crate) nodes: Registry<Entry<H>>,
    pub(crate) services: Registry<Entry<H>>,
    pub(crate) functions: Registry<Entry<H>>,
}

impl<H: Host> NodeRegistry<H> {
    /// A registry of the standard nodes.
    pub fn new() -> Self {
        let mut registry = Self {
            nodes: Registry::new("node"),
            services: Registry::new("service"),
            functions: Registry::new("function"),
        };
        crate::standard::register(&mut registry);
        registry
    }

    /// Adds one of a game's own, whose name must have a prefix, as `game.howl` does.
    pub fn add(&mut self, name: &str, node: NodeType<H>) -> Result<(), RegistryError> {
        let (description, entry) = node.named(name);
        self.part(entry.category).add(description, entry)
    }

    /// Adds one of a library's own, whose name has no prefix. It replaces any of that name.
    #[doc(hidden)]
    pub fn add_standard(&mut self, name: &str, node: NodeType<H>) {
        let (description, entry) = node.named(name);
        self.part(entry.category).add_standard(description, entry);
    }

    fn part(&mut self, category: Category) -> &mut Registry<Entry<H>> {
        match category {
            Category::Service => &mut self.services,
            Category::Function => &mut self.functions,
            _ => &mut self.nodes,
        }
    }
}

impl<H: Host> Default for NodeRegistry<H> {
    fn default() -> Self {
        Self::new()
    }
}

impl<H: Host> Clone for NodeRegistry<H> {
    fn clone(&self) -> Self {
        Self {
            nodes: self.nodes.clone(),
            services: self.services.clone(),
            functions: self.functions.clone(),
        }
    }
}

impl<H: Host> fmt::Debug for NodeRegistry<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list()
            .entries(self.entries().map(|(description, _)| description.name()))
            .finish()
    }
}
