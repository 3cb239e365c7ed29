//! What a node says of why it fails, waits, or leaves a child out.

use super::attempts::End;
use crate::tree::NodeIndex;
use crate::{
    Blackboard, Branch, Decorator, Host, Key, Predicate, RunId, Status, Tick, TreeState, Value,
};
use foeman_core::{GameTime, Name};
use std::borrow::Cow;

/// The rest of a sentence whose subject is a node, such as `was false`.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub text: Cow<'static, str>,
    /// The values that decided it.
    pub values: Vec<(Name, Value)>,
    /// When it stops being so.
    pub until: Option<GameTime>,
}

impl Note {
    pub fn new(text: impl Into<Cow<'static, str>>) -> Self {
        Self {
            text: text.into(),
            values: Vec::new(),
            until: None,
        }
    }

    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.values.push((Name::new(name), value.into()));
        self
    }

    /// Adds what some keys hold.
    pub fn with_keys(mut self, keys: &[Key], board: &Blackboard) -> Self {
        let named = board.keys().filter(|(key, _)| keys.contains(key));
        self.values
            .extend(named.map(|(key, info)| (info.name().clone(), board.read(key).clone())));
        self
    }

    pub fn until(self, until: impl Into<Option<GameTime>>) -> Self {
        Self {
            until: until.into(),
            ..self
        }
    }
}

impl<H: Host> Tick<'_, '_, H> {
    /// Says why this run fails, or why a decorator keeps its child from starting, for a recording
    /// to show. The text follows the node's name, as in `had no ammunition`. It is made only for an
    /// agent that is traced or recorded.
    #[inline]
    pub fn explain(&mut self, text: impl FnOnce() -> String) {
        self.note(|_| Note::new(text()));
    }

    /// As [`Self::explain`], with values and a time.
    #[doc(hidden)]
    #[inline]
    pub fn note(&mut self, note: impl FnOnce(&Self) -> Note) {
        if self.is_traced() {
            self.set_note(self.node, Some(note(self)));
        }
    }

    /// Notes why, and gives the status of a run that fails.
    #[doc(hidden)]
    #[inline]
    pub fn fail(&mut self, note: impl FnOnce(&Self) -> Note) -> Status {
        self.note(note);
        Status::Failure
    }

    /// Fails a decorator that does not admit, with its own note of why.
    #[doc(hidden)]
    #[inline]
    pub fn refuse(&mut self, decorator: &impl Decorator<H>) -> Status {
        if self.is_traced() {
            self.set_note(self.node, decorator.refusal(self));
        }
        Status::Failure
    }

    #[inline]
    pub(crate) fn is_traced(&self) -> bool {
        self.agent.tracer.is_some()
    }

    #[cold]
    pub(super) fn set_note(&mut self, node: NodeIndex, note: Option<Note>) {
        if let Some(tracer) = &mut self.agent.tracer {
            tracer.attempts.set_note(node, note);
        }
    }

    /// As [`Self::test`], and notes the answer with the values that gave it.
    #[inline]
    pub(crate) fn test_and_note(&mut self, predicate: &Predicate) -> bool {
        match self.is_traced() {
            false => self.test(predicate),
            true => self.test_with_note(predicate),
        }
    }

    #[cold]
    fn test_with_note(&mut self, predicate: &Predicate) -> bool {
        let (holds, note) = predicate.witness(self);
        self.set_note(self.node, Some(note));
        holds
    }

    /// Notes that a branch would not have got past `gate`, one of its decorators.
    #[inline]
    pub(super) fn note_refusal(&mut self, branch: NodeIndex, gate: NodeIndex) {
        if let Some(tracer) = &mut self.agent.tracer {
            (branch..=gate).for_each(|node| tracer.attempts.turn_away(node, End::Failed, self.now));
        }
    }
}

impl<H: Host> Branch<'_, '_, H> {
    /// Notes why this composite leaves out each child for which `why` has a note.
    #[inline]
    pub(crate) fn pass_over(&mut self, why: impl Fn(usize, &Self) -> Option<Note>) {
        if !self.is_traced() {
            return;
        }
        let (tree, now) = (self.tick.tree, self.now);
        for (ordinal, &child) in tree.node(self.node).children.iter().enumerate() {
            if let (Some(note), Some(tracer)) = (why(ordinal, self), &mut self.agent.tracer) {
                tracer.attempts.turn_away(child, End::PassedOver, now);
                tracer.attempts.set_note(child, Some(note));
            }
        }
    }

    /// What people call a child.
    pub(crate) fn child_title(&self, ordinal: usize) -> &str {
        let child = self.tree.node(self.node).children[ordinal];
        self.tree.outline().title(child.into())
    }
}

impl<H: Host> TreeState<H> {
    /// Replaces what a run has noted, as the host answers it.
    #[doc(hidden)]
    #[inline]
    pub fn note(&mut self, run: RunId, note: impl FnOnce(Option<&Note>) -> Option<Note>) {
        if self.agent.tracer.is_some()
            && let Some((node, tracer)) = self.node_of(run).zip(self.agent.tracer.as_mut())
        {
            let note = note(tracer.attempts.of(node.0).note.as_ref());
            tracer.attempts.set_note(node.0, note);
        }
    }
}
