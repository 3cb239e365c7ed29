//! The services' own events as the world reports them.

use super::{Event, EventKind};
use foeman_combat::{CombatEvent, TargetingEvent, TokenEvent};
use foeman_core::{AbilityEvent, ActorId, GameTime, NoticeKind};
use foeman_perception::PerceptionEvent;

impl EventKind {
    pub(crate) fn of_percept(percept: &PerceptionEvent) -> Option<Self> {
        Some(match *percept {
            PerceptionEvent::Sensed(ref sensed) => Self::Sensed {
                sense: sensed.sense.clone(),
                source: sensed.source,
                position: sensed.position,
                strength: sensed.strength,
            },
            PerceptionEvent::Lost {
                ref sense,
                source,
                position,
                ..
            } => Self::Lost {
                sense: sense.clone(),
                source,
                position,
            },
            PerceptionEvent::Forgotten { source, .. } => Self::Forgotten { source },
            PerceptionEvent::AwarenessChanged {
                source, old, new, ..
            } => Self::AwarenessChanged { source, old, new },
            PerceptionEvent::ThreatTargetChanged { old, new, .. } => {
                Self::ThreatTargetChanged { target: new, old }
            }
            PerceptionEvent::TaunterChanged { old, new, .. } => {
                Self::TaunterChanged { target: new, old }
            }
            _ => return None,
        })
    }

    pub(crate) fn of_ability(
        AbilityEvent {
            ability,
            target,
            kind,
            ..
        }: AbilityEvent,
    ) -> Option<Self> {
        Some(match kind {
            NoticeKind::Accepted => Self::AbilityStarted { ability, target },
            NoticeKind::Refused(reason) => Self::AbilityRefused {
                ability,
                target,
                reason,
            },
            NoticeKind::Ended {
                reason, success, ..
            } => Self::AbilityEnded {
                ability,
                target,
                reason,
                success,
            },
            _ => return None,
        })
    }
}

impl Event {
    #[doc(hidden)]
    pub fn of_targeting(time: GameTime, event: TargetingEvent) -> Option<Self> {
        let (agent, kind) = match event {
            TargetingEvent::TargetRegistered { target, .. } => {
                (None, EventKind::TargetRegistered { target })
            }
            TargetingEvent::TargetChanged {
                agent, old, new, ..
            } => (Some(agent), EventKind::TargetChanged { target: new, old }),
            TargetingEvent::TargetLost {
                agent,
                target,
                reason,
                ..
            } => (Some(agent), EventKind::TargetLost { target, reason }),
            TargetingEvent::Orphaned {
                target,
                agents,
                reason,
                ..
            } => (
                None,
                EventKind::Orphaned {
                    target,
                    agents,
                    reason,
                },
            ),
            TargetingEvent::RoleChanged {
                agent,
                target,
                old,
                new,
                ..
            } => (Some(agent), EventKind::RoleChanged { target, old, new }),
            _ => return None,
        };
        Some(Self::new(time, agent, kind))
    }

    /// Runs that the host never accepted are left out: the ability's own event tells of those.
    pub(crate) fn of_combat(time: GameTime, event: CombatEvent) -> Option<Self> {
        let agent = event.agent();
        let kind = match event {
            CombatEvent::Token(event) => {
                return of_token(event).map(|(agent, kind)| Self::new(time, agent, kind));
            }
            CombatEvent::ActionStarted { action, target, .. } => {
                EventKind::ActionStarted { action, target }
            }
            CombatEvent::ActionEnded {
                action,
                target,
                reason,
                success,
                accepted: true,
                ..
            } => EventKind::ActionEnded {
                action,
                target,
                reason,
                success,
            },
            CombatEvent::ReactionStarted {
                reaction,
                rule,
                context,
                ..
            } => EventKind::ReactionStarted {
                reaction,
                target: context.target,
                stimulus: context.event_tag,
                rule,
                magnitude: context.magnitude,
                position: context.point,
            },
            CombatEvent::ReactionEnded {
                reaction,
                reason,
                success,
                accepted: true,
                ..
            } => EventKind::ReactionEnded {
                reaction,
                reason,
                success,
            },
            CombatEvent::CooldownStarted {
                kind, id, length, ..
            } => EventKind::CooldownStarted {
                kind,
                id,
                seconds: length,
            },
            CombatEvent::CooldownEnded { kind, id, .. } => EventKind::CooldownEnded { kind, id },
            CombatEvent::SetChanged { kind, old, new, .. } => {
                EventKind::SetChanged { kind, old, new }
            }
            CombatEvent::Explained { explanation, .. } => EventKind::Explained {
                text: explanation.to_string(),
                source: explanation.source,
            },
            _ => return None,
        };
        Some(Self::new(time, agent, kind))
    }
}

fn of_token(event: TokenEvent) -> Option<(Option<ActorId>, EventKind)> {
    Some(match event {
        TokenEvent::Claimed {
            holder,
            target,
            tag,
            cost,
            ..
        } => (Some(holder), EventKind::TokenClaimed { target, tag, cost }),
        TokenEvent::Released {
            holder,
            target,
            tag,
            cost,
            ..
        } => (Some(holder), EventKind::TokenReleased { target, tag, cost }),
        TokenEvent::Refused {
            holder,
            target,
            tag,
            cost,
            ..
        } => (Some(holder), EventKind::TokenRefused { target, tag, cost }),
        TokenEvent::Availability {
            target,
            tag,
            free,
            budget,
            ..
        } => (
            None,
            EventKind::TokenAvailability {
                target,
                tag,
                free,
                budget,
            },
        ),
        TokenEvent::BudgetChanged {
            target,
            tag,
            budget,
            ..
        } => (
            None,
            EventKind::BudgetChanged {
                target,
                tag,
                budget,
            },
        ),
        _ => return None,
    })
}
