use super::{Agent, AgentState, Archetype, Lease, Outbox, WorldView};
use foeman_core::Actor;

/// What the tick does with an [`Agent`], and no node may.
#[doc(hidden)]
pub trait AgentInternals<'a> {
    fn new(
        me: &'a Actor,
        state: &'a mut AgentState,
        archetype: &'a Archetype,
        world: &'a WorldView<'a>,
        outbox: &'a mut Outbox,
    ) -> Self;

    fn state(&mut self) -> &mut AgentState;

    fn compiled_archetype(&self) -> &'a Archetype;

    /// Frees the chosen leases of all runs, newest first.
    fn release_leases(&mut self, chosen: impl Fn(&Lease) -> bool);
}

impl<'a> AgentInternals<'a> for Agent<'a> {
    #[inline]
    fn new(
        me: &'a Actor,
        state: &'a mut AgentState,
        archetype: &'a Archetype,
        world: &'a WorldView<'a>,
        outbox: &'a mut Outbox,
    ) -> Self {
        Self {
            me,
            state,
            archetype,
            world,
            outbox,
        }
    }

    #[inline]
    fn state(&mut self) -> &mut AgentState {
        self.state
    }

    #[inline]
    fn compiled_archetype(&self) -> &'a Archetype {
        self.archetype
    }

    fn release_leases(&mut self, chosen: impl Fn(&Lease) -> bool) {
        while let Some((run, _)) = self.state.leases.iter().rfind(|(_, lease)| chosen(lease)) {
            self.release_if(*run, &chosen);
        }
    }
}
