use crate::PerceptionEvent;
use foeman_core::{ActorId, GameTime, Seconds};
use foeman_store::stored_struct;
use serde::{Deserialize, Serialize};

/// A decaying row that falls below this is 0, so that an old grudge does end.
const NEGLIGIBLE: f32 = 1e-3;

/// One source's threat.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ThreatRow {
    /// Whose it is.
    pub source: ActorId,
    /// How much, 0 or more.
    pub amount: f32,
}

stored_struct!(ThreatRow as ThreatRow { source, amount });

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ThreatState {
    pub rows: Vec<ThreatRow>,
    pub target: Option<ActorId>,
    /// The taunter, and when its taunt ends.
    pub taunt: Option<(ActorId, GameTime)>,
}

stored_struct!(ThreatState as ThreatState { rows, target, taunt });

impl ThreatState {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.target.is_none() && self.taunt.is_none()
    }

    pub fn taunter(&self) -> Option<ActorId> {
        self.taunt.map(|(taunter, _)| taunter)
    }

    fn amount(&self, source: ActorId) -> f32 {
        let row = self.rows.iter().find(|row| row.source == source);
        row.map_or(0.0, |row| row.amount)
    }

    pub fn score(&self, source: ActorId) -> f32 {
        let sum: f64 = self.rows.iter().map(|row| f64::from(row.amount)).sum();
        if sum > 0.0 {
            (f64::from(self.amount(source)) / sum) as f32
        } else {
            0.0
        }
    }

    pub fn add(&mut self, source: ActorId, amount: f32) {
        match self.rows.iter_mut().find(|row| row.source == source) {
            Some(row) => row.amount = (row.amount + amount).clamp(0.0, f32::MAX),
            None if amount > 0.0 => self.rows.push(ThreatRow { source, amount }),
            None => {}
        }
    }

    pub fn scale(&mut self, source: Option<ActorId>, factor: f32) {
        for row in &mut self.rows {
            if factor.is_finite() && source.is_none_or(|source| source == row.source) {
                row.amount = (row.amount * factor).clamp(0.0, f32::MAX);
            }
        }
    }

    pub fn decay(&mut self, elapsed: Seconds, half_life: f32) {
        let factor = libm::exp2f(-elapsed.as_f32() / half_life);
        for row in &mut self.rows {
            let left = row.amount * factor;
            row.amount = if left < NEGLIGIBLE { 0.0 } else { left };
        }
    }

    /// Who should be the threat target: the present one, unless it is beaten by the margin.
    pub fn leader(&self, margin_for: impl Fn(ActorId) -> f32) -> Option<ActorId> {
        let held = self.target.map_or(0.0, |target| self.amount(target));
        let mut leader = self.target.filter(|_| held > 0.0);
        let mut to_beat = held;
        for row in &self.rows {
            if row.amount > to_beat && row.amount > held * margin_for(row.source) {
                (leader, to_beat) = (Some(row.source), row.amount);
            }
        }
        leader
    }

    /// Says whether that is a change.
    pub fn set_target(&mut self, new: Option<ActorId>, events: &mut Vec<PerceptionEvent>) -> bool {
        let old = std::mem::replace(&mut self.target, new);
        if old != new {
            events.push(PerceptionEvent::ThreatTargetChanged { old, new });
        }
        old != new
    }

    pub fn set_taunt(
        &mut self,
        taunt: Option<(ActorId, GameTime)>,
        events: &mut Vec<PerceptionEvent>,
    ) {
        let old = self.taunter();
        self.taunt = taunt;
        let new = self.taunter();
        if old != new {
            events.push(PerceptionEvent::TaunterChanged { old, new });
        }
    }

    pub fn forget(&mut self, chosen: impl Fn(ActorId) -> bool, events: &mut Vec<PerceptionEvent>) {
        self.rows.retain(|row| !chosen(row.source));
        if self.target.is_some_and(&chosen) {
            self.set_target(None, events);
        }
        if self.taunter().is_some_and(&chosen) {
            self.set_taunt(None, events);
        }
    }
}
