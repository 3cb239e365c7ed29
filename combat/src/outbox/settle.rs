use super::{Outbox, Request, RequestKind};
use crate::tokens::Lease;
use crate::{
    Battlefield, ClaimError, CombatEvent, Denial, Fighter, FighterParts, SetLibrary, Tokens,
};
use foeman_core::{ActorId, Actors, GameTime, Rng};
use std::mem;

/// Where [`Outbox::settle`] finds the agents that asked for something.
pub trait Roster {
    /// An agent's parts, unless it is gone. The settling may change them, so afterwards flush its
    /// body and look at [`FighterState::next_due`](crate::FighterState::next_due) again.
    fn parts(&mut self, agent: ActorId) -> Option<FighterParts<'_>>;

    /// The answer to an [`Outbox::request_hold`].
    fn hold_answered(&mut self, _holder: ActorId, _key: u64, _granted: bool) {}
}

impl Outbox {
    /// The serial step: reissues cooled slots, changes tags, releases tokens, and then grants claims
    /// and starts actions in an order drawn from `order` and the time.
    ///
    /// Call it after all agents have thought. Call it also before they do, so that they see what the
    /// host's answers have freed, and after direct calls between ticks. It costs what was asked for.
    pub fn settle(
        &mut self,
        now: GameTime,
        library: &SetLibrary,
        actors: &mut Actors,
        tokens: &mut Tokens,
        order: &Rng,
        roster: &mut (impl Roster + ?Sized),
    ) {
        tokens.advance(now);
        self.apply_changes(actors, tokens);

        let mut requests = mem::take(&mut self.requests);
        let order = order.keyed(now.elapsed().as_nanos());
        for (index, request) in requests.iter_mut().enumerate() {
            request.turn = (order.keyed(request.agent.to_bits()).next_u64(), index);
        }
        requests.sort_unstable_by_key(|request| request.turn);

        for Request { agent, kind, .. } in requests.drain(..) {
            match kind {
                RequestKind::Hold { key, target, costs } => {
                    let claim =
                        |target| tokens.claim_for(Lease::Hold(key), actors, agent, target, &costs);
                    roster.hold_answered(
                        agent,
                        key,
                        target.map(claim).is_none_or(|got| got.is_ok()),
                    );
                }
                RequestKind::Action => {
                    if let Some(parts) = roster.parts(agent) {
                        self.start_action(now, library, actors, tokens, parts);
                    }
                }
            }
            self.apply_changes(actors, tokens);
        }
        self.requests = requests;
    }

    fn start_action(
        &mut self,
        now: GameTime,
        library: &SetLibrary,
        actors: &mut Actors,
        tokens: &mut Tokens,
        mut parts: FighterParts<'_>,
    ) {
        let agent = parts.body.agent();
        let field = Battlefield::new(now, library, actors, tokens);
        let confirmed = Fighter::new(field, parts.reborrow(), self).confirm_choice();
        let action_set = parts.state.action_set(library);
        let Some(((place, target), set)) = confirmed.zip(action_set) else {
            return;
        };
        let costs = &set.actions[place].costs;
        let claimed = match target.filter(|_| !costs.is_empty()) {
            Some(target) => tokens.claim_for(Lease::Action, actors, agent, target, costs),
            None => Ok(()),
        };
        self.apply_changes(actors, tokens);
        let mut fighter = Fighter::new(Battlefield::new(now, library, actors, tokens), parts, self);
        match claimed {
            Ok(()) => fighter.launch_choice(&set.actions[place]),
            Err(ClaimError::Full(tag)) => fighter.drop_choice(Denial::LostRace(tag)),
            Err(ClaimError::NotAlive(_)) => fighter.drop_choice(Denial::TargetGone),
        }
    }

    fn apply_changes(&mut self, actors: &mut Actors, tokens: &mut Tokens) {
        for change in self.tags.drain(..) {
            match actors.get_mut(change.agent) {
                Ok(actor) if change.added => actor.tags_mut().add(change.tag),
                Ok(actor) => drop(actor.tags_mut().remove(&change.tag)),
                Err(_) => {}
            }
        }
        for release in self.releases.drain(..) {
            match release.lease {
                Some(lease) => tokens.release_lease(release.holder, lease, release.cooling),
                None => drop(tokens.release_all(release.holder)),
            }
        }
        self.events
            .extend(tokens.drain_events().map(CombatEvent::Token));
    }
}
