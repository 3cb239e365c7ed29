//! What a client's HUD and effects may know about an agent's actions and reactions.

use super::FighterState;
use crate::SetKind;
use foeman_core::{ActorId, GameTime, Name, Seconds, Tag};
use serde::{Deserialize, Serialize};
use std::mem;

/// A small summary of one agent. It holds instants, so it does not change as time passes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FighterView {
    /// Its role.
    pub role: Option<Tag>,
    /// The action set in force.
    pub action_set: Option<Name>,
    /// The reaction set in force.
    pub reaction_set: Option<Name>,
    /// The running action.
    pub action: Option<RunView>,
    /// The running reaction.
    pub reaction: Option<RunView>,
    /// The cooldowns that are running.
    pub cooldowns: Vec<CooldownView>,
}

/// A running action or reaction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RunView {
    /// Its id.
    pub id: Name,
    /// At whom.
    pub target: Option<ActorId>,
    /// When its command was sent.
    pub since: GameTime,
}

/// A running cooldown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CooldownView {
    /// Of an action or of a reaction.
    pub kind: SetKind,
    /// That entry's id.
    pub id: Name,
    /// When it is over.
    pub until: GameTime,
    /// How long it was when it began.
    pub length: Seconds,
}

impl FighterState {
    /// Every running cooldown, those of actions first.
    pub fn cooldowns(&self) -> impl Iterator<Item = CooldownView> {
        SetKind::BOTH.into_iter().flat_map(|kind| {
            self.track(kind)
                .cooldowns
                .active()
                .map(move |slot| CooldownView {
                    kind,
                    id: slot.id.clone(),
                    until: slot.until,
                    length: slot.length,
                })
        })
    }

    /// The summary for clients.
    pub fn view(&self) -> FighterView {
        let run = |kind| {
            self.track(kind).running.as_ref().map(|run| RunView {
                id: run.id.clone(),
                target: run.target,
                since: run.since,
            })
        };
        FighterView {
            role: self.role.clone(),
            action_set: self.set_in_force(SetKind::Actions).cloned(),
            reaction_set: self.set_in_force(SetKind::Reactions).cloned(),
            action: run(SetKind::Actions),
            reaction: run(SetKind::Reactions),
            cooldowns: self.cooldowns().collect(),
        }
    }

    /// Whether [`FighterState::view`] has changed since the last call.
    pub fn take_view_changed(&mut self) -> bool {
        mem::take(&mut self.view_changed)
    }

    /// What [`FighterState::take_view_changed`] would say.
    #[inline]
    #[doc(hidden)]
    pub fn has_view_changed(&self) -> bool {
        self.view_changed
    }
}
