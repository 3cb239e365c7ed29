//! The nodes that are due.

use crate::tree::NodeIndex;

/// The nodes from this one on are listed, and share the last bit of the mask.
const LISTED: NodeIndex = 63;

/// A set of nodes that gives them up in tree order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Agenda {
    mask: u64,
    /// In order.
    #[allow(
        clippy::box_collection,
        reason = "it is rarely needed, and every agent has one"
    )]
    listed: Option<Box<Vec<NodeIndex>>>,
}

impl Agenda {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.mask == 0
    }

    #[inline]
    pub fn insert(&mut self, node: NodeIndex) {
        self.mask |= 1 << node.min(LISTED);
        if node >= LISTED {
            self.list(node);
        }
    }

    #[inline(never)]
    fn list(&mut self, node: NodeIndex) {
        let listed = self.listed.get_or_insert_default();
        if let Err(place) = listed.binary_search(&node) {
            listed.insert(place, node);
        }
    }

    #[inline]
    pub fn remove(&mut self, node: NodeIndex) {
        if node < LISTED {
            self.mask &= !(1 << node);
        } else {
            self.unlist(node);
        }
    }

    #[inline(never)]
    fn unlist(&mut self, node: NodeIndex) {
        if let Some(listed) = &mut self.listed {
            listed.retain(|&other| other != node);
            self.mask &= !(u64::from(listed.is_empty()) << LISTED);
        }
    }

    /// The first node at or after `floor`.
    #[inline]
    pub fn first_from(&self, floor: NodeIndex) -> Option<NodeIndex> {
        match (self.mask & u64::MAX << floor.min(LISTED)).trailing_zeros() as NodeIndex {
            node @ ..LISTED => Some(node),
            LISTED => self
                .listed
                .as_ref()?
                .iter()
                .copied()
                .find(|&node| node >= floor),
            _ => None,
        }
    }
}
