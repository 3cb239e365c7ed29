//! The `if` and `when` layers of a node.

use super::draft::{Draft, Written};
use crate::tree::{Guard, Kind};
use crate::{Category, Compiler, Host, InputDef, Key, Type};
use foeman_core::Seconds;
use foeman_core::load::{Node, OneOrMany, Spanned};
use schemars::JsonSchema;
use serde::Deserialize;

/// How often a watched condition that reads the world is checked, unless the author says.
pub(crate) const DEFAULT_POLL: Seconds = Seconds::new(0.1);

/// What a `when` may interrupt.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Abort {
    /// Only its own branch, when it turns false.
    #[serde(rename = "self")]
    Own,
    /// Only a later child of its selector, when it turns true.
    Lower,
    /// Either.
    Both,
}

/// What a guard watches. Whether it may pre-empt is known once its parents are.
pub(super) struct Watch {
    pub abort: Option<Spanned<Abort>>,
    pub restart_keys: Vec<Key>,
}

impl<H: Host> Compiler<'_, H> {
    pub(super) fn entry_guard(&mut self, written: &Written<'_>) -> Option<Draft<H>> {
        let (draft, _) = self.draft(written, Category::Decorator, |this| {
            let condition = Some(this.predicate(&written.parameters.clone().into()));
            Some(Kind::Guard(Box::new(Guard {
                condition,
                ..Guard::default()
            })))
        });
        draft
    }

    /// `node` is the whole map, in which `when` and its options stand.
    pub(super) fn watching_guard(
        &mut self,
        written: &Written<'_>,
        node: &Node,
    ) -> Option<Draft<H>> {
        let mut watch = Watch {
            abort: None,
            restart_keys: Vec::new(),
        };
        let (draft, _) = self.draft(written, Category::Decorator, |this| {
            let condition = node
                .get("when")
                .map(|when| this.predicate(&when.clone().into()));
            watch.abort = node.get("abort").and_then(|abort| this.read(abort));
            let keys = node
                .get("restart_on_change")
                .and_then(|keys| this.read::<OneOrMany<Node>>(keys));
            let keys = keys.iter().flat_map(|keys| keys.iter());
            watch.restart_keys = keys
                .filter_map(|key| Some(this.output_of_type(key, &Type::Any)?.0))
                .collect();
            let interval = node.get("poll").cloned().map(InputDef::from);
            let reads_world = condition
                .as_ref()
                .is_some_and(|condition| condition.reads_world);
            if let (Some(interval), Some(_), false) = (&interval, &condition, reads_world) {
                let message = "`poll` does nothing: this condition is checked when its keys change";
                this.diagnostics.warning(interval.span(), message);
            }
            let poll = Some(this.input_or(&interval, DEFAULT_POLL)).filter(|_| reads_world);
            let aborts_self = watch.abort.as_deref() != Some(&Abort::Lower);
            Some(Kind::Guard(Box::new(Guard {
                condition,
                aborts_self,
                outranks: None,
                poll,
            })))
        });
        let mut draft = draft?;
        let options = ["abort", "poll", "restart_on_change"]
            .into_iter()
            .filter(|&key| key != written.name);
        for (key, value) in options.filter_map(|key| Some((key, node.get(key)?))) {
            let words = value.as_list().unwrap_or(std::slice::from_ref(value));
            let words: Vec<_> = words.iter().filter_map(Node::as_str).collect();
            draft
                .outline
                .options
                .push(format!("{key}: {}", words.join(", ")));
        }
        draft.watch = Some(watch);
        Some(draft)
    }
}
