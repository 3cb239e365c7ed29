use super::nearest::Nearest;
use super::roster::Roster;
use foeman_core::{Actor, ActorId, Actors, Attitude, Rng};
use foeman_perception::{AwarenessLevel, PerceptionState};
use smallvec::SmallVec;

/// A target that an agent may choose.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// Who it is.
    pub target: ActorId,
    /// How many agents fight it, not counting the one that asks.
    pub combatants: usize,
    /// The square of its distance from that agent.
    pub distance_squared: f32,
}

/// Where candidates are drawn from.
#[derive(Clone, Copy)]
pub(super) enum Among<'a> {
    Roster,
    /// The few targets that the agent is aware of.
    Known,
    List(&'a [ActorId]),
}

/// One agent's choice of target, as its [`Selector`](crate::Selector) sees it.
///
/// A candidate is a living target that is neither the agent nor its friend. [`Self::candidates`]
/// goes through all of them. The other methods use indexes, and stay quick among thousands.
pub struct Selection<'a> {
    pub(super) agent: (ActorId, &'a Actor),
    pub(super) actors: &'a Actors,
    pub(super) perception: Option<&'a PerceptionState>,
    pub(super) is_aware_only: bool,
    pub(super) among: Among<'a>,
    pub(super) current: Option<ActorId>,
    pub(super) follows_loss: bool,
    pub(super) roster: &'a Roster,
    pub(super) nearest: &'a mut Nearest,
    pub(super) rng: &'a mut Rng,
}

impl<'a> Selection<'a> {
    /// The agent that chooses.
    pub fn agent(&self) -> &'a Actor {
        self.agent.1
    }

    /// Its id.
    pub fn agent_id(&self) -> ActorId {
        self.agent.0
    }

    /// Everyone.
    pub fn actors(&self) -> &'a Actors {
        self.actors
    }

    /// What the agent knows, if it has senses.
    pub fn perception(&self) -> Option<&'a PerceptionState> {
        self.perception
    }

    /// The agent's present target, if that is a candidate.
    pub fn current(&self) -> Option<ActorId> {
        self.current.filter(|target| self.is_candidate(*target))
    }

    /// Whether it chooses because it has just lost its target.
    pub fn follows_loss(&self) -> bool {
        self.follows_loss
    }

    /// The world's seeded draws.
    pub fn rng(&mut self) -> &mut Rng {
        self.rng
    }

    /// Whether the agent may choose this actor.
    pub fn is_candidate(&self, actor: ActorId) -> bool {
        self.candidate(actor).is_some()
    }

    /// The actor as a candidate, if it is one.
    pub fn candidate(&self, actor: ActorId) -> Option<Candidate> {
        let is_offered = match self.among {
            Among::List(list) => list.contains(&actor),
            Among::Roster | Among::Known => self.roster.get(actor).is_some(),
        };
        is_offered.then(|| self.as_candidate(actor))?
    }

    /// Every candidate, in order of registration.
    pub fn candidates(&self) -> impl Iterator<Item = Candidate> {
        let mut known = SmallVec::<[_; 8]>::new();
        let (registered, listed) = match self.among {
            Among::Roster => (self.roster.in_order(), &[][..]),
            Among::List(list) => (&[][..], list),
            Among::Known => {
                let aware_of = self.perception.into_iter().flat_map(|it| it.aware_of());
                known.extend(aware_of.filter_map(|id| Some((self.roster.get(id)?.order, id))));
                known.sort_unstable();
                (&[][..], &[][..])
            }
        };
        let ranked = registered.iter().copied().chain(known);
        let offered = ranked.map(|(_, id)| id).chain(listed.iter().copied());
        offered.filter_map(|id| self.as_candidate(id))
    }

    /// The candidate that was registered earliest.
    pub fn first(&self) -> Option<ActorId> {
        let Among::Roster = self.among else {
            return self.candidates().next().map(|first| first.target);
        };
        let sides = self.roster.opposing(self.agent.1.team());
        let firsts = sides.filter_map(|side| side.by_order.iter().find(|it| self.allows(it.1)));
        firsts.min().map(|(_, target)| *target)
    }

    /// The nearest candidate, and of equally near ones the earliest.
    pub fn closest(&mut self) -> Option<ActorId> {
        let Among::Roster = self.among else {
            let by_distance =
                |a: &Candidate, b: &Candidate| a.distance_squared.total_cmp(&b.distance_squared);
            return self.candidates().min_by(by_distance).map(|it| it.target);
        };
        self.nearest.find(self.agent, self.actors, self.roster)
    }

    /// The candidate with the fewest combatants, and of equally light ones the earliest. The
    /// present target stays unless that one has at least `stickiness` fewer.
    pub fn balanced(&self, stickiness: usize) -> Option<ActorId> {
        let lightest = self.lightest()?;
        let current = self.current.and_then(|target| self.candidate(target));
        let enough = lightest.combatants.saturating_add(stickiness);
        let kept = current.filter(|current| current.combatants < enough);
        Some(kept.unwrap_or(lightest).target)
    }

    fn lightest(&self) -> Option<Candidate> {
        let Among::Roster = self.among else {
            return self.candidates().min_by_key(|it| it.combatants);
        };
        let sides = self.roster.opposing(self.agent.1.team());
        let lightest = sides.filter_map(|side| {
            let mut by_load = side.by_load.iter();
            by_load.find_map(|(_, (_, target))| self.as_candidate(*target))
        });
        // The index counts the asker, so its own target may be lighter than it looks there.
        let current = self.current.and_then(|target| self.candidate(target));
        let order = |it: &Candidate| self.roster.get(it.target).map(|pool| pool.order);
        (lightest.chain(current)).min_by_key(|it| (it.combatants, order(it)))
    }

    /// Any candidate, each as likely as the next.
    pub fn random(&mut self) -> Option<ActorId> {
        if let Among::Roster = self.among {
            let sides = self.roster.opposing(self.agent.1.team());
            let lists = sides.map(|side| &side.by_order);
            let mut index = self.rng.below(lists.clone().map(Vec::len).sum());
            let drawn = lists.into_iter().find_map(|list| {
                let drawn = list.get(index);
                index = index.saturating_sub(list.len());
                drawn
            });
            // Only an agent with no team can draw itself. It then draws again, the slow way.
            if let Some(&(_, target)) = drawn.filter(|it| self.allows(it.1)) {
                return Some(target);
            }
        }
        let count = self.candidates().count();
        let index = self.rng.below(count);
        self.candidates().nth(index).map(|drawn| drawn.target)
    }

    pub(super) fn passes_awareness(&self, target: ActorId) -> bool {
        let is_aware = |known: &PerceptionState| known.level(target) == AwarenessLevel::Aware;
        !self.is_aware_only || self.perception.is_some_and(is_aware)
    }

    fn allows(&self, target: ActorId) -> bool {
        self.as_candidate(target).is_some()
    }

    /// An actor that is on offer, as a candidate.
    fn as_candidate(&self, target: ActorId) -> Option<Candidate> {
        let distance_squared = opponent_distance(self.agent, target, self.actors)?;
        let all = self.roster.get(target).map_or(0, |it| it.combatants.len());
        self.passes_awareness(target).then_some(Candidate {
            target,
            combatants: all.saturating_sub(usize::from(self.current == Some(target))),
            distance_squared,
        })
    }
}

/// The squared distance to `target`, if it is alive and neither the agent nor its friend.
pub(super) fn opponent_distance(
    (id, agent): (ActorId, &Actor),
    target: ActorId,
    actors: &Actors,
) -> Option<f32> {
    let actor = actors.living(target)?;
    (target != id && agent.attitude(actor) != Attitude::Friendly)
        .then(|| agent.position().distance_squared(actor.position()))
}
