//! Finds the first breakpoint that a frame hits.

use super::messages::{Breakpoint, Hit, NodeMark, Trigger};
use crate::Name;
use crate::record::format::{Branch, Fact, Frame, NodeEnding, TreePicture, Who};
use std::collections::BTreeMap;

#[derive(Default)]
pub(crate) struct Breakpoints {
    pub list: Vec<Breakpoint>,
    trees: BTreeMap<u32, TreePicture>,
    agents: BTreeMap<Who, Latest>,
}

#[derive(Default)]
struct Latest {
    name: String,
    branch: Branch,
    keys: BTreeMap<Name, String>,
}

/// What one agent did in one frame.
#[derive(Default)]
struct Change<'a> {
    branch_before: Option<Branch>,
    endings: &'a [(u32, NodeEnding)],
    /// Each key with its old and its new value.
    keys: Vec<(&'a Name, String, &'a str)>,
}

impl Breakpoints {
    /// It must see every frame.
    pub fn observe(&mut self, frame: &Frame) -> Option<Hit> {
        (self.trees).extend(frame.trees.iter().map(|tree| (tree.id, tree.clone())));
        let mut changes = BTreeMap::<Who, Change<'_>>::new();
        for (who, fact) in &frame.facts {
            let agent = self.agents.entry(*who).or_default();
            match fact {
                Fact::Identity(identity) => agent.name = identity.name.to_string(),
                Fact::Gone(()) => drop(self.agents.remove(who)),
                Fact::Branch(branch) => {
                    let before = std::mem::replace(&mut agent.branch, branch.clone());
                    changes.entry(*who).or_default().branch_before = Some(before);
                }
                Fact::Endings(endings) => changes.entry(*who).or_default().endings = endings,
                Fact::Key(key) => {
                    let old = agent.keys.insert(key.name.clone(), key.text.clone());
                    if let Some(old) = old.filter(|old| *old != key.text) {
                        (changes.entry(*who).or_default().keys).push((&key.name, old, &key.text));
                    }
                }
                _ => {}
            }
        }
        self.list
            .iter()
            .enumerate()
            .find_map(|(index, breakpoint)| {
                let is_meant = |who: Who| breakpoint.agent.is_none_or(|agent| agent == who);
                let mut meant = changes.iter().filter(|(who, _)| is_meant(**who));
                meant.find_map(|(&who, change)| {
                    let agent = self.agents.get(&who)?;
                    let deed = self.deed(&breakpoint.trigger, &agent.branch, change)?;
                    Some(Hit {
                        breakpoint: index,
                        who,
                        time: frame.time,
                        text: format!("{}: {deed}", agent.name),
                    })
                })
            })
    }

    /// What happened in words, if it is what the trigger waits for.
    fn deed(&self, trigger: &Trigger, now: &Branch, change: &Change<'_>) -> Option<String> {
        let before = change.branch_before.as_ref().unwrap_or(now);
        match trigger {
            Trigger::Change { key } => {
                let (_, old, new) = change.keys.iter().find(|(name, ..)| *name == key)?;
                Some(format!("`{key}` went from {old} to {new}"))
            }
            Trigger::Abort(mark) => {
                let (node, tree) = self.find(mark, before).or_else(|| self.find(mark, now))?;
                // A decorator fails when it aborts the node that it is written on.
                let layers = tree.nodes[node as usize..]
                    .iter()
                    .take_while(|it| it.is_inline);
                let written = node..=node + layers.count() as u32;
                (change.endings.iter())
                    .any(|(ended, how)| written.contains(ended) && *how == NodeEnding::Aborted)
                    .then(|| format!("`{}` was aborted", title(tree, node)))
            }
            Trigger::Start(mark) => {
                let (node, tree) = self.find(mark, now)?;
                let was_running =
                    (self.find(mark, before)).is_some_and(|(old, _)| before.running.contains(&old));
                let ends = (change.endings.iter())
                    .filter(|(ended, how)| *ended == node && *how != NodeEnding::Refused);
                // Each run that began has either ended or still runs.
                let runs = ends.count() + usize::from(now.running.contains(&node));
                (runs > usize::from(was_running))
                    .then(|| format!("`{}` started", title(tree, node)))
            }
        }
    }

    fn find(&self, mark: &NodeMark, branch: &Branch) -> Option<(u32, &TreePicture)> {
        let tree = (self.trees.get(&branch.tree)).filter(|tree| tree.name == mark.tree)?;
        let alike = (0..)
            .zip(&tree.nodes)
            .filter(|(_, node)| node.label == mark.label);
        let nearest = alike.min_by_key(|(index, _): &(u32, _)| index.abs_diff(mark.node));
        Some((nearest?.0, tree))
    }
}

fn title(tree: &TreePicture, node: u32) -> &str {
    let node = &tree.nodes[node as usize];
    node.name.as_ref().unwrap_or(&node.label)
}
