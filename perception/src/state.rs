use crate::threat::ThreatState;
use crate::{AwarenessLevel, Known, PerceptionEvent, RayNeed, ThreatRow};
use foeman_core::{ActorId, GameTime};
use foeman_store::stored_struct;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use std::cmp::Ordering;

/// One agent's memory, awareness and threat table. It starts as `default()`, knowing nothing.
///
/// It names senses and never holds them, so it outlives a reload of its [`Senses`](crate::Senses).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PerceptionState {
    pub(crate) next_due: GameTime,
    /// `None` until the first update, and after `wake`: every scan is then due.
    pub(crate) scanned: Option<GameTime>,
    pub(crate) updated: GameTime,
    /// Sorted by source.
    pub(crate) known: Vec<Known>,
    pub(crate) threat: Option<Box<ThreatState>>,
    pub(crate) ray_need: RayNeed,
}

stored_struct!(PerceptionState as PerceptionState { next_due, scanned, updated, known, threat, ray_need });

fn by_relevance(a: &&Known, b: &&Known) -> Ordering {
    (b.relevance.total_cmp(&a.relevance)).then(a.source.cmp(&b.source))
}

impl PerceptionState {
    /// Whether an update with an empty inbox has anything to do.
    #[inline]
    pub fn is_due(&self, now: GameTime) -> bool {
        now >= self.next_due
    }

    /// When [`Self::is_due`] turns true. Updates and the other `&mut` methods change it.
    #[inline]
    pub fn next_due(&self) -> GameTime {
        self.next_due
    }

    /// What its next scan is likely to need of a budget.
    #[doc(hidden)]
    #[inline]
    pub fn ray_need(&self) -> RayNeed {
        self.ray_need
    }

    /// Makes it due at once, scans included. Call it when the agent's senses have been reloaded.
    pub fn wake(&mut self) {
        (self.next_due, self.scanned) = (GameTime::ZERO, None);
    }

    pub(crate) fn find(&self, source: ActorId) -> Result<usize, usize> {
        self.known.binary_search_by_key(&source, Known::source)
    }

    /// What it knows of one source.
    pub fn known(&self, source: ActorId) -> Option<&Known> {
        self.find(source).ok().map(|index| &self.known[index])
    }

    /// Every source that it knows of, in order of id.
    pub fn all_known(&self) -> &[Known] {
        &self.known
    }

    /// Every source that it knows of, the most relevant first.
    pub fn ranked(&self) -> impl Iterator<Item = &Known> {
        let mut ranked: SmallVec<[&Known; 16]> = self.known.iter().collect();
        ranked.sort_unstable_by(by_relevance);
        ranked.into_iter()
    }

    /// The first of [`Self::ranked`].
    pub fn most_relevant(&self) -> Option<&Known> {
        self.known.iter().min_by(by_relevance)
    }

    /// Whether the source is in sight.
    pub fn sees(&self, source: ActorId) -> bool {
        self.known(source).is_some_and(Known::in_sight)
    }

    /// Its awareness of the source, from 0 to 1.
    pub fn awareness(&self, source: ActorId) -> f32 {
        self.known(source).map_or(0.0, Known::awareness)
    }

    /// Its level of awareness of the source.
    pub fn level(&self, source: ActorId) -> AwarenessLevel {
        self.known(source).map(Known::level).unwrap_or_default()
    }

    /// The sources that it is fully aware of, in order of id.
    pub fn aware_of(&self) -> impl Iterator<Item = ActorId> {
        let aware = |known: &&Known| known.level == AwarenessLevel::Aware;
        self.known.iter().filter(aware).map(Known::source)
    }

    /// The threat table, in the order that its rows were made.
    pub fn threat_table(&self) -> &[ThreatRow] {
        self.threat.as_ref().map_or(&[], |threat| &threat.rows)
    }

    /// The source's share of all threat, from 0 to 1.
    pub fn threat_score(&self, source: ActorId) -> f32 {
        let threat = self.threat.as_ref();
        threat.map_or(0.0, |threat| threat.score(source))
    }

    /// Who tops the threat table.
    pub fn threat_target(&self) -> Option<ActorId> {
        self.threat.as_ref()?.target
    }

    /// Whose taunt is in force.
    pub fn taunter(&self) -> Option<ActorId> {
        self.threat.as_ref()?.taunter()
    }

    /// Multiplies one source's threat, or everyone's, as a feint or a new boss phase does. The
    /// next update, which is then due, chooses the threat target.
    pub fn scale_threat(&mut self, source: Option<ActorId>, factor: f32) {
        if let Some(threat) = &mut self.threat {
            threat.scale(source, factor);
            self.next_due = GameTime::ZERO;
        }
    }

    /// Forgets one source, with its threat and its taunt. If it is in view it is seen anew.
    pub fn forget(&mut self, source: ActorId, events: &mut Vec<PerceptionEvent>) {
        self.forget_each(|other| other == source, events);
    }

    /// Forgets everyone, with all threat and any taunt.
    pub fn forget_all(&mut self, events: &mut Vec<PerceptionEvent>) {
        self.forget_each(|_| true, events);
    }

    fn forget_each(&mut self, chosen: impl Fn(ActorId) -> bool, events: &mut Vec<PerceptionEvent>) {
        for mut known in self.known.extract_if(.., |known| chosen(known.source)) {
            known.close(events);
        }
        if let Some(threat) = &mut self.threat {
            threat.forget(chosen, events);
            self.next_due = GameTime::ZERO;
        }
    }
}
