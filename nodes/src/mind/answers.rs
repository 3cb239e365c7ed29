//! Bringing answers to the nodes that wait for them.

use super::{Faculties, Mind};
use crate::agent::{Lease, Outbox, QueryLease};
use crate::{EventKind, Game};
use foeman_bt::{RunId, TreeState};
use foeman_core::{GameTime, Rank};
use foeman_eqs::{Claims, Finished, Ticket};
use foeman_space::{MoveStatus, SteeringState};

impl Faculties {
    /// Wakes the runs whose command, action or reaction has ended.
    #[inline]
    pub(super) fn pass_news(&mut self, tree: &mut TreeState<Game>) {
        while let Some(notice) = self.body.take_notice(Rank::Tree) {
            for (run, lease) in &mut self.leases {
                if let Lease::Command { handle, outcome } = lease
                    && *handle == notice.handle
                    && let Some(success) = notice.kind.outcome()
                {
                    *outcome = Some(success);
                    tree.wake(*run);
                }
            }
        }
        if self
            .fighter
            .as_mut()
            .is_some_and(|fighter| fighter.take_news())
        {
            self.wake_holders(tree, |lease| matches!(lease, Lease::Run(_)));
        }
    }

    pub(super) fn wake_holders(&self, tree: &mut TreeState<Game>, chosen: impl Fn(&Lease) -> bool) {
        for (run, _) in self.leases.iter().filter(|(_, lease)| chosen(lease)) {
            tree.wake(*run);
        }
    }
}

#[doc(hidden)]
impl Mind {
    pub(super) fn wake_holders(&mut self, chosen: impl Fn(&Lease) -> bool) {
        if let Some(tree) = &mut self.tree {
            self.own.wake_holders(tree, chosen);
        }
    }

    fn wake(&mut self, run: RunId) {
        if let Some(tree) = &mut self.tree {
            tree.wake(run);
        }
    }

    pub fn tokens_answered(&mut self, key: u64, answer: bool) {
        let asker = RunId::from_bits(key as u32);
        for (_, lease) in self.own.leases.iter_mut().filter(|(run, _)| *run == asker) {
            if let Lease::Tokens { granted } = lease {
                *granted = Some(answer);
            }
        }
        self.wake(asker);
    }

    pub fn query_submitted(&mut self, asker: RunId, issued: Ticket) {
        for (_, lease) in self.own.leases.iter_mut().filter(|(run, _)| *run == asker) {
            if let Lease::Query(QueryLease::Asked {
                ticket: ticket @ None,
                ..
            }) = lease
            {
                *ticket = Some(issued);
            }
        }
    }

    /// Hands a query's result to the node that asked, after claiming its pick if the node wants that.
    pub fn query_finished(
        &mut self,
        finished: &Finished<'_>,
        claims: &mut Claims,
        now: GameTime,
        outbox: &mut Outbox,
    ) {
        let (id, radius) = (self.own.body.agent(), self.own.claim_radius());
        let asked = self
            .own
            .leases
            .iter_mut()
            .find_map(|(run, lease)| match *lease {
                Lease::Query(QueryLease::Asked {
                    ticket,
                    claims,
                    wants_all,
                }) if ticket == Some(finished.ticket) => Some((*run, lease, claims, wants_all)),
                _ => None,
            });
        let Some(((run, lease, wants_claim, wants_all), query)) =
            asked.zip(finished.request.query().cloned())
        else {
            return;
        };
        let picked = finished.result.map_or(&[][..], |answer| answer.picked());
        let best = match (finished.result, radius.filter(|_| wants_claim)) {
            (Ok(answer), Some(radius)) => claims.claim_first(id, answer.ranked(), radius),
            _ => picked.first(),
        };
        let all = if wants_all && best.is_some() {
            picked.to_vec()
        } else {
            Vec::new()
        };
        *lease = Lease::Query(QueryLease::Answered {
            best: best.copied(),
            all,
        });
        let kind = match finished.result {
            Ok(_) => EventKind::QueryFinished {
                query,
                picked: best.map_or(0, |_| picked.len() as u32),
                position: best.map(|item| item.position),
            },
            Err(error) => EventKind::QueryFailed {
                query,
                cause: error.to_string(),
            },
        };
        outbox.raise(now, id, kind);
        self.wake(run);
    }

    /// Raises the event for a status that steering has just entered, if it has one.
    pub fn steering_changed(
        &self,
        status: MoveStatus,
        state: &SteeringState,
        world: &crate::agent::Frozen<'_>,
        outbox: &mut Outbox,
    ) {
        let id = self.own.body.agent();
        let kind = match (status, world.actors.get(id)) {
            (MoveStatus::AtLink { from, to, .. }, _) => EventKind::LinkReached {
                kind: state.link_kind().cloned(),
                from,
                to,
            },
            (MoveStatus::Stuck, Some(actor)) => EventKind::Stuck {
                position: actor.position(),
            },
            _ => return,
        };
        outbox.raise(world.now, id, kind);
    }
}
