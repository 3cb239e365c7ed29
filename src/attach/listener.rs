use crate::record::Recorder;
use crate::{Level, Name};
use std::net::{Ipv4Addr, SocketAddr};

/// Where a game waits for the editor, and what it shows. Give it to [`World::listen`](crate::World::listen).
#[derive(Debug)]
#[must_use]
pub struct Listener {
    pub(crate) address: SocketAddr,
    pub(crate) recorder: Recorder,
}

impl Listener {
    /// Listens on any free port of 127.0.0.1.
    pub fn new() -> Self {
        Self {
            address: (Ipv4Addr::LOCALHOST, 0).into(),
            recorder: Recorder::feed().with_title("Game"),
        }
    }

    /// Another address or a fixed port, as for a game on a console. Nothing is encrypted, so use
    /// only a network that you trust.
    pub fn on(self, address: impl Into<SocketAddr>) -> Self {
        Self {
            address: address.into(),
            ..self
        }
    }

    /// What the editor calls the game.
    pub fn with_title(mut self, title: impl Into<String>) -> Self {
        self.recorder = self.recorder.with_title(title);
        self
    }

    /// As [`Recorder::with_level`].
    pub fn with_level(mut self, level: &Level) -> Self {
        self.recorder = self.recorder.with_level(level);
        self
    }

    /// As [`Recorder::with_state_key`].
    pub fn with_state_key(mut self, key: impl Into<Name>) -> Self {
        self.recorder = self.recorder.with_state_key(key);
        self
    }
}

impl Default for Listener {
    fn default() -> Self {
        Self::new()
    }
}
