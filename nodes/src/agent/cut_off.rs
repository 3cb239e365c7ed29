//! An actor that an agent has found no way to.

use super::{AgentState, Lease};
use foeman_core::{ActorId, GameTime, Seconds};
use foeman_store::stored_struct;
use serde::{Deserialize, Serialize};

/// After a move to an actor finds no way, `token` leaves that actor's pools to others for so long.
const TOKEN_PAUSE: Seconds = Seconds::new(3.0);
const CHECK_INTERVAL: Seconds = Seconds::new(1.0);

#[derive(Clone, Debug, Serialize, Deserialize)]
#[doc(hidden)]
pub struct CutOff {
    pub from: ActorId,
    failed: GameTime,
    /// When to see whether a way has opened.
    pub next_check: GameTime,
}

stored_struct!(CutOff as CutOff { from, failed, next_check });

#[doc(hidden)]
impl CutOff {
    pub fn new(from: ActorId, now: GameTime) -> Self {
        Self {
            from,
            failed: now,
            next_check: now.deadline(CHECK_INTERVAL),
        }
    }

    pub fn still_holds(&mut self, now: GameTime) {
        self.next_check = now.deadline(CHECK_INTERVAL);
    }
}

#[doc(hidden)]
impl AgentState {
    pub fn is_cut_off_from(&self, actor: ActorId) -> bool {
        self.cut_off.as_ref().is_some_and(|it| it.from == actor)
    }

    pub(crate) fn leaves_tokens_of(&self, target: ActorId, now: GameTime) -> bool {
        self.token_pause(target).is_some_and(|over| now < over)
    }

    /// Until when it leaves a target's tokens to others.
    pub(crate) fn token_pause(&self, target: ActorId) -> Option<GameTime> {
        let cut_off = self.cut_off.as_ref().filter(|it| it.from == target)?;
        Some(cut_off.failed.deadline(TOKEN_PAUSE))
    }

    pub fn holds_tokens(&self) -> bool {
        let mut leases = self.leases.iter();
        leases.any(|(_, lease)| {
            matches!(
                lease,
                Lease::Tokens {
                    granted: Some(true)
                }
            )
        })
    }
}
