//! One agent's actions and reactions.

mod actions;
mod chain;
mod cooldowns;
mod explain;
mod launch;
mod lifecycle;
mod reactions;
mod rules;
mod runs;
mod selection;
mod state;
mod swaps;
mod view;
mod weigh;
mod windows;

pub use runs::{RunHandle, RunStatus};
pub use selection::{Cause, ReactionChoice};
pub use state::FighterState;
pub use view::{CooldownView, FighterView, RunView};

pub(crate) use weigh::Tally;

use crate::{CombatEvent, Loadout, NoticeFilters, Outbox, SetLibrary, Situation, Tokens};
use foeman_core::{ActorId, Actors, Body, GameTime, Rng};
use foeman_space::{Collision, Navigation};

/// The frozen world that every agent reads while it thinks.
#[derive(Clone, Copy)]
pub struct Battlefield<'a> {
    now: GameTime,
    library: &'a SetLibrary,
    actors: &'a Actors,
    tokens: &'a Tokens,
    navigation: Option<&'a dyn Navigation>,
    collision: Option<&'a dyn Collision>,
    logging: bool,
}

impl<'a> Battlefield<'a> {
    /// A world with no level, where sight is never blocked and there is always room.
    pub fn new(
        now: GameTime,
        library: &'a SetLibrary,
        actors: &'a Actors,
        tokens: &'a Tokens,
    ) -> Self {
        Self {
            now,
            library,
            actors,
            tokens,
            navigation: None,
            collision: None,
            logging: false,
        }
    }

    /// Sets the level.
    pub fn with_level(
        mut self,
        navigation: Option<&'a dyn Navigation>,
        collision: Option<&'a dyn Collision>,
    ) -> Self {
        (self.navigation, self.collision) = (navigation, collision);
        self
    }

    /// Has every agent raise its decisions and explanations as events.
    pub fn with_logging(mut self, on: bool) -> Self {
        self.logging = on;
        self
    }
}

/// What belongs to one agent. Its body says who it is.
#[derive(Debug)]
pub struct FighterParts<'a> {
    loadout: &'a Loadout,
    pub(crate) state: &'a mut FighterState,
    pub(crate) body: &'a mut Body,
    rng: &'a mut Rng,
}

impl<'a> FighterParts<'a> {
    /// Borrows an agent's archetype, state, body and random stream.
    pub fn new(
        loadout: &'a Loadout,
        state: &'a mut FighterState,
        body: &'a mut Body,
        rng: &'a mut Rng,
    ) -> Self {
        Self {
            loadout,
            state,
            body,
            rng,
        }
    }

    pub(crate) fn reborrow(&mut self) -> FighterParts<'_> {
        FighterParts::new(self.loadout, self.state, self.body, self.rng)
    }
}

/// One agent, borrowed for some calls. It changes only its own parts and the outbox, so many can
/// think at once. What they ask for happens in [`Outbox::settle`].
pub struct Fighter<'a> {
    field: Battlefield<'a>,
    id: ActorId,
    loadout: &'a Loadout,
    state: &'a mut FighterState,
    body: &'a mut Body,
    rng: &'a mut Rng,
    outbox: &'a mut Outbox,
    opponent: Option<ActorId>,
    awareness: Option<&'a dyn Fn(ActorId) -> bool>,
    fallback_filters: Option<&'a NoticeFilters>,
    /// Steps go to the newest explanation.
    explaining: bool,
}

impl<'a> Fighter<'a> {
    /// An agent whose opponent is the actor that its body focuses, or focused last.
    #[inline]
    pub fn new(field: Battlefield<'a>, parts: FighterParts<'a>, outbox: &'a mut Outbox) -> Self {
        Self {
            field,
            id: parts.body.agent(),
            opponent: parts.body.focused_opponent(field.actors),
            loadout: parts.loadout,
            state: parts.state,
            body: parts.body,
            rng: parts.rng,
            outbox,
            awareness: None,
            fallback_filters: None,
            explaining: false,
        }
    }

    /// Sets its opponent, such as its assigned target. A dead one counts as none.
    #[inline]
    pub fn with_opponent(mut self, opponent: Option<ActorId>) -> Self {
        self.opponent = opponent.filter(|id| self.field.actors.living(*id).is_some());
        self
    }

    /// Sets how to tell whether it is aware of an actor. By default it is aware of everybody.
    pub fn with_awareness(mut self, is_aware_of: &'a dyn Fn(ActorId) -> bool) -> Self {
        self.awareness = Some(is_aware_of);
        self
    }

    /// Sets the noticing filters that apply when its archetype lists none.
    pub fn with_fallback_filters(mut self, filters: &'a NoticeFilters) -> Self {
        self.fallback_filters = Some(filters);
        self
    }

    /// Who it is.
    pub fn id(&self) -> ActorId {
        self.id
    }

    /// Its state.
    pub fn state(&self) -> &FighterState {
        self.state
    }

    /// Its random stream.
    pub fn rng(&mut self) -> &mut Rng {
        self.rng
    }

    /// It and its opponent as a gate would see them, unless it has been removed.
    pub fn situation(&self) -> Option<Situation<'_>> {
        self.situation_against(self.opponent)
    }

    /// One tick's work: the host's answers, then stimuli, then follow-ups and the polling timer.
    /// Call [`Body::update`] first. An agent can be skipped until [`FighterState::next_due`], as long
    /// as its body has no notices.
    pub fn think(&mut self) {
        self.catch_up();
        if self.is_alive() {
            self.answer_stimuli();
            self.try_follow_ups();
            self.poll();
        } else {
            self.shut_down();
        }
    }

    fn is_alive(&self) -> bool {
        self.field.actors.living(self.id).is_some()
    }

    fn is_logging(&self) -> bool {
        self.field.logging || self.state.logging
    }

    fn raise(&mut self, event: CombatEvent) {
        self.outbox.events.push(event);
    }

    fn situation_against(&self, target: Option<ActorId>) -> Option<Situation<'_>> {
        let bare = Situation::new(self.field.actors, self.id, self.field.now)?;
        Some(Situation {
            tokens: Some(self.field.tokens),
            navigation: self.field.navigation,
            collision: self.field.collision,
            awareness: self.awareness,
            scratch: Some(&self.outbox.scratch),
            tag_changes: self.outbox.tag_changes(self.id),
            ..bare.with_target(target)
        })
    }
}
