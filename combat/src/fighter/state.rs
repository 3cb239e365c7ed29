use super::actions::{Chosen, LastDecision};
use super::chain::Chain;
use super::cooldowns::Cooldowns;
use super::runs::Run;
use crate::sets::ActionSet;
use crate::{Decision, Explanation, RunHandle, RunStatus, SetKind, SetLibrary};
use foeman_core::math::is_sane;
use foeman_core::{ActorId, GameTime, Name, Seconds, Stimulus, Tag};
use foeman_store::stored_struct;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::mem;

/// The most stimuli that wait for one think. Beyond it the oldest is dropped.
pub(super) const MAX_STIMULI: usize = 64;
/// How many outcomes a handle's owner has time to read.
const KEPT_OUTCOMES: usize = 8;

/// What actions and reactions each have one of.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Track {
    pub chain: Chain,
    pub cooldowns: Cooldowns,
    pub running: Option<Run>,
}

stored_struct!(Track as Track { chain, cooldowns, running });

/// All that one agent remembers about its actions and reactions. It refers to sets by name.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct FighterState {
    /// False before its first call, and after death.
    pub(super) active: bool,
    pub(super) shut_down: bool,
    pub(super) logging: bool,
    pub(super) has_changed: bool,
    pub(super) view_changed: bool,
    pub(super) handles_issued: u32,
    /// `NEVER` while the timer has nothing to do.
    pub(super) next_poll: GameTime,
    /// The target whose full pool held it back at its last poll.
    pub(super) refused_by: Option<ActorId>,
    pub(super) recovered_at: GameTime,
    pub(super) role: Option<Tag>,
    pub(super) stimuli: VecDeque<Stimulus>,
    pub(super) actions: Track,
    pub(super) reactions: Track,
    /// The action that waits for the settling.
    pub(super) chosen: Option<Chosen>,
    /// When each trigger rule last answered.
    pub(super) rules_answered: Vec<(Name, GameTime)>,
    pub(super) outcomes: VecDeque<(RunHandle, RunStatus)>,
    pub(super) decision: LastDecision,
    pub(super) explanations: VecDeque<Explanation>,
}

stored_struct!(FighterState as FighterState {
    active, shut_down, logging, has_changed as has_news, view_changed, handles_issued, next_poll, refused_by, recovered_at,
    role, stimuli, actions, reactions, chosen, rules_answered, outcomes, decision, explanations,
});

impl FighterState {
    /// When [`Fighter::think`](crate::Fighter::think) next has work, notices of its body aside.
    #[inline]
    pub fn next_due(&self) -> GameTime {
        if !self.stimuli.is_empty() {
            GameTime::ZERO
        } else if self.shut_down {
            GameTime::NEVER
        } else {
            let cooldowns =
                [&self.actions, &self.reactions].map(|track| track.cooldowns.next_end());
            let action = self
                .actions
                .running
                .as_ref()
                .map_or(GameTime::NEVER, Run::next_due);
            self.next_poll
                .min(action)
                .min(cooldowns[0])
                .min(cooldowns[1])
        }
    }

    /// Queues a stimulus for the next think. A number in it that is NaN or out of range counts as
    /// not given. At most 64 wait, and then the oldest goes.
    pub fn receive(&mut self, mut stimulus: Stimulus) {
        stimulus.origin = stimulus.origin.filter(|origin| is_sane(*origin));
        stimulus.direction = stimulus.direction.filter(|direction| is_sane(*direction));
        if !stimulus.magnitude.is_finite() {
            stimulus.magnitude = 0.0;
        }
        if self.stimuli.len() >= MAX_STIMULI {
            self.stimuli.pop_front();
        }
        self.stimuli.push_back(stimulus);
    }

    /// The target whose full pool held it back at its last poll.
    #[doc(hidden)]
    #[inline]
    pub fn refused_by(&self) -> Option<ActorId> {
        self.refused_by
            .filter(|_| self.next_poll != GameTime::NEVER)
    }

    /// Brings its next poll forward, as the pool that held it back has room.
    #[doc(hidden)]
    pub fn poll_at(&mut self, now: GameTime) {
        self.next_poll = now;
    }

    /// Has this agent raise its decisions and explanations as events.
    pub fn set_logging(&mut self, on: bool) {
        self.logging = on;
    }

    /// The role that its sets are resolved for.
    pub fn role(&self) -> Option<&Tag> {
        self.role.as_ref()
    }

    /// The name of the set in force.
    pub fn set_in_force(&self, kind: SetKind) -> Option<&Name> {
        self.track(kind)
            .chain
            .in_force
            .as_ref()
            .map(|set| &set.name)
    }

    /// The name of the set that overrides all others.
    pub fn overriding_set(&self, kind: SetKind) -> Option<&Name> {
        self.track(kind).chain.overriding.as_ref()
    }

    /// Whether another set comes into force when what is running ends.
    pub fn is_swap_waiting(&self, kind: SetKind) -> bool {
        self.track(kind).chain.waiting
    }

    /// The id of the running action or reaction. It counts from when its command is sent.
    pub fn running(&self, kind: SetKind) -> Option<&Name> {
        self.track(kind).running.as_ref().map(|run| &run.id)
    }

    /// The handle of the running action or reaction, whoever started it.
    pub(crate) fn running_handle(&self, kind: SetKind) -> Option<RunHandle> {
        self.track(kind).running.as_ref().map(|run| run.handle)
    }

    /// What has become of a request. The last eight outcomes are remembered.
    pub fn status(&self, handle: RunHandle) -> RunStatus {
        let mut runs = self.actions.running.iter().chain(&self.reactions.running);
        if let Some(run) = runs.find(|run| run.handle == handle) {
            return RunStatus::Running {
                accepted: run.accepted,
            };
        }
        if self
            .chosen
            .as_ref()
            .is_some_and(|chosen| chosen.handle == handle)
        {
            return RunStatus::Waiting;
        }
        let outcome = self.outcomes.iter().find(|(ended, _)| *ended == handle);
        outcome.map_or(RunStatus::Forgotten, |(_, status)| status.clone())
    }

    /// Whether any [`FighterState::status`] has changed since the last call.
    #[doc(hidden)]
    pub fn take_news(&mut self) -> bool {
        mem::take(&mut self.has_changed)
    }

    /// The time until an entry's cooldown is over.
    pub fn cooldown_remaining(&self, kind: SetKind, id: &str, now: GameTime) -> Seconds {
        let mut active = self.track(kind).cooldowns.active();
        let slot = active.find(|slot| slot.id == id);
        slot.map_or(Seconds::ZERO, |slot| slot.until.since(now))
    }

    /// The time until offensive actions may start again.
    pub fn recovery_remaining(&self, now: GameTime) -> Seconds {
        self.recovered_at.since(now)
    }

    /// The last weighing of its actions, since the library was last replaced.
    pub fn last_decision(&self, library: &SetLibrary) -> Option<Decision> {
        self.decision.spell_out(library)
    }

    /// The time of [`Self::last_decision`], which costs nothing to ask for.
    #[doc(hidden)]
    pub fn last_decided(&self) -> GameTime {
        self.decision.time
    }

    /// How its latest stimuli and calls to react were dealt with, oldest first: the last eight, or
    /// more if they came in one tick.
    pub fn explanations(&self) -> impl DoubleEndedIterator<Item = &Explanation> {
        self.explanations.iter()
    }

    pub(crate) fn action_set<'l>(&self, library: &'l SetLibrary) -> Option<&'l ActionSet> {
        library.action_set(self.actions.chain.in_force.as_ref())
    }

    pub(super) fn track(&self, kind: SetKind) -> &Track {
        match kind {
            SetKind::Actions => &self.actions,
            SetKind::Reactions => &self.reactions,
        }
    }

    pub(super) fn track_mut(&mut self, kind: SetKind) -> &mut Track {
        match kind {
            SetKind::Actions => &mut self.actions,
            SetKind::Reactions => &mut self.reactions,
        }
    }

    pub(super) fn new_handle(&mut self) -> RunHandle {
        self.handles_issued = self.handles_issued.wrapping_add(1);
        RunHandle::from_bits(self.handles_issued)
    }

    pub(super) fn record_outcome(&mut self, handle: RunHandle, status: RunStatus) {
        if self.outcomes.len() >= KEPT_OUTCOMES {
            self.outcomes.pop_front();
        }
        self.outcomes.push_back((handle, status));
        self.has_changed = true;
    }
}
