//! What the `action` and `react` tasks share: asking, and following the run to its end.

use crate::agent::Lease;
use crate::prelude::*;
use foeman_combat::{Denial, RunHandle, RunStatus, SetKind};
use foeman_core::Refusal;

/// Asks unless this node's run is under way, and gives the task's status.
pub(super) fn follow(
    cx: &mut Cx,
    ask: impl FnOnce(&mut Cx) -> Result<RunHandle, Denial>,
) -> Status {
    let run = cx.hold();
    match held_status(cx) {
        None | Some(RunStatus::NotStarted(Denial::LostRace(_) | Denial::SetChanged)) => {
            cx.host.release(run)
        }
        Some(status) => return status.outcome().map_or(Status::Waiting, Status::from),
    }
    match ask(cx) {
        Ok(handle) => {
            cx.host.lease(run, Lease::Run(handle));
            held_status(cx)
                .and_then(|status| status.outcome())
                .map_or(Status::Waiting, Status::from)
        }
        Err(Denial::Busy | Denial::Body(Refusal::Staggered | Refusal::Outranked)) => {
            Status::Running
        }
        Err(_) => Status::Failure,
    }
}

pub(super) fn held_status(cx: &mut Cx) -> Option<RunStatus> {
    let run = cx.run_id();
    let handle = cx.host.leases_of(run).find_map(|lease| match lease {
        Lease::Run(handle) => Some(*handle),
        _ => None,
    })?;
    Some(cx.host.fighter()?.status(handle))
}

/// Compiles the id of an entry. A constant must be in some set.
pub(super) fn entry_id(
    kind: SetKind,
    written: &Option<InputDef<Name>>,
    compiler: &mut Compiler<'_, Game>,
) -> Option<Input<Name>> {
    let (written, sets) = (written.as_ref()?, compiler.assets().sets());
    let input = compiler.input(written);
    let ids = || {
        sets.names(kind)
            .into_iter()
            .flat_map(|set| sets.ids(kind, set.as_str()))
    };
    if let Some(id) = input
        .as_constant()
        .filter(|id| !ids().any(|known| known == *id))
    {
        let what = if kind == SetKind::Actions {
            "action"
        } else {
            "reaction"
        };
        compiler.diagnostics().push(Diagnostic::unknown(
            written.span(),
            what,
            id.as_str(),
            ids(),
        ));
    }
    Some(input)
}
