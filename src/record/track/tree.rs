//! An agent's running branch and its blackboard.

use super::{ActorFrame, replace_list};
use crate::record::entries::field_text;
use crate::record::format::{Branch, Fact, Key, point};
use crate::{Game, Mind, Value};
use foeman_bt::Tree;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct TreeTracker {
    tree: Option<Arc<Tree<Game>>>,
    branch: Branch,
    values: Vec<Value>,
}

impl TreeTracker {
    /// Returns whether anything has changed.
    pub fn record(&mut self, out: &mut ActorFrame<'_>, mind: &Mind) -> bool {
        let facts = out.frame.facts.len();
        let tree = mind.tree().map(|state| state.tree());
        let is_fresh = out.is_fresh || tree.map(Arc::as_ptr) != self.tree.as_ref().map(Arc::as_ptr);
        if is_fresh {
            self.tree = tree.cloned();
            self.branch.tree = tree.map_or(0, |tree| out.trees.number(tree, &mut out.frame.trees));
            self.values.clear();
        }
        let running = mind
            .tree()
            .into_iter()
            .flat_map(|state| state.active_nodes());
        if replace_list(
            &mut self.branch.running,
            running.map(|node| node.index() as u32),
        ) || is_fresh
        {
            out.add(Fact::Branch(self.branch.clone()));
        }
        let Some(board) = mind.tree().map(|state| state.blackboard()) else {
            return out.frame.facts.len() > facts;
        };
        for (index, (key, info)) in board.keys().enumerate() {
            let value = board.read(key);
            match self.values.get_mut(index) {
                Some(last) if last == value => continue,
                Some(last) => *last = value.clone(),
                None => self.values.push(value.clone()),
            }
            let position = if let Value::Point(at) = value {
                Some(point(*at))
            } else {
                None
            };
            out.add(Fact::Key(Key {
                name: info.name().clone(),
                text: field_text(value.into(), out.roster),
                position,
            }));
        }
        out.frame.facts.len() > facts
    }
}
