//! A world to bytes and back: saved games, snapshots for rollback, and single agents.

mod agent;
mod mind;
mod state;

use super::{Call, Reset, World};
use crate::assets::Sources;
use crate::container::{Kind, read_lasting, write_chunk};
use crate::{Assets, Result, StoreError};
use serde::{Deserialize, Serialize};
use state::State;

#[derive(Serialize, Deserialize)]
struct Save<'a> {
    origin: Origin,
    state: State<'a>,
}

/// The assets that something was saved under. Its state is restored under them, and then reloaded.
#[derive(Serialize, Deserialize)]
struct Origin {
    fingerprint: u64,
    sources: Sources,
}

impl Origin {
    fn of(assets: &Assets) -> Self {
        Self {
            fingerprint: assets.fingerprint(),
            sources: Sources::of(assets),
        }
    }

    /// `None` if they are the present ones. Old files that no longer compile, as when the game has
    /// dropped one of its nodes, give way to the present ones too.
    fn assets(&self, present: &Assets) -> Option<Assets> {
        (self.fingerprint != present.fingerprint()).then(|| {
            self.sources
                .compile(present.registry())
                .unwrap_or_else(|_| present.clone())
        })
    }
}

fn build_stamp(assets: &Assets) -> [u8; 8] {
    (foeman_core::stable_hash(env!("CARGO_PKG_VERSION").as_bytes()) ^ assets.fingerprint())
        .to_le_bytes()
}

impl World {
    /// The whole world as a saved game, which later releases and changed assets can [restore](World::restore).
    ///
    /// It holds the text of the assets, and undrained commands and events. It does not hold the
    /// level's geometry, the threads or any callback.
    pub fn save(&self) -> Result<Vec<u8>> {
        Ok(Kind::SAVE.store(&Save {
            origin: Origin::of(self.assets()),
            state: State::of(self, true)?,
        })?)
    }

    /// Replaces `bytes` with the whole world in a quick form for rollback. Only the same release
    /// with the same assets can [restore](World::restore) it.
    pub fn snapshot(&self, bytes: &mut Vec<u8>) -> Result {
        let state = State::of(self, false)?;
        bytes.clear();
        Kind::SNAPSHOT.write_header(bytes);
        Ok(write_chunk(bytes, |bytes| {
            bytes.extend(build_stamp(self.assets()));
            *bytes = postcard::to_extend(&state, std::mem::take(bytes))
                .map_err(StoreError::unstorable)?;
            Ok(())
        })?)
    }

    /// Becomes the world that was saved or snapshotted, with the same ids and handles.
    ///
    /// If the assets have changed since a save, the rules of [`World::reload`] apply, and the result
    /// lists what that reset. Bytes that are refused leave the world as it was.
    pub fn restore(&mut self, bytes: impl AsRef<[u8]>) -> Result<Vec<Reset>> {
        self.restore_from(bytes.as_ref())
    }

    /// Not generic, or each caller's crate would compile megabytes of readers again.
    fn restore_from(&mut self, bytes: &[u8]) -> Result<Vec<Reset>> {
        let (state, old_assets) = if Kind::SNAPSHOT.begins(bytes) {
            let state = Kind::SNAPSHOT
                .open_single(bytes)?
                .strip_prefix(&build_stamp(self.assets()))
                .ok_or(StoreError::Foreign)?;
            (
                postcard::from_bytes(state).map_err(StoreError::damaged)?,
                None,
            )
        } else {
            let Save { origin, state } = read_lasting(Kind::SAVE.open_single(bytes)?)?;
            (state, origin.assets(self.assets()))
        };
        let (mut restored, mut resets) =
            State::into_world(state, self, old_assets.as_ref().unwrap_or(self.assets()))?;
        if old_assets.is_some() {
            resets.extend(restored.reload(self.assets())?);
        }
        // A log outlives the build that wrote it, so it gets the lasting form.
        if let Some(saved) = self.journal.as_ref().map(|_| restored.save()).transpose()? {
            self.note(|| Call::Restore(saved));
        }
        restored
            .books
            .threat_modifiers
            .take_callbacks(&mut self.books.threat_modifiers);
        (self.stage, self.minds, self.books) = (restored.stage, restored.minds, restored.books);
        (self.desk, self.commands) = (restored.desk, restored.commands);
        self.hooks.skip(self.desk.events.len());
        #[cfg(feature = "record")]
        self.record_restoring();
        Ok(resets)
    }
}
