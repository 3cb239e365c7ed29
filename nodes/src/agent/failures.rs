//! The words for what a run asked for and did not get.

use crate::prelude::*;
use foeman_combat::{Denial, RunStatus};
use foeman_core::{EndReason, NoticeKind};
use foeman_eqs::Finished;

/// What a run has noted for as long as its command is a move.
pub(super) const MOVING: &str = "is on its way";

pub(super) fn denied(denial: &Denial) -> Note {
    Note::new(format!("could not start: {denial}"))
}

fn refused(reason: &Name) -> Note {
    Note::new(format!("was refused by the game: {reason}"))
}

fn ended(reason: EndReason, is_move: bool) -> Note {
    Note::new(match (reason, is_move) {
        (EndReason::Completed, true) => "could not get there: it found no way, or was blocked",
        (EndReason::Completed, false) => "ended without success",
        (EndReason::TimedOut, true) => "made no progress, and timed out",
        (EndReason::TimedOut, false) => "timed out",
        (EndReason::Interrupted, _) => "was interrupted",
        _ => "was cancelled",
    })
}

/// A task's status for an action or a reaction.
pub(super) fn run_result(status: &RunStatus, cx: &mut Cx) -> Status {
    if status.outcome() != Some(false) {
        return status.outcome().map_or(Status::Waiting, Status::from);
    }
    cx.fail(|_| match status {
        RunStatus::NotStarted(denial) => denied(denial),
        RunStatus::Refused(reason) => refused(reason),
        RunStatus::Ended { reason, .. } => ended(*reason, false),
        _ => Note::new("failed"),
    })
}

/// Why a command failed, if it did. `before` is what its run had noted.
#[doc(hidden)]
pub fn command_failure(notice: &NoticeKind, before: Option<&Note>) -> Option<Note> {
    let is_move = before.is_some_and(|note| note.text == MOVING);
    match notice {
        NoticeKind::Refused(reason) => Some(refused(reason)),
        NoticeKind::Ended {
            reason,
            success: false,
            ..
        } => Some(ended(*reason, is_move)),
        _ => None,
    }
}

/// Why a query gave its run nothing.
#[doc(hidden)]
pub fn query_failure(query: &Name, finished: &Finished<'_>) -> Note {
    Note::new(match finished.result {
        Ok(answer) if answer.picked().is_empty() => format!("got nothing from `{query}`"),
        Ok(_) => format!("found all the best points of `{query}` claimed by others"),
        Err(error) => format!("could not run `{query}`: {error}"),
    })
}
