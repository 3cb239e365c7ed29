//! Threat, taunts and forgetting.

use super::{Call, World};
use crate::Result;
use crate::error::require;
use crate::world::mind;
use foeman_core::{ActorId, Seconds};
use foeman_perception::SenseInput;

impl World {
    /// Adds threat for a source that does no damage, such as a healer. A negative amount takes some away.
    pub fn add_threat(&mut self, agent: ActorId, source: ActorId, amount: f32) -> Result {
        self.log_call(|| Call::AddThreat(agent, source, amount));
        self.mind(agent).and(self.actor(source))?;
        require(amount.is_finite(), "the threat")?;
        self.minds.queue_sense_input(agent, || {
            self.state.threat_modifiers.threat(agent, source, amount)
        });
        Ok(())
    }

    /// Multiplies one row of an agent's threat table, or all of them.
    pub fn scale_threat(&mut self, agent: ActorId, source: Option<ActorId>, factor: f32) -> Result {
        self.log_call(|| Call::ScaleThreat(agent, source, factor));
        require((0.0..=f32::MAX).contains(&factor), "the factor")?;
        self.change_mind(agent, |mind| {
            mind.state.perception.scale_threat(source, factor)
        })
    }

    /// Multiplies the threat that an actor causes from now on: above 1 for a tank.
    pub fn set_threat_factor(&mut self, source: ActorId, factor: f32) -> Result {
        self.log_call(|| Call::SetThreatFactor(source, factor));
        self.actor(source)?;
        require((0.0..=f32::MAX).contains(&factor), "the factor")?;
        self.state.threat_modifiers.set_factor(source, factor);
        Ok(())
    }

    /// Has `callback`, given the agent and the amount, say how much threat an actor causes. It runs
    /// inside the call that reports the threat, and is neither saved nor replayed.
    pub fn set_threat_callback(
        &mut self,
        source: ActorId,
        callback: impl Fn(ActorId, f32) -> f32 + Send + Sync + 'static,
    ) -> Result {
        self.actor(source)?;
        self.state.threat_modifiers.set_callback(source, callback);
        Ok(())
    }

    /// Taunts an agent, which prefers the taunter as its target for `duration`. Its threat table is left alone.
    pub fn taunt(&mut self, agent: ActorId, taunter: ActorId, duration: Seconds) -> Result {
        self.log_call(|| Call::Taunt(agent, taunter, duration));
        self.mind(agent).and(self.actor(taunter))?;
        self.minds.queue_sense_input(agent, || SenseInput::Taunt {
            source: taunter,
            duration,
        });
        Ok(())
    }

    /// Has an agent forget one source or all, with their threat and any taunt.
    pub fn forget(&mut self, agent: ActorId, source: Option<ActorId>) -> Result {
        self.log_call(|| Call::Forget(agent, source));
        self.with_mind(agent, |mind, world, outbox| {
            mind::forget(mind, source, world, outbox)
        })
    }
}
