use super::{AgentStatus, Archetype, CutOff, Lease, Outbox, TierChoice};
use crate::EventKind;
use crate::services::{Listed, WorldService};
use foeman_bt::{RunId, Value};
use foeman_combat::FighterState;
use foeman_core::memory::push_sparingly;
use foeman_core::{Actor, ActorId, Body, GameTime, Name, Rng, Seconds, Vec3};
use foeman_perception::{PerceptionEvent, PerceptionState, SenseInput};
use foeman_space::NavFilter;
use foeman_store::{Fault, stored_struct};
use serde::{Deserialize, Serialize};

/// The most reports, and the most percepts, that wait for an agent. Past that the oldest go.
const MAX_WAITING: usize = 1024;

/// All of an agent's private state but its tree's.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[doc(hidden)]
pub struct AgentState {
    pub status: AgentStatus,
    pub is_traced: bool,
    /// A recording wants its explanations, which the host does not get unless it is traced.
    #[serde(skip)]
    pub is_recorded: bool,
    /// Its target or role has changed, and the rest of it has not heard yet.
    pub is_reassigned: bool,
    pub tier: TierChoice,
    /// The target for whose tokens a branch waits.
    pub awaits_tokens: Option<ActorId>,
    /// The place of its role in its set, if that role has a way of moving.
    pub moves_as_role: Option<u32>,
    pub body: Body,
    pub perception: PerceptionState,
    pub inbox: Vec<SenseInput>,
    /// What the tree has yet to see.
    pub percepts: Vec<PerceptionEvent>,
    /// The serial number of the first of `percepts`.
    pub first_percept: u64,
    pub leases: Vec<(RunId, Lease)>,
    pub fighter: Option<Box<FighterState>>,
    pub rng: Rng,
    pub filter: NavFilter,
    pub home: Vec3,
    /// In place of the archetype's.
    pub think_interval: Option<Seconds>,
    /// The tree does not run before this.
    pub next_think: GameTime,
    pub group: Option<Name>,
    /// The tree that it was placed with, in place of the archetype's.
    pub spawn_tree: Option<Name>,
    /// The keys that it was placed with, which a reset gives back.
    pub spawn_keys: Vec<(Name, Value)>,
    pub cut_off: Option<Box<CutOff>>,
}

stored_struct!(AgentState as AgentState {
    status, is_traced, is_reassigned, body, perception, inbox, percepts, first_percept, leases,
    fighter, rng, filter, home, think_interval, next_think, group, spawn_tree, spawn_keys, cut_off,
    tier, awaits_tokens, moves_as_role,
} except { is_recorded });

#[doc(hidden)]
impl AgentState {
    pub fn new(id: ActorId, actor: &Actor, archetype: &Archetype, rng: Rng) -> Self {
        let mut state = Self {
            status: AgentStatus::Active,
            is_traced: false,
            is_recorded: false,
            is_reassigned: false,
            tier: TierChoice::Unplaced,
            awaits_tokens: None,
            moves_as_role: None,
            body: Body::new(id),
            perception: PerceptionState::default(),
            inbox: Vec::new(),
            percepts: Vec::new(),
            first_percept: 0,
            leases: Vec::new(),
            fighter: None,
            rng,
            filter: archetype
                .filter
                .clone()
                .with_size(actor.radius(), actor.height()),
            home: actor.position(),
            think_interval: None,
            next_think: GameTime::ZERO,
            group: None,
            spawn_tree: None,
            spawn_keys: Vec::new(),
            cut_off: None,
        };
        // A fighter is sure to need these, and a spawn is a better time to allocate than a fight.
        if archetype.has_sets {
            state.inbox.reserve_exact(2);
            state.percepts.reserve_exact(4);
            state.leases.reserve_exact(4);
            state.body.reserve_lists();
        }
        state
    }

    pub fn explains_itself(&self) -> bool {
        self.is_traced || self.is_recorded
    }

    /// Queues a report for the next sense phase.
    pub fn receive(&mut self, input: SenseInput) {
        if let (SenseInput::Call(new), Some(SenseInput::Call(old))) =
            (&input, self.inbox.last_mut())
            && old.source == new.source
        {
            if new.witnessed > old.witnessed {
                *old = *new;
            }
            return;
        }
        if self.inbox.len() >= MAX_WAITING {
            self.inbox.drain(..MAX_WAITING / 2);
        }
        push_sparingly(&mut self.inbox, input);
    }

    /// Passes what perception found on to the log, to targeting and to the tree.
    pub fn dispatch_percepts(
        &mut self,
        percepts: impl Iterator<Item = PerceptionEvent>,
        archetype: &Archetype,
        now: GameTime,
        outbox: &mut Outbox,
    ) {
        let id = self.body.agent();
        for percept in percepts {
            if let Some(kind) = EventKind::of_percept(&percept) {
                outbox.raise(now, id, kind);
            }
            let concerns_targeting = !matches!(
                percept,
                PerceptionEvent::Sensed(_) | PerceptionEvent::Lost { .. }
            );
            if concerns_targeting && archetype.targeting.is_some() {
                outbox.percepts.push((id, percept.clone()));
            }
            push_sparingly(&mut self.percepts, percept);
        }
        self.drop_percepts(self.percepts.len().saturating_sub(MAX_WAITING));
    }

    pub fn drop_percepts(&mut self, count: usize) {
        self.first_percept += self.percepts.drain(..count).len() as u64;
    }

    /// The index of the first percept numbered `serial` or later, and moves `serial` past it.
    pub(crate) fn percept_index(&self, serial: &mut u64) -> Option<usize> {
        let index = usize::try_from(serial.saturating_sub(self.first_percept)).ok()?;
        self.percepts.get(index)?;
        *serial = self.first_percept + index as u64 + 1;
        Some(index)
    }

    /// What its runs hold of a service, oldest first.
    pub(crate) fn leases_from<S: WorldService + Listed>(
        &self,
    ) -> impl DoubleEndedIterator<Item = &S::Lease> {
        self.leases.iter().filter_map(|(_, lease)| match lease {
            Lease::Service(lease) => S::own_lease(lease),
            _ => None,
        })
    }

    /// Refuses a stored count that no game could have reached, and that would soon run out.
    pub fn check(&self) -> Result<(), Fault> {
        let is_sound = self.first_percept < 1 << 62;
        is_sound
            .then_some(())
            .ok_or_else(|| Fault::damaged("an agent's count of percepts is too high"))
    }
}
