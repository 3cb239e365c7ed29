//! What traced agents will give as the cause of their next transitions.

use super::*;

#[derive(Serialize, Deserialize)]
pub struct TracedAgents(pub Vec<(ActorId, PendingCauses)>);

#[derive(Serialize, Deserialize)]
pub struct PendingCauses {
    pub due: Vec<(u16, Cause)>,
    pub interrupted: Vec<(u16, Cause)>,
    pub previous_values: Vec<Value>,
}

#[derive(Serialize, Deserialize)]
pub enum Cause {
    Tick,
    Timer,
    Woken,
    Event(Name),
    Key(KeyChange),
    GuardFailed {
        guard: u16,
        change: Option<KeyChange>,
    },
    GuardPreempted {
        guard: u16,
        change: Option<KeyChange>,
    },
    Restart {
        guard: u16,
        change: Option<KeyChange>,
    },
    Stopped,
    Swapped,
    Reloaded,
}

#[derive(Serialize, Deserialize)]
pub struct KeyChange {
    pub key: Name,
    pub from: Value,
    pub to: Value,
}
