//! Who commands a body: three channels (move, face, ability), and one winner on each.

mod abilities;
mod facing;
mod headway;
mod moves;
mod notice;
mod plan;

pub use abilities::{AbilityEvent, AbilityRequest, BodyAbility, Channels, Refusal};
pub use moves::{MoveRequest, Surroundings};
pub use notice::{Answer, Notice, NoticeKind, Rank};

use crate::memory::{prefetch, push_sparingly};
use crate::{
    ActorId, Actors, Command, CommandHandle, CommandKind, EndReason, Gait, GameTime, Seconds,
};
use abilities::RunningAbility;
use facing::Facing;
use foeman_store::stored_struct;
use moves::MoveOrder;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// How long a command may go unanswered.
const ANSWER_TIMEOUT: Seconds = Seconds::new(10.0);

/// One agent's side of the conversation with its host.
///
/// Trees, actions and reactions ask it for things and read its [`Notice`]s. Once a tick,
/// [`Body::flush`] sends the host what changed among the winners.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Body {
    agent: ActorId,
    next_serial: u32,
    /// There is something for `flush` to look at.
    changed: bool,
    /// Nothing needs `update` before this.
    next_check: GameTime,
    staggered_until: Option<GameTime>,
    #[serde(default)]
    paused: bool,
    gait: Gait,
    sent_gait: Gait,
    facing: Facing,
    /// The last is the winner.
    moves: Vec<MoveOrder>,
    /// The host is taking it up a ladder or over a gap.
    on_link: bool,
    /// Two only while a reaction runs beside something else.
    abilities: Vec<RunningAbility>,
    /// `None` until the host lists them, and then every ability is tried.
    available: Option<Arc<[BodyAbility]>>,
    notices: Vec<Notice>,
    stops: Vec<(CommandHandle, EndReason)>,
    events: Vec<AbilityEvent>,
}

stored_struct!(Body as Body {
    agent, next_serial, changed, next_check, staggered_until, paused, gait, sent_gait, facing,
    moves, on_link, abilities, available, notices, stops, events,
});

impl Body {
    /// The idle body of `agent`.
    pub fn new(agent: ActorId) -> Self {
        Self {
            agent,
            next_serial: 0,
            changed: false,
            next_check: GameTime::NEVER,
            staggered_until: None,
            paused: false,
            gait: Gait::default(),
            sent_gait: Gait::default(),
            facing: Facing::default(),
            moves: Vec::new(),
            on_link: false,
            abilities: Vec::new(),
            available: None,
            notices: Vec::new(),
            stops: Vec::new(),
            events: Vec::new(),
        }
    }

    /// Makes the room that a move and an ability need.
    #[doc(hidden)]
    pub fn reserve_lists(&mut self) {
        self.moves.reserve_exact(1);
        self.abilities.reserve_exact(1);
        self.notices.reserve_exact(2);
        self.stops.reserve_exact(2);
        self.events.reserve_exact(2);
    }

    /// Whose body it is.
    #[inline]
    pub fn agent(&self) -> ActorId {
        self.agent
    }

    /// An idle body for another id, with this one's abilities, gait and pause.
    #[must_use]
    #[doc(hidden)]
    pub fn reissued(&self, agent: ActorId) -> Self {
        Self {
            available: self.available.clone(),
            gait: self.gait,
            paused: self.paused,
            ..Self::new(agent)
        }
    }

    /// The pace of its moves.
    #[inline]
    pub fn gait(&self) -> Gait {
        self.gait
    }

    /// Sets the pace of its moves.
    pub fn set_gait(&mut self, gait: Gait) {
        self.changed |= gait != self.gait;
        self.gait = gait;
    }

    /// Interrupts every ability, and holds all three channels until then. [`GameTime::NEVER`] holds
    /// them until [`Body::end_stagger`]. A later call replaces the time.
    pub fn stagger(&mut self, until: GameTime) {
        self.staggered_until = Some(until);
        self.end_abilities(EndReason::Interrupted, |_| true);
        self.touch();
    }

    /// Ends a stagger.
    pub fn end_stagger(&mut self) {
        self.staggered_until = None;
        self.touch();
    }

    /// Holds it as a stagger does. The two are kept apart, so that neither ends the other.
    #[doc(hidden)]
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        self.end_abilities(EndReason::Interrupted, |_| paused);
        self.touch();
    }

    /// Whether it is staggered or paused.
    #[inline]
    pub fn is_staggered(&self) -> bool {
        self.paused || self.staggered_until.is_some()
    }

    /// Ends a move, turn or ability from the brain's side, and says whether it was running. The
    /// caller knows of it, so there is no notice.
    pub fn cancel(&mut self, handle: CommandHandle, reason: EndReason) -> bool {
        let ended = NoticeKind::ended(reason);
        let found = self.end_ability(handle, ended.clone(), true)
            || self.end_move(handle, ended.clone())
            || self.end_turn(handle, ended);
        self.notices.retain(|notice| notice.handle != handle);
        found
    }

    /// Ends everything that runs, with notices, and clears the focus.
    pub fn stop_all(&mut self, reason: EndReason) {
        self.end_abilities(reason, |_| true);
        while let Some(handle) = self.moves.last().map(|order| order.handle) {
            self.end_move(handle, NoticeKind::ended(reason));
        }
        self.end_any_turn(reason);
        self.set_focus(None);
    }

    /// Stops everything and forgets what it was told, as when an agent is reset. Handles are not reused.
    pub fn reset(&mut self) {
        self.stop_all(EndReason::Cancelled);
        self.set_paused(false);
        self.end_stagger();
        self.set_on_link(false);
        self.set_gait(Gait::default());
        self.forget_last_focus();
    }

    /// Takes the host's answer to a command, and says whether it was still awaited. A late or
    /// repeated answer changes nothing.
    pub fn answer(&mut self, handle: CommandHandle, answer: Answer) -> bool {
        self.answer_ability(handle, &answer)
            || self.answer_move(handle, &answer)
            || self.answer_turn(handle, &answer)
    }

    /// When [`Body::update`] or a reader of notices next has work.
    #[inline]
    pub fn next_due(&self) -> GameTime {
        if self.notices.is_empty() {
            self.next_check
        } else {
            GameTime::ZERO
        }
    }

    /// Has the next [`Body::update`] look at everything.
    #[doc(hidden)]
    pub fn review_soon(&mut self) {
        self.next_check = GameTime::ZERO;
    }

    /// Ends staggers, times commands out, notices arrivals and asks for new paths.
    pub fn update(&mut self, around: &Surroundings<'_>) {
        if around.now < self.next_check {
            return;
        }
        if self
            .staggered_until
            .is_some_and(|until| around.now >= until)
        {
            self.end_stagger();
        }
        let abilities = self.update_abilities(around.now);
        let others = self.update_move(around).min(self.update_turn(around));
        self.next_check = abilities
            .min(others)
            .min(self.staggered_until.unwrap_or(GameTime::NEVER));
    }

    /// Takes the oldest notice for commands of this rank.
    pub fn take_notice(&mut self, rank: Rank) -> Option<Notice> {
        let index = self.notices.iter().position(|notice| notice.rank == rank)?;
        Some(self.notices.remove(index))
    }

    /// Whether [`Body::take_notice`] has something for this rank.
    #[doc(hidden)]
    pub fn has_notice(&self, rank: Rank) -> bool {
        self.notices.iter().any(|notice| notice.rank == rank)
    }

    /// Whether [`Body::flush`] or [`Body::drain_events`] may have anything to give.
    #[inline]
    #[doc(hidden)]
    pub fn has_output(&self) -> bool {
        self.changed || !self.events.is_empty()
    }

    /// Appends the commands that bring the host up to date: stops first, abilities last.
    pub fn flush(&mut self, actors: &Actors, commands: &mut Vec<Command>) {
        if !std::mem::take(&mut self.changed) {
            return;
        }
        self.suspend_losing_moves();
        self.suspend_blocked_turn();
        let agent = self.agent;
        let mut send = |kind| commands.push(Command { agent, kind });
        for (handle, reason) in self.stops.drain(..) {
            send(CommandKind::Stop { handle, reason });
        }
        if std::mem::replace(&mut self.sent_gait, self.gait) != self.gait {
            send(CommandKind::SetGait(self.gait));
        }
        self.send_facing(&mut send);
        self.send_move(&mut send);
        self.send_abilities(actors, &mut send);
    }

    /// The abilities that the host began or that ended since the last call, for the event log.
    pub fn drain_events(&mut self) -> impl Iterator<Item = AbilityEvent> {
        self.events.drain(..)
    }

    /// The channels that the tree's moves and focus must leave alone at the moment.
    #[inline]
    pub fn taken_channels(&self) -> Channels {
        let by_stagger = if self.is_staggered() {
            Channels::MoveAndFace
        } else {
            Channels::Nothing
        };
        self.abilities
            .iter()
            .fold(by_stagger, |taken, ability| taken.union(ability.takes))
    }

    /// Starts loading what it keeps on the heap.
    #[doc(hidden)]
    #[inline]
    pub fn prefetch_lists(&self) {
        prefetch(&self.moves[..]);
        prefetch(&self.abilities[..]);
        prefetch(&self.notices[..]);
    }

    fn new_handle(&mut self) -> CommandHandle {
        self.next_serial = self.next_serial.wrapping_add(1);
        CommandHandle::from_parts(self.agent, self.next_serial)
    }

    fn touch(&mut self) {
        self.changed = true;
        self.next_check = GameTime::ZERO;
    }

    fn notify(&mut self, handle: CommandHandle, rank: Rank, kind: NoticeKind) {
        push_sparingly(&mut self.notices, Notice { handle, rank, kind });
        self.touch();
    }
}
