//! An agent's cooldowns and its weighing of actions.

use super::{ActorFrame, replace_list};
use crate::record::entries::rounded;
use crate::record::format::{Candidate, Cooldown, Decision, Fact, micros};
use crate::{GameTime, Mind, SetKind};
use foeman_combat::Considered;

#[derive(Default)]
pub(super) struct CombatTracker {
    cooldowns: Vec<Cooldown>,
    decision: Option<foeman_combat::Decision>,
    /// The time of the last frame. A decision of that time may have been made after it.
    looked: GameTime,
}

impl CombatTracker {
    pub fn record(&mut self, out: &mut ActorFrame<'_>, mind: &Mind) {
        let offset = out.clock_offset;
        let cooldowns = mind
            .fighter()
            .into_iter()
            .flat_map(|fighter| fighter.cooldowns())
            .map(|cooldown| Cooldown {
                id: cooldown.id,
                is_reaction: cooldown.kind == SetKind::Reactions,
                until: micros(cooldown.until).wrapping_add(offset),
                length: cooldown.length.as_f32(),
            });
        if replace_list(&mut self.cooldowns, cooldowns) || out.is_fresh {
            out.add(Fact::Cooldowns(self.cooldowns.clone()));
        }

        let looked = std::mem::replace(&mut self.looked, out.world.view.now);
        let fighter = mind
            .fighter()
            .filter(|fighter| out.is_fresh || fighter.last_decided() >= looked);
        let Some(decision) =
            fighter.and_then(|fighter| fighter.last_decision(out.world.view.library.sets()))
        else {
            return;
        };
        if out.is_fresh || self.decision.as_ref() != Some(&decision) {
            out.add(Fact::Decision(Decision {
                time: micros(decision.time).wrapping_add(offset),
                set: decision.set.clone(),
                chosen: decision.chosen.clone(),
                thwarted: decision.thwarted.as_ref().map(ToString::to_string),
                candidates: decision.considered.iter().map(candidate).collect(),
            }));
            self.decision = Some(decision);
        }
    }
}

fn candidate(
    Considered {
        id, score, factors, ..
    }: &Considered,
) -> Candidate {
    let factors: Vec<String> = factors
        .iter()
        .map(|(name, factor)| format!("{name} ×{factor:.2}"))
        .collect();
    let reason = score
        .as_ref()
        .err()
        .map(ToString::to_string)
        .into_iter()
        .chain(factors);
    Candidate {
        id: id.clone(),
        score: score.as_ref().ok().map(|score| rounded(*score, 1000.0)),
        reason: reason.collect::<Vec<_>>().join(", "),
    }
}
