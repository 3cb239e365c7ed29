//! How each node's latest run went. Only a traced agent keeps this, and nothing that runs reads it.

use super::note::Note;
use crate::tree::NodeIndex;
use crate::{Host, Transition, Tree};
use foeman_core::GameTime;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Succeeded,
    Failed,
    Aborted,
    /// Its parent chose another child.
    PassedOver,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Attempt {
    /// Places in the order of all that has happened. 0 is before tracing began.
    pub began: u64,
    pub ended: u64,
    /// When it began, or once it is over, when it ended.
    pub time: Option<GameTime>,
    pub end: Option<End>,
    pub note: Option<Note>,
}

static UNTRIED: Attempt = Attempt {
    began: 0,
    ended: 0,
    time: None,
    end: None,
    note: None,
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Attempts {
    nodes: Vec<Attempt>,
    /// Rises with every change.
    pub(super) clock: u64,
}

impl Attempts {
    pub(super) fn of(&self, node: NodeIndex) -> &Attempt {
        self.nodes.get(usize::from(node)).unwrap_or(&UNTRIED)
    }

    fn change(&mut self, node: NodeIndex) -> (&mut Attempt, u64) {
        let index = usize::from(node);
        if self.nodes.len() <= index {
            self.nodes.resize_with(index + 1, Attempt::default);
        }
        self.clock += 1;
        (&mut self.nodes[index], self.clock)
    }

    pub(super) fn set_note(&mut self, node: NodeIndex, note: Option<Note>) {
        self.change(node).0.note = note;
    }

    pub(super) fn add(
        &mut self,
        node: NodeIndex,
        parent: NodeIndex,
        transition: Transition,
        now: GameTime,
    ) {
        let end = match transition {
            Transition::Started => {
                // Whatever the parent waited for has come.
                self.set_note(parent, None);
                let (attempt, began) = self.change(node);
                *attempt = Attempt {
                    began,
                    time: Some(now),
                    ..Attempt::default()
                };
                return;
            }
            Transition::Refused => return self.turn_away(node, End::Failed, now),
            Transition::WindingDown => return,
            // A slow abort ends after its parent has said why it chose another.
            Transition::Aborted if self.of(node).end == Some(End::PassedOver) => End::PassedOver,
            Transition::Succeeded => End::Succeeded,
            Transition::Failed => End::Failed,
            Transition::Aborted => End::Aborted,
        };
        let (attempt, ended) = self.change(node);
        (attempt.ended, attempt.end, attempt.time) = (ended, Some(end), Some(now));
    }

    /// An attempt that ends before the node is entered. It keeps the note that says why.
    pub(super) fn turn_away(&mut self, node: NodeIndex, end: End, now: GameTime) {
        let (attempt, clock) = self.change(node);
        (attempt.began, attempt.ended) = (clock, clock);
        (attempt.end, attempt.time) = (Some(end), Some(now));
    }

    /// What holds for the nodes of `new` that were in `old` too.
    pub(super) fn carried_over<H: Host>(&self, old: &Tree<H>, new: &Tree<H>) -> Self {
        let identities = old.identities.iter().map(|it| (it.place, it.signature));
        let known: BTreeMap<_, _> = identities.zip(&self.nodes).collect();
        let nodes = new.identities.iter().map(|it| {
            let kept = known.get(&(it.place, it.signature));
            kept.map(|&attempt| attempt.clone()).unwrap_or_default()
        });
        Self {
            nodes: nodes.collect(),
            clock: self.clock + 1,
        }
    }
}
