use super::{ANSWER_TIMEOUT, Answer, Body, NoticeKind, Rank, Surroundings};
use crate::math::{flat_direction, signed_angle};
use crate::memory::push_sparingly;
use crate::{Actor, ActorId, Actors, CommandHandle, CommandKind, EndReason, GameTime, Place};
use foeman_store::stored_struct;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Facing {
    focus: Option<Place>,
    sent_focus: Option<Place>,
    last_focused: Option<ActorId>,
    turn: Option<Box<TurnOrder>>,
}

stored_struct!(Facing as Facing { focus, sent_focus, last_focused, turn });

#[derive(Clone, Debug, Serialize, Deserialize)]
struct TurnOrder {
    handle: CommandHandle,
    toward: Place,
    /// In degrees.
    tolerance: f32,
    /// The handle that the host has, while it has one.
    sent: Option<CommandHandle>,
    deadline: GameTime,
}

stored_struct!(TurnOrder as TurnOrder { handle, toward, tolerance, sent, deadline });

impl Actor {
    /// Whether it faces `point` within `tolerance` degrees, seen from above.
    pub fn faces(&self, point: glam::Vec3, tolerance: f32) -> bool {
        let toward = flat_direction(self.position(), point);
        toward.is_none_or(|toward| signed_angle(self.facing(), toward).abs() <= tolerance)
    }
}

impl Body {
    /// What it keeps facing.
    pub fn focus(&self) -> Option<Place> {
        self.facing.focus
    }

    /// Sets or clears what it keeps facing.
    pub fn set_focus(&mut self, focus: Option<Place>) {
        self.changed |= focus != self.facing.focus;
        self.facing.focus = focus;
        self.facing.last_focused = focus.and_then(Place::actor).or(self.facing.last_focused);
    }

    /// The living actor that it focuses, or else focused last.
    pub fn focused_opponent(&self, actors: &Actors) -> Option<ActorId> {
        self.facing
            .last_focused
            .filter(|id| actors.living(*id).is_some())
    }

    /// Leaves it with no [`Body::focused_opponent`], unless it is focusing an actor.
    #[doc(hidden)]
    pub fn forget_last_focus(&mut self) {
        self.facing.last_focused = self.facing.focus.and_then(Place::actor);
    }

    /// Starts a turn, which interrupts an earlier one and ends within `tolerance` degrees of its goal.
    pub fn turn_to(&mut self, toward: Place, tolerance: f32, now: GameTime) -> CommandHandle {
        self.end_any_turn(EndReason::Interrupted);
        let handle = self.new_handle();
        let deadline = now.deadline(ANSWER_TIMEOUT);
        self.facing.turn = Some(Box::new(TurnOrder {
            handle,
            toward,
            tolerance,
            sent: None,
            deadline,
        }));
        self.touch();
        handle
    }

    /// What the body should be turning to at this moment: a turn's goal, else the focus.
    #[inline]
    pub fn facing_goal(&self) -> Option<Place> {
        let turn = self.facing.turn.as_ref().filter(|turn| turn.sent.is_some());
        turn.map(|turn| turn.toward).or(self.facing.sent_focus)
    }

    pub(super) fn end_any_turn(&mut self, reason: EndReason) {
        if let Some(handle) = self.facing.turn.as_ref().map(|turn| turn.handle) {
            self.end_turn(handle, NoticeKind::ended(reason));
        }
    }

    pub(super) fn end_turn(&mut self, handle: CommandHandle, ending: NoticeKind) -> bool {
        let Some(turn) = self.facing.turn.take_if(|turn| turn.handle == handle) else {
            return false;
        };
        self.stops
            .extend(turn.sent.map(|sent| (sent, ending.end_reason())));
        self.notify(handle, Rank::Tree, ending);
        true
    }

    pub(super) fn answer_turn(&mut self, handle: CommandHandle, answer: &Answer) -> bool {
        let Some(turn) = self
            .facing
            .turn
            .as_mut()
            .filter(|turn| turn.sent == Some(handle))
        else {
            return false;
        };
        if let Some(ending) = answer.ending() {
            turn.sent = None;
            let own = turn.handle;
            self.end_turn(own, ending);
        }
        true
    }

    pub(super) fn update_turn(&mut self, around: &Surroundings<'_>) -> GameTime {
        let blocked = self.taken_channels().has_face();
        let Some(turn) = &mut self.facing.turn else {
            return GameTime::NEVER;
        };
        if blocked {
            turn.deadline = around.now.deadline(ANSWER_TIMEOUT);
        }
        let ending = match around
            .actors
            .get(self.agent)
            .zip(turn.toward.position(around.actors))
        {
            None => NoticeKind::FAILED,
            Some((me, goal)) if me.faces(goal, turn.tolerance) => {
                NoticeKind::ended(EndReason::Completed)
            }
            Some(_) if around.now >= turn.deadline => NoticeKind::ended(EndReason::TimedOut),
            Some(_) => return GameTime::ZERO,
        };
        let handle = turn.handle;
        self.end_turn(handle, ending);
        GameTime::NEVER
    }

    pub(super) fn suspend_blocked_turn(&mut self) {
        if self.taken_channels().has_face()
            && let Some(sent) = self.facing.turn.as_mut().and_then(|turn| turn.sent.take())
        {
            push_sparingly(&mut self.stops, (sent, EndReason::Interrupted));
        }
    }

    pub(super) fn send_facing(&mut self, send: &mut impl FnMut(CommandKind)) {
        let free = !self.taken_channels().has_face();
        let focus = self.facing.focus.filter(|_| free);
        if std::mem::replace(&mut self.facing.sent_focus, focus) != focus {
            send(CommandKind::Face(focus));
        }
        if let Some(mut turn) = self.facing.turn.take_if(|turn| free && turn.sent.is_none()) {
            let handle = *turn.sent.insert(self.new_handle());
            send(CommandKind::Turn {
                handle,
                toward: turn.toward,
            });
            self.facing.turn = Some(turn);
        }
    }
}
