//! The word that recordings and debug drawing show for what an agent is doing.

use crate::{Mind, Name, Value};
use foeman_bt::Type;

/// What an agent's `key` holds, or else the name of the outermost running node that has one, or in
/// a tree without names, what its first enum key holds.
pub(crate) fn state_of(mind: &Mind, key: &str) -> Option<Name> {
    let state = mind.tree()?;
    let held = |key: &str| match state.blackboard().get(key)? {
        Value::Name(name) => Some(name.clone()),
        Value::Tag(tag) => Some(tag.name().clone()),
        _ => None,
    };
    held(key).or_else(|| {
        let (outline, keys) = (state.tree().outline(), state.tree().blackboard());
        // A named root would be the answer for ever.
        if outline
            .nodes()
            .iter()
            .skip(1)
            .any(|node| node.name().is_some())
        {
            let mut running = state.active_nodes().filter(|node| node.index() > 0);
            return running
                .find_map(|node| outline.node(node)?.name())
                .map(Name::new);
        }
        let (_, first) = keys
            .keys()
            .find(|(_, key)| matches!(key.key_type(), Type::Enum(_)))?;
        held(first.name().as_str())
    })
}
