//! One agent's sense phase, a file for each step.

mod cap;
mod fade;
mod inbox;
mod scan;
mod settle;
mod things;
mod threat;

pub use things::shows_tag;

use crate::{Perceiver, PerceptionOutput, PerceptionState, SenseContext, SenseInput, Senses};
use foeman_core::{ActorId, GameTime};
use foeman_space::Scratch;

struct Update<'a> {
    state: &'a mut PerceptionState,
    senses: &'a Senses,
    me: Perceiver<'a>,
    now: GameTime,
    /// Under a budget, the rays that it may still cast without asking.
    own_rays: u32,
    output: &'a mut PerceptionOutput,
}

impl PerceptionState {
    /// Brings what `agent` knows up to date. Call it when [`Self::is_due`] or when `inbox` has
    /// something; more often is harmless. A dead or removed agent senses nothing.
    ///
    /// The steps, and so the events, come in this order: sources that have died or despawned; scans
    /// that are due; the inbox; the threat target; memories that ran out and awareness levels.
    pub fn update(
        &mut self,
        agent: ActorId,
        senses: &Senses,
        context: &SenseContext<'_>,
        inbox: &[SenseInput],
        scratch: &mut Scratch,
        output: &mut PerceptionOutput,
    ) {
        let Some(actor) = context.actors.living(agent) else {
            return;
        };
        let now = context.now.max(self.updated);
        let mut update = Update {
            state: self,
            senses,
            me: Perceiver {
                id: agent,
                actor,
                world: context,
                scratch,
            },
            now,
            own_rays: context.own_rays.unwrap_or(0),
            output,
        };
        update.decay();
        update.age_threat();
        if context.own_rays.is_some() {
            update.scan();
        }
        inbox.iter().for_each(|input| update.process_input(input));
        update.choose_threat_target();
        update.keep_at_most(senses.max_known);
        update.settle();
        self.updated = now;
    }
}
