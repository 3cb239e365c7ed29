//! Checking and scoring entries. The record is kept as numbers, and put into words only on demand.

use super::Fighter;
use crate::scorers::multiply;
use crate::sets::{Entry, Side};
use crate::{Considered, Denial, SetKind, Situation};
use foeman_core::{Refusal, Tag};
use foeman_store::{stored_enum, stored_struct};
use serde::{Deserialize, Serialize};

/// What turned an entry down.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Veto {
    Disabled,
    Cooldown,
    Consecutive,
    Recovery,
    ActionBlocked,
    Body(Refusal),
    /// The place among its tag conditions.
    Tag(u32),
    /// The place among its gates.
    Gate(u32),
}

stored_enum!(Veto as Veto {
    Disabled, Cooldown, Consecutive, Recovery, ActionBlocked, Body(refusal), Tag(number),
    Gate(number),
});

impl Veto {
    pub fn spell_out(self, entry: &Entry) -> Denial {
        let found = match self {
            Self::Disabled => Some(Denial::Disabled),
            Self::Cooldown => Some(Denial::Cooldown),
            Self::Consecutive => Some(Denial::Consecutive),
            Self::Recovery => Some(Denial::Recovery),
            Self::ActionBlocked => Some(Denial::AgentHas(Tag::new(Tag::ACTION_BLOCKED))),
            Self::Body(refusal) => Some(Denial::Body(refusal)),
            Self::Tag(place) => entry.tag_conditions.get(place as usize).map(|condition| {
                let denial = match (condition.side, condition.required) {
                    (Side::Agent, true) => Denial::AgentLacks,
                    (Side::Agent, false) => Denial::AgentHas,
                    (Side::Target, true) => Denial::TargetLacks,
                    (Side::Target, false) => Denial::TargetHas,
                    (Side::World, true) => Denial::WorldLacks,
                    (Side::World, false) => Denial::WorldHas,
                };
                denial(condition.tag.clone())
            }),
            Self::Gate(place) => entry.gates.denial(place as usize),
        };
        found.unwrap_or(Denial::SetChanged)
    }

    pub fn is_for_tokens(self, entry: &Entry) -> bool {
        let Self::Gate(place) = self else {
            return false;
        };
        let gate = entry.gates.0.get(place as usize);
        gate.is_some_and(|gate| gate.token.is_some() && !gate.inverted)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Row {
    /// The entry's place in its set.
    place: u32,
    factor_count: u32,
    pub score: Result<f32, Veto>,
}

stored_struct!(Row as ScoreRow { place, factor_count, score });

impl Row {
    pub fn place(&self) -> usize {
        self.place as usize
    }

    /// What it counts for in a draw.
    pub fn weight(&self) -> f32 {
        self.score.unwrap_or(0.0)
    }
}

/// What was made of each candidate of one choice.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub(super) rows: Vec<Row>,
    /// The factors of all rows, one after another.
    factors: Vec<f32>,
}

stored_struct!(Tally as Scores { rows, factors });

impl Tally {
    pub(super) fn clear(&mut self) {
        self.rows.clear();
        self.factors.clear();
    }

    /// Adds a row without running its scorers.
    pub(super) fn note(&mut self, place: usize, score: Result<f32, Veto>) {
        let (place, factor_count) = (place as u32, 0);
        self.rows.push(Row {
            place,
            factor_count,
            score,
        });
    }

    /// Adds a row, and multiplies its weight by its scorers unless it was vetoed.
    pub(super) fn score(
        &mut self,
        place: usize,
        entry: &Entry,
        weight: Result<f32, Veto>,
        situation: &Situation<'_>,
    ) {
        let first = self.factors.len();
        let score = weight.map(|weight| {
            self.factors.extend(entry.scorers.factors(situation));
            self.factors[first..].iter().copied().fold(weight, multiply)
        });
        let (place, factor_count) = (place as u32, (self.factors.len() - first) as u32);
        self.rows.push(Row {
            place,
            factor_count,
            score,
        });
    }

    pub(super) fn spell_out<'e>(
        &self,
        entry_at: impl Fn(usize) -> Option<&'e Entry>,
    ) -> impl Iterator<Item = Considered> {
        let mut factors = self.factors.iter().copied();
        self.rows.iter().filter_map(move |row| {
            let entry = entry_at(row.place())?;
            let own = factors.by_ref().take(row.factor_count as usize);
            Some(Considered {
                id: entry.id.clone(),
                score: row.score.map_err(|veto| veto.spell_out(entry)),
                factors: own
                    .zip(entry.scorers.names())
                    .map(|(by, name)| (name.clone(), by))
                    .collect(),
            })
        })
    }
}

impl Fighter<'_> {
    /// The cheap gates that actions and reactions share.
    pub(super) fn check_readiness(&self, kind: SetKind, entry: &Entry) -> Result<(), Veto> {
        let cooldowns = &self.state.track(kind).cooldowns;
        if !entry.enabled {
            Err(Veto::Disabled)
        } else if cooldowns.is_running(&entry.id, self.field.now) {
            Err(Veto::Cooldown)
        } else if cooldowns.is_overused(entry) {
            Err(Veto::Consecutive)
        } else if !self.body.has_ability(&entry.ability) {
            Err(Veto::Body(Refusal::Missing))
        } else {
            Ok(())
        }
    }
}

pub(super) fn check_tags(entry: &Entry, situation: &Situation<'_>) -> Result<(), Veto> {
    let unmet = entry.tag_conditions.iter().position(|condition| {
        let tag = &condition.tag;
        let present = match condition.side {
            Side::Agent => situation.has_tag(tag),
            Side::Target => situation
                .target()
                .is_some_and(|target| target.tags().has(tag)),
            Side::World => situation.actors().world_tags().has(tag),
        };
        present != condition.required
    });
    unmet.map_or(Ok(()), |place| Err(Veto::Tag(place as u32)))
}

pub(super) fn check_gates(entry: &Entry, situation: &Situation<'_>) -> Result<(), Veto> {
    let veto = entry.gates.first_veto(situation);
    veto.map_or(Ok(()), |place| Err(Veto::Gate(place as u32)))
}
