//! A running action or reaction, from its command to its end.

use super::Fighter;
use crate::sets::{CooldownDef, Entry};
use crate::tokens::Cooling;
use crate::{CombatEvent, Denial, SetKind, SwapMode};
use foeman_core::{
    AbilityContext, ActorId, CommandHandle, EndReason, GameTime, Name, Notice, NoticeKind, Seconds,
    Tag,
};
use foeman_store::{stored_enum, stored_newtype, stored_struct};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Names one request of one agent for an action or a reaction. An action's follow-ups share it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RunHandle(u32);

stored_newtype!(RunHandle as u32);

impl RunHandle {
    /// The handle as a number.
    pub fn to_bits(self) -> u32 {
        self.0
    }

    /// The handle that [`RunHandle::to_bits`] gave this number for.
    pub fn from_bits(bits: u32) -> Self {
        Self(bits)
    }
}

/// What has become of a request.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RunStatus {
    /// The action is chosen, and starts at the next settling if its tokens are still there.
    Waiting,
    /// Its command has been sent.
    Running {
        /// Whether the host has said yes.
        accepted: bool,
    },
    /// It never started, as after [`Denial::LostRace`], and cost nothing.
    NotStarted(Denial),
    /// The host refused it for this reason, and it cost nothing.
    Refused(Name),
    /// It is over.
    Ended {
        /// Why.
        reason: EndReason,
        /// Whether it did its job.
        success: bool,
    },
    /// The handle is too old, or not this agent's.
    Forgotten,
}

stored_enum!(RunStatus as RunStatus {
    Waiting, Running { accepted }, NotStarted(denial), Refused(name), Ended { reason, success },
    Forgotten,
});

impl RunStatus {
    /// Whether it succeeded, once that is known.
    pub fn outcome(&self) -> Option<bool> {
        match self {
            Self::Waiting | Self::Running { .. } => None,
            Self::Ended { success, .. } => Some(*success),
            _ => Some(false),
        }
    }
}

/// It keeps its own copy of all that its end needs, so a reload cannot make it leak.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Run {
    pub handle: RunHandle,
    pub command: CommandHandle,
    pub id: Name,
    pub target: Option<ActorId>,
    pub since: GameTime,
    pub accepted: bool,
    pub tags: Arc<[Tag]>,
    pub cooldown: CooldownDef,
    /// A reaction's, until it is accepted; an action's, if the call gave one.
    pub context: Option<Box<AbilityContext>>,
    pub recovery: Seconds,
    /// The recovery that the action before it has earned, if it is a follow-up.
    pub follows: Option<Seconds>,
    /// The open windows that have follow-ups.
    pub open_windows: Vec<Name>,
    /// Those whose follow-ups wait until some time.
    pub delayed_windows: Vec<(Name, GameTime)>,
    /// When it breaks off, if it is a feint. It is zero once it has.
    pub feints_at: Option<GameTime>,
    pub wait_for_end: bool,
    pub rule: Option<Name>,
}

stored_struct!(Run as Run {
    handle, command, id, target, since, accepted, tags, cooldown, context, recovery, follows,
    open_windows, delayed_windows, feints_at, wait_for_end, rule,
});

impl Run {
    pub fn new(entry: &Entry, handle: RunHandle, command: CommandHandle, since: GameTime) -> Self {
        Self {
            handle,
            command,
            id: entry.id.clone(),
            target: None,
            since,
            accepted: false,
            tags: entry.adds_tags.clone(),
            cooldown: entry.cooldown,
            context: None,
            recovery: Seconds::ZERO,
            follows: None,
            open_windows: Vec::new(),
            delayed_windows: Vec::new(),
            feints_at: None,
            wait_for_end: true,
            rule: None,
        }
    }
}

impl Fighter<'_> {
    /// Stops the action or the reaction by hand, and says whether there was one. The usual reason is
    /// [`EndReason::Cancelled`], without success.
    pub fn stop(&mut self, kind: SetKind, reason: EndReason, success: bool) -> bool {
        self.catch_up();
        let chosen = self.state.chosen.take_if(|_| kind == SetKind::Actions);
        let unstarted = chosen.filter(|chosen| !chosen.is_follow_up);
        if let Some(chosen) = &unstarted {
            self.state
                .record_outcome(chosen.handle, RunStatus::Ended { reason, success });
            self.restart_timer();
        }
        self.stop_run(kind, reason, success) || unstarted.is_some()
    }

    /// Cancels one request, as when its branch is aborted, and says whether it was still going.
    pub fn cancel(&mut self, handle: RunHandle) -> bool {
        self.catch_up();
        let is_reaction = self.state.running_handle(SetKind::Reactions) == Some(handle);
        let kind = if is_reaction {
            SetKind::Reactions
        } else {
            SetKind::Actions
        };
        self.state.status(handle).outcome().is_none()
            && self.stop(kind, EndReason::Cancelled, false)
    }

    pub(super) fn begin_run(&mut self, kind: SetKind, run: Run) {
        run.tags
            .iter()
            .for_each(|tag| self.outbox.add_tag(self.id, tag));
        self.state.track_mut(kind).running = Some(run);
        (self.state.has_changed, self.state.view_changed) = (true, true);
    }

    pub(super) fn stop_run(&mut self, kind: SetKind, reason: EndReason, success: bool) -> bool {
        let Some(run) = &self.state.track(kind).running else {
            return false;
        };
        self.body.cancel(run.command, reason);
        self.end_run(kind, RunStatus::Ended { reason, success });
        true
    }

    pub(super) fn read_notice(&mut self, kind: SetKind, notice: Notice) {
        let running = self.state.track(kind).running.as_ref();
        if running.is_none_or(|run| run.command != notice.handle) {
            return;
        }
        match notice.kind {
            NoticeKind::Accepted => self.accept_run(kind),
            NoticeKind::Refused(reason) => self.end_run(kind, RunStatus::Refused(reason)),
            NoticeKind::Ended { reason, success } => {
                self.end_run(kind, RunStatus::Ended { reason, success })
            }
            NoticeKind::WindowOpened(name) if kind == SetKind::Actions => self.open_window(name),
            NoticeKind::WindowClosed(name) if kind == SetKind::Actions => self.close_window(&name),
            _ => {}
        }
    }

    fn accept_run(&mut self, kind: SetKind) {
        let Some(run) = &mut self.state.track_mut(kind).running else {
            return;
        };
        run.accepted = true;
        let (agent, id, target) = (self.id, run.id.clone(), run.target);
        let (cooldown, since, rule) = (run.cooldown, run.since, run.rule.clone());
        let detached = (!run.wait_for_end).then_some(run.command);
        let started = match kind {
            SetKind::Actions => CombatEvent::ActionStarted {
                agent,
                action: id.clone(),
                target,
            },
            SetKind::Reactions => CombatEvent::ReactionStarted {
                agent,
                reaction: id.clone(),
                rule: rule.clone(),
                context: run.context.take().unwrap_or_default(),
            },
        };
        self.raise(started);
        self.commit_cooldown(kind, &id, cooldown);
        if let Some(rule) = rule {
            self.state
                .rules_answered
                .retain(|(other, _)| *other != rule);
            self.state.rules_answered.push((rule, since));
        }
        self.state.has_changed = true;
        if let Some(command) = detached {
            self.body.detach(command);
            let (reason, success) = (EndReason::Completed, true);
            self.end_run(kind, RunStatus::Ended { reason, success });
        }
    }

    /// Ends what runs, and with it the request. The body already knows.
    fn end_run(&mut self, kind: SetKind, status: RunStatus) {
        let Some(run) = self.close_run(kind, &status) else {
            return;
        };
        if kind == SetKind::Actions {
            self.state.chosen = None;
            let was_refused = matches!(status, RunStatus::Refused(_));
            let unused = was_refused && run.follows.is_none();
            let cooling = if unused {
                Cooling::Skipped
            } else {
                Cooling::Usual
            };
            self.outbox.release_action(self.id, cooling);
            let recovered_at = self.field.now.deadline(run.recovery_owed());
            self.state.recovered_at = self.state.recovered_at.max(recovered_at);
            self.restart_timer();
        }
        self.state.record_outcome(run.handle, status);
        if self.state.is_swap_waiting(kind) {
            self.swap(kind, SwapMode::Immediate);
        }
    }

    /// Takes the tags off and raises the event, which is all that happens before a follow-up.
    pub(super) fn close_run(&mut self, kind: SetKind, status: &RunStatus) -> Option<Run> {
        let run = self.state.track_mut(kind).running.take()?;
        run.tags
            .iter()
            .for_each(|tag| self.outbox.remove_tag(self.id, tag));
        self.state.view_changed = true;
        self.outbox
            .events
            .extend(run.last_event(self.id, kind, status));
        if run.accepted
            && matches!(
                status,
                RunStatus::Ended {
                    reason: EndReason::Interrupted,
                    ..
                }
            )
        {
            self.refund_cooldown(kind, &run.id, run.cooldown.interrupt_refund.get());
        }
        Some(run)
    }
}

impl Run {
    /// When it next has a follow-up to try, or breaks off.
    pub fn next_due(&self) -> GameTime {
        let delays = self.delayed_windows.iter().map(|(_, time)| *time);
        let open = (!self.open_windows.is_empty()).then_some(GameTime::ZERO);
        delays
            .chain(open)
            .chain(self.feints_at)
            .min()
            .unwrap_or(GameTime::NEVER)
    }

    /// A combo recovers as the last of its steps that ran and has a recovery.
    pub fn recovery_owed(&self) -> Seconds {
        let own = Some(self.recovery).filter(|own| self.accepted && !own.is_zero());
        own.or(self.follows).unwrap_or_default()
    }

    fn last_event(&self, agent: ActorId, kind: SetKind, status: &RunStatus) -> Option<CombatEvent> {
        let (id, target, accepted) = (self.id.clone(), self.target, self.accepted);
        Some(match (kind, status.clone()) {
            (SetKind::Actions, RunStatus::Refused(reason)) => CombatEvent::ActionRefused {
                agent,
                action: id,
                reason,
            },
            (SetKind::Reactions, RunStatus::Refused(reason)) => CombatEvent::ReactionRefused {
                agent,
                reaction: id,
                reason,
            },
            (SetKind::Actions, RunStatus::Ended { reason, success }) => CombatEvent::ActionEnded {
                agent,
                action: id,
                target,
                reason,
                success,
                accepted,
            },
            (SetKind::Reactions, RunStatus::Ended { reason, success }) => {
                CombatEvent::ReactionEnded {
                    agent,
                    reaction: id,
                    target,
                    reason,
                    success,
                    accepted,
                }
            }
            _ => return None,
        })
    }
}
