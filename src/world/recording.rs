//! Starting and stopping a recording, and feeding it.

use super::minds::Minds;
use super::{LogLevel, World};
use crate::record::{MindLookup, Recorder, Session, Subject};
use crate::world::mind;
use crate::{ActorId, Mind, Name};
use std::any::Any;
use std::{fmt, io};

impl MindLookup for Minds {
    fn mind(&self, id: ActorId) -> Option<&Mind> {
        self.get(id)
    }
}

impl World {
    /// Records every tick from now on, which changes nothing that the world does or reports. An
    /// earlier recording is stopped first. A write that fails later ends the recording, is logged,
    /// and is returned by [`World::stop_recording`].
    pub fn start_recording(&mut self, recorder: Recorder) -> io::Result<()> {
        self.stop_recording()?;
        self.recording = Some(Box::new(Session::start(recorder, self.level())?));
        self.mark_recorded_minds();
        self.record_frame();
        Ok(())
    }

    /// Finishes the recording, if there is one. Dropping the world does too.
    pub fn stop_recording(&mut self) -> io::Result<()> {
        self.record_news();
        let session = self.recording.take();
        self.mark_recorded_minds();
        session.map_or(Ok(()), |mut session| session.finish())
    }

    /// What a [ring](Recorder::ring) holds, as the bytes of a recording's file. The ring runs on.
    pub fn recent_recording(&mut self) -> io::Result<Option<Vec<u8>>> {
        self.record_news();
        self.recording
            .as_mut()
            .map_or(Ok(None), |session| session.recent())
    }

    /// Whether a recording is under way.
    pub fn is_recording(&self) -> bool {
        self.recording
            .as_ref()
            .is_some_and(|session| session.is_running())
    }

    /// Adds an event of the game's own to the recording. Without one, `text` is not even formatted.
    pub fn annotate(
        &mut self,
        about: impl Into<Option<ActorId>>,
        event: &str,
        text: impl fmt::Display,
    ) {
        if let Some(session) = self
            .recording
            .as_mut()
            .filter(|session| session.is_running())
        {
            session.add_entry(
                &self.shared.actors,
                about.into(),
                Name::new(event),
                text.to_string(),
                None,
            );
        }
    }

    pub(super) fn mark_if_recorded(&mut self, id: ActorId) {
        if self
            .recording
            .as_ref()
            .is_some_and(|session| session.wants(id))
        {
            self.minds.change(id, |mind| mind::set_recorded(mind, true));
        }
    }

    pub(super) fn record_restoring(&mut self) {
        let Some(session) = &mut self.recording else {
            return;
        };
        session.force_key_frame();
        let now = self.now();
        self.annotate(
            None,
            "restored",
            format_args!("the world is as it was at {now}"),
        );
        self.mark_recorded_minds();
    }

    /// Has the recorded agents explain themselves, and no others.
    fn mark_recorded_minds(&mut self) {
        let minds = self
            .minds
            .shards
            .iter_mut()
            .flat_map(|shard| shard.minds.iter_mut().flatten());
        for mind in minds {
            let is_wanted = self
                .recording
                .as_ref()
                .is_some_and(|session| session.wants(mind.body().agent()));
            if mind.state.is_recorded != is_wanted {
                mind::set_recorded(mind, is_wanted);
            }
        }
    }

    /// Hands over the events from `first` on, and takes out those that were raised for the recording alone.
    pub(super) fn record_events(&mut self, first: usize) {
        let Some(session) = &mut self.recording else {
            return;
        };
        let is_traced = |id| {
            self.minds
                .get(id)
                .map_or(self.state.traces_all, crate::Mind::is_traced)
        };
        let first = first.min(self.outbox.events.len());
        let unasked = self.outbox.events.extract_if(first.., |event| {
            if session.is_running() {
                session.add_event(&self.shared.actors, event);
            }
            let is_trace = matches!(
                event.kind(),
                crate::EventKind::Transition { .. } | crate::EventKind::Explained { .. }
            );
            is_trace && !event.agent().is_some_and(is_traced)
        });
        unasked.for_each(drop);
    }

    /// Writes a frame for what the host has done since the last tick, if that raised events.
    fn record_news(&mut self) {
        self.log_new_events();
        if self
            .recording
            .as_ref()
            .is_some_and(|session| session.is_running() && session.has_news())
        {
            self.record_frame();
        }
    }

    pub(super) fn record_tick(&mut self, game: &(dyn Any + Sync)) {
        let Some(mut session) = self.recording.take_if(|session| session.is_running()) else {
            return;
        };
        session.add_queries(
            self.finished_queries(),
            &self.shared.view(game),
            &self.shared.environment(game),
        );
        self.recording = Some(session);
        self.record_frame();
    }

    fn record_frame(&mut self) {
        let Some(mut session) = self.recording.take() else {
            return;
        };
        session.write_frame(&Subject {
            view: self.shared.view(&()),
            level: self.level(),
            minds: &self.minds,
        });
        if let Some(failure) = session.failure() {
            self.hooks.log(
                LogLevel::Warning,
                &format!("the recording has stopped: {failure}"),
            );
        }
        self.recording = Some(session);
    }
}
