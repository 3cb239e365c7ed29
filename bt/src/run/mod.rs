//! The executor.

mod agenda;
mod attempts;
mod branch;
mod cell;
mod guard;
mod hindrance;
mod lifecycle;
mod note;
mod pending_causes;
mod progress;
mod reload;
mod snapshot;
mod state;
mod stored;
mod sweep;
mod tick;
mod trace;
mod waits;
mod walk;

pub use branch::Branch;
pub use hindrance::{Hindrance, HindranceKind};
pub use note::Note;
pub use pending_causes::PendingCauses;
pub use progress::RunId;
pub use snapshot::{SnapshotError, TreeSnapshot};
pub use state::{MAX_QUEUED_EVENTS, TreeState};
pub use stored::Undecoded;
pub use tick::Tick;
pub use trace::{Cause, KeyChange, Trace, Transition};
