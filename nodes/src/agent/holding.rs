use super::Lease;
use crate::Game;
use foeman_bt::{Status, Tick};
use foeman_core::{AbilityRequest, Body, CommandHandle, MoveRequest, Place, Rank, Refusal, Tag};

mod sealed {
    pub trait Sealed {}
    impl Sealed for foeman_bt::Tick<'_, '_, crate::Game> {}
}

/// What a node can take hold of. The engine lets go of it when that run of the node ends.
///
/// A run has one command at a time: starting another cancels the first. The node is resumed when
/// its command ends, and [`Holding::command_status`] then says how.
pub trait Holding: sealed::Sealed {
    /// Starts a move. It succeeds at once if the body is already there.
    fn start_move(&mut self, request: MoveRequest) -> Status;

    /// Starts a turn. It succeeds at once if the body faces within `tolerance` degrees of `toward`.
    fn start_turn(&mut self, toward: Place, tolerance: f32) -> Status;

    /// Starts an ability, or says why the body cannot now.
    fn start_ability(&mut self, request: AbilityRequest) -> Result<(), Refusal>;

    /// How this run's command ended, [`Status::Waiting`] while it runs, or `None` if it has none.
    fn command_status(&mut self) -> Option<Status>;

    /// Gives the agent a tag.
    fn hold_tag(&mut self, tag: Tag);

    /// Resumes this run whenever the agent perceives something, or its target or role changes.
    fn hold_attention(&mut self);
}

fn command(
    cx: &mut Tick<'_, '_, Game>,
    start: impl FnOnce(&mut Body) -> Result<CommandHandle, Refusal>,
) -> Result<(), Refusal> {
    drop_command(cx);
    let (run, handle) = (cx.hold(), start(&mut cx.host.own.body)?);
    cx.host.lease(
        run,
        Lease::Command {
            handle,
            outcome: None,
        },
    );
    Ok(())
}

fn drop_command(cx: &mut Tick<'_, '_, Game>) {
    let run = cx.run_id();
    cx.host
        .release_if(run, |lease| matches!(lease, Lease::Command { .. }));
}

/// This run's command, and its outcome if it is over.
pub(crate) fn held_command(cx: &mut Tick<'_, '_, Game>) -> Option<(CommandHandle, Option<bool>)> {
    let run = cx.run_id();
    cx.host.leases_of(run).find_map(|lease| match lease {
        Lease::Command { handle, outcome } => Some((*handle, *outcome)),
        _ => None,
    })
}

impl Holding for Tick<'_, '_, Game> {
    fn start_move(&mut self, request: MoveRequest) -> Status {
        let agent = &*self.host;
        let is_there = agent
            .world
            .surroundings(|around| request.is_met(agent.me(), around));
        if is_there && request.arrive_facing.is_none() {
            drop_command(self);
            return Status::Success;
        }
        command(self, |body| Ok(body.move_to(request)))
            .map_or(Status::Failure, |()| Status::Waiting)
    }

    fn start_turn(&mut self, toward: Place, tolerance: f32) -> Status {
        let (now, Some(goal)) = (self.now(), self.position(toward)) else {
            return Status::Failure;
        };
        if self.host.me().faces(goal, tolerance) {
            drop_command(self);
            return Status::Success;
        }
        command(self, |body| Ok(body.turn_to(toward, tolerance, now)))
            .map_or(Status::Failure, |()| Status::Waiting)
    }

    fn start_ability(&mut self, request: AbilityRequest) -> Result<(), Refusal> {
        let now = self.now();
        command(self, |body| body.start_ability(Rank::Tree, request, now))
    }

    fn command_status(&mut self) -> Option<Status> {
        let (_, outcome) = held_command(self)?;
        Some(outcome.map_or(Status::Waiting, Status::from))
    }

    fn hold_tag(&mut self, tag: Tag) {
        let run = self.hold();
        self.host.add_tag(&tag);
        self.host.lease(run, Lease::Tag(tag));
    }

    fn hold_attention(&mut self) {
        let run = self.hold();
        self.host
            .release_if(run, |lease| matches!(lease, Lease::Listening));
        self.host.lease(run, Lease::Listening);
    }
}
