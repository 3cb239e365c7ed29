//! One agent's story, kept for a game's own debug view.

use super::World;
use super::recording::Audience;
use crate::record::Recorder;
use crate::record::format::QueryPicture;
use crate::record::why::{ActorNames, Moment, report};
use crate::{ActorId, Result};

pub(super) struct Overlay {
    agent: ActorId,
    names: ActorNames,
    moment: Moment,
}

impl World {
    /// Chooses the agent that [`World::why`] and [`Sketch::add_last_query`](crate::debug::Sketch::add_last_query)
    /// tell of, or none. Its story is kept from now on, which changes nothing that the world does.
    pub fn set_debug_agent(&mut self, agent: impl Into<Option<ActorId>>) -> Result {
        let agent = agent.into();
        if agent == self.overlay.as_ref().map(|overlay| overlay.agent) {
            return Ok(());
        }
        agent.map(|id| self.mind(id)).transpose()?;
        // A feed writes nothing, so it cannot fail.
        let _ = match agent {
            Some(id) => self.start_session(
                Audience::Overlay,
                Recorder::feed().only([id]).without_level(),
            ),
            None => self.stop_session(Audience::Overlay),
        };
        self.overlay = agent.map(|agent| {
            Box::new(Overlay {
                agent,
                names: ActorNames::default(),
                moment: Moment::default(),
            })
        });
        self.follow_debug_agent();
        Ok(())
    }

    /// What `foeman why` would say of the [debug agent](World::set_debug_agent) after the last tick. It is
    /// for people, in metres with Y up, and its wording may change.
    pub fn why(&self) -> Option<String> {
        let overlay = self.overlay.as_ref()?;
        Some(report(&overlay.moment, &overlay.names, false))
    }

    pub(crate) fn debug_agents_query(&self) -> Option<&QueryPicture> {
        Some(&self.overlay.as_ref()?.moment.query.as_ref()?.1)
    }

    #[inline]
    pub(super) fn follow_debug_agent(&mut self) {
        let session = self.sessions.of(Audience::Overlay).as_mut();
        let Some((overlay, session)) = self.overlay.as_mut().zip(session) else {
            return;
        };
        let wanted = session.who(overlay.agent);
        for frame in session.take_feed().frames {
            overlay.names.add(&frame);
            overlay.moment.add(frame, |who| Some(who) == wanted);
        }
    }
}
