//! Starting actions and reactions from the game's own code, and swapping their sets.

use super::{Call, World};
use crate::Result;
use crate::world::mind;
use foeman_combat::{
    Cause, Denial, Fighter, ReactionChoice, RoleSets, RunHandle, RunStatus, SetKind, SwapMode,
};
use foeman_core::{AbilityContext, ActorId, EndReason, Name, Stimulus, Tag};
use foeman_store::stored_enum;
use serde::{Deserialize, Serialize};

/// What a reaction that the game asks for is an answer to.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Occasion {
    /// Nothing in particular.
    #[default]
    None,
    /// A stimulus, which becomes the ability's context.
    Stimulus(Stimulus),
    /// A context for the ability, which the stimulus gates read too.
    Context(AbilityContext),
}

stored_enum!(Occasion as Occasion { None, Stimulus(stimulus), Context(context) });

impl From<Stimulus> for Occasion {
    fn from(stimulus: Stimulus) -> Self {
        Self::Stimulus(stimulus)
    }
}

impl From<AbilityContext> for Occasion {
    fn from(context: AbilityContext) -> Self {
        Self::Context(context)
    }
}

impl World {
    /// Starts the action that scores best. Its command goes out in the next tick.
    pub fn start_best_action(&mut self, id: ActorId) -> Result<RunHandle> {
        self.log_call(|| Call::StartBestAction(id));
        let handle = self.with_fighter(id, |fighter| fighter.request_best_action())?;
        self.if_started(id, handle)
    }

    /// Starts an action by its id. A target in `context` replaces the agent's own for this action.
    pub fn start_action(
        &mut self,
        id: ActorId,
        action: impl Into<Name>,
        context: Option<AbilityContext>,
    ) -> Result<RunHandle> {
        let action = action.into();
        self.log_call(|| Call::StartAction(id, action.clone(), context.clone()));
        let context = context.map(|context| self.frame.context_from_host(context));
        let handle = self.with_fighter(id, |fighter| {
            fighter.request_action(action.as_str(), context)
        })?;
        self.if_started(id, handle)
    }

    /// Whether an action would pass its gates now, or which one refuses it.
    pub fn can_act(
        &mut self,
        id: ActorId,
        action: impl Into<Name>,
        target: Option<ActorId>,
    ) -> Result {
        let action = action.into();
        self.log_call(|| Call::CanAct(id, action.clone(), target));
        self.with_fighter(id, |fighter| fighter.can_act(action.as_str(), target))
    }

    /// Starts a reaction by its id. Its command goes out in the next tick.
    pub fn react(
        &mut self,
        id: ActorId,
        reaction: impl Into<Name>,
        occasion: impl Into<Occasion>,
    ) -> Result<RunHandle> {
        let (reaction, occasion) = (reaction.into(), occasion.into());
        self.log_call(|| Call::React(id, reaction.clone(), occasion.clone()));
        self.on_occasion(id, occasion, |fighter, cause| {
            fighter.react(reaction.as_str(), cause)
        })
    }

    /// Whether a reaction would pass its gates now, or which one refuses it.
    pub fn can_react(
        &mut self,
        id: ActorId,
        reaction: impl Into<Name>,
        occasion: impl Into<Occasion>,
    ) -> Result {
        let (reaction, occasion) = (reaction.into(), occasion.into());
        self.log_call(|| Call::CanReact(id, reaction.clone(), occasion.clone()));
        self.on_occasion(id, occasion, |fighter, cause| {
            fighter.can_react(reaction.as_str(), cause)
        })
    }

    /// Selects one of the reactions, and starts it.
    pub fn react_among(
        &mut self,
        id: ActorId,
        among: ReactionChoice,
        occasion: impl Into<Occasion>,
    ) -> Result<RunHandle> {
        let occasion = occasion.into();
        self.log_call(|| Call::ReactAmong(id, among.clone(), occasion.clone()));
        self.on_occasion(id, occasion, |fighter, cause| {
            fighter.react_among(&among, cause)
        })
    }

    /// Selects one of the reactions without starting it.
    pub fn select_reaction(
        &mut self,
        id: ActorId,
        among: ReactionChoice,
        occasion: impl Into<Occasion>,
    ) -> Result<Name> {
        let occasion = occasion.into();
        self.log_call(|| Call::SelectReaction(id, among.clone(), occasion.clone()));
        self.on_occasion(id, occasion, |fighter, cause| {
            fighter.select_reaction(&among, cause)
        })
    }

    /// How an action or a reaction that was started for an agent stands.
    pub fn run_status(&self, id: ActorId, handle: RunHandle) -> Result<RunStatus> {
        Ok(self
            .mind(id)?
            .fighter()
            .map_or(RunStatus::Forgotten, |state| state.status(handle)))
    }

    /// Stops the running action or reaction, and says whether there was one.
    pub fn stop(
        &mut self,
        id: ActorId,
        kind: SetKind,
        reason: EndReason,
        success: bool,
    ) -> Result<bool> {
        self.log_call(|| Call::Stop(id, kind, reason, success));
        self.with_fighter(id, |fighter| Ok(fighter.stop(kind, reason, success)))
    }

    /// Puts a set ahead of all others, as for a boss's phase. `None` clears the override.
    pub fn override_set(
        &mut self,
        id: ActorId,
        kind: SetKind,
        set: Option<Name>,
        mode: SwapMode,
    ) -> Result {
        self.log_call(|| Call::OverrideSet(id, kind, set.clone(), mode));
        self.with_fighter(id, |fighter| {
            fighter.override_set(kind, set.as_ref().map(Name::as_str), mode)
        })
    }

    /// Gives sets that come ahead of the archetype's, as a weapon does. `None` takes them back.
    pub fn provide_sets(
        &mut self,
        id: ActorId,
        kind: SetKind,
        sets: Option<RoleSets>,
        mode: SwapMode,
    ) -> Result {
        self.log_call(|| Call::ProvideSets(id, kind, sets.clone(), mode));
        self.with_fighter(id, |fighter| fighter.provide_sets(kind, sets, mode))
    }

    /// Names the set that an agent uses when nothing else gives it one.
    pub fn set_default_set(
        &mut self,
        id: ActorId,
        kind: SetKind,
        set: Option<Name>,
        mode: SwapMode,
    ) -> Result {
        self.log_call(|| Call::SetDefaultSet(id, kind, set.clone(), mode));
        self.with_fighter(id, |fighter| {
            fighter.set_default_set(kind, set.as_ref().map(Name::as_str), mode)
        })
    }

    /// The set that an agent would use in a role.
    pub fn set_for_role(
        &mut self,
        id: ActorId,
        kind: SetKind,
        role: Option<Tag>,
    ) -> Result<Option<Name>> {
        self.log_call(|| Call::SetForRole(id, kind, role.clone()));
        self.with_fighter(id, |fighter| Ok(fighter.set_for_role(kind, role.as_ref())))
    }

    /// The agent first hears of answers and reassignments since the last tick, so that `call` acts on the present.
    fn with_fighter<T>(
        &mut self,
        id: ActorId,
        call: impl FnOnce(&mut Fighter<'_>) -> Result<T, Denial>,
    ) -> Result<T> {
        self.with_mind(id, mind::catch_up)?;
        Ok(self.with_agent(id, |_, agent| agent.with_fighter(call))??)
    }

    fn on_occasion<T>(
        &mut self,
        id: ActorId,
        occasion: Occasion,
        call: impl FnOnce(&mut Fighter<'_>, Cause<'_>) -> Result<T, Denial>,
    ) -> Result<T> {
        match occasion {
            Occasion::None => self.with_fighter(id, |fighter| call(fighter, Cause::None)),
            Occasion::Stimulus(stimulus) => {
                let stimulus = self.admit_stimulus(stimulus)?;
                self.with_fighter(id, |fighter| call(fighter, Cause::Stimulus(&stimulus)))
            }
            Occasion::Context(context) => {
                let context = self.frame.context_from_host(context);
                self.with_fighter(id, |fighter| call(fighter, Cause::Context(&context)))
            }
        }
    }

    fn if_started(&self, id: ActorId, handle: RunHandle) -> Result<RunHandle> {
        match self.run_status(id, handle)? {
            RunStatus::NotStarted(denial) => Err(denial.into()),
            _ => Ok(handle),
        }
    }
}
