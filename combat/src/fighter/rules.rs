//! From a stimulus to a reaction: noticing, the hook, and the trigger rules.

use super::{Cause, Fighter, RunHandle};
use crate::sets::Rule;
use crate::stimuli::StandardHooks;
use crate::{Denial, SetKind, Step};
use foeman_core::Stimulus;

impl Fighter<'_> {
    /// The standard noticing step: whether the stimulus passes each filter that it does not bypass.
    pub fn passes_filters(&mut self, stimulus: &Stimulus) -> bool {
        let own = Some(&self.loadout.notice).filter(|filters| !filters.is_empty());
        let Some(filters) = own.or(self.fallback_filters) else {
            return true;
        };
        let Some(situation) = self.situation_against(stimulus.source) else {
            return false;
        };
        let Some(name) = filters.first_veto(&situation.with_stimulus(stimulus), stimulus) else {
            return true;
        };
        self.note(Step::Filtered(name.clone()));
        false
    }

    /// The standard rule walk: starts the reaction of the first trigger rule that has one.
    pub fn walk_rules(&mut self, stimulus: &Stimulus) -> Option<RunHandle> {
        let cause = Cause::Stimulus(stimulus);
        let walk = |fighter: &mut Self| {
            let set = fighter.reaction_set()?;
            fighter.check_free_to_react()?;
            for rule in &set.rules {
                if let Err(denial) = fighter.check_rule(rule, stimulus) {
                    fighter.note(Step::RuleSkipped(rule.id.clone(), denial));
                    continue;
                }
                fighter.note(Step::RuleApplied(rule.id.clone()));
                if let Ok(reaction) = fighter.select(&rule.selection, cause) {
                    return fighter.execute(reaction, cause, Some(&rule.id));
                }
            }
            Err(Denial::NothingEligible)
        };
        self.explain_call(cause, walk).ok()
    }

    pub(super) fn answer_stimuli(&mut self) {
        let hooks = self
            .field
            .library
            .hooks
            .as_deref()
            .unwrap_or(&StandardHooks);
        while let Some(stimulus) = self.state.stimuli.pop_front() {
            self.explain(Cause::Stimulus(&stimulus), |fighter| {
                if fighter.died_with_its_source(&stimulus) || !hooks.notices(fighter, &stimulus) {
                    return fighter.note(Step::Unnoticed);
                }
                let before = fighter.state.running_handle(SetKind::Reactions);
                hooks.on_noticed(fighter, &stimulus);
                match fighter.state.running_handle(SetKind::Reactions) {
                    after @ Some(_) if after != before => fighter.note(Step::HookAnswered),
                    _ => hooks.answer(fighter, &stimulus),
                }
            });
        }
    }

    /// A blow dies with whoever was winding it up. One that comes from elsewhere, as an arrow does, goes on.
    fn died_with_its_source(&self, stimulus: &Stimulus) -> bool {
        const ARMS_LENGTH: f32 = 1.5;
        let source = stimulus.source.and_then(|id| self.field.actors.get(id));
        source.is_some_and(|source| {
            let is_at_hand =
                |origin| foeman_core::math::flat_distance(source.position(), origin) <= ARMS_LENGTH;
            !source.is_alive()
                && source.team() != foeman_core::Team::NONE
                && stimulus.tag.as_str() == foeman_core::Tag::ATTACK_TELEGRAPHED
                && stimulus.origin.is_none_or(is_at_hand)
        })
    }

    fn check_rule(&mut self, rule: &Rule, stimulus: &Stimulus) -> Result<(), Denial> {
        let context = &stimulus.context_tags;
        if !rule.enabled {
            return Err(Denial::Disabled);
        }
        if !stimulus.tag.matches(&rule.stimulus) {
            return Err(Denial::OtherStimulus(rule.stimulus.clone()));
        }
        if let Some(tag) = rule.requires.iter().find(|tag| !tag.is_among(context)) {
            return Err(Denial::StimulusLacks(tag.clone()));
        }
        if let Some(tag) = rule.blocked_by.iter().find(|tag| tag.is_among(context)) {
            return Err(Denial::StimulusHas(tag.clone()));
        }
        let veto = rule
            .conditions
            .first_veto(&self.reaction_situation(stimulus)?);
        if let Some(denial) = veto.and_then(|place| rule.conditions.denial(place)) {
            return Err(denial);
        }
        let last = self
            .state
            .rules_answered
            .iter()
            .find(|(id, _)| *id == rule.id);
        if last.is_some_and(|(_, last)| self.field.now < last.deadline(rule.min_interval)) {
            return Err(Denial::Interval);
        }
        if rule.chance < 1.0 && !self.rng.chance(rule.chance) {
            return Err(Denial::Roll);
        }
        Ok(())
    }
}
