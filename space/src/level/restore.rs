//! From a saved state to a level, keeping what the level as it stands has in common with it.

use super::loaded::{Chunks, Roster};
use super::state::Changes;
use super::{Base, Chunk, Level, LevelState, Obstacle, ObstacleId};
use crate::LevelError;
use crate::error::refuse;
use crate::navmesh::Slots;
use std::sync::Arc;

impl Level {
    /// What to save with a game.
    pub fn state(&self) -> &LevelState {
        &self.changes.state
    }

    /// Puts back a saved state. If it does not fit this level, nothing changes.
    pub fn restore(&mut self, state: LevelState) -> Result<(), LevelError> {
        self.changes = self.changes_for(&state)?;
        Ok(())
    }

    pub(super) fn changes_for(&self, state: &LevelState) -> Result<Arc<Changes>, LevelError> {
        if *state == self.changes.state {
            return Ok(Arc::clone(&self.changes));
        }
        state.check()?;
        let (now, then) = (&self.changes.state.ground, &state.ground);
        let base = match &then.replacement {
            _ if then.replacement == now.replacement => self.changes.base.clone(),
            Some(bytes) => Self::from_baked(bytes)?.first,
            None => self.first.clone(),
        };
        let is_alike = (&then.replacement, &then.loaded) == (&now.replacement, &now.loaded);
        let mut changes = match is_alike
            .then(|| self.changes.with_obstacles_of(state))
            .transpose()?
        {
            Some(changes) if changes.state.ground.slots == then.slots => changes,
            _ => self.changes.built_anew(base, state)?,
        };
        changes.wanted = Arc::new(changes.loaded.chunks.clone());
        if let Some(saved) = &then.loading {
            changes.wanted = Arc::new(self.changes.chunks_of(&changes.base, &saved.roster)?);
            // Built from the start, its tiles can be given the slots that they had.
            let mut unseen = self
                .changes
                .built_to(changes.base.clone(), state, &saved.slots)?;
            let mut loading = unseen.start_loading((*changes.wanted).clone())?;
            while loading.steps_done < saved.steps_done && !loading.is_done() {
                _ = loading.step(&changes.base.fixed, &changes.obstacles, &saved.slots);
            }
            unseen.loading = Some(Arc::new(loading));
            changes.loading = unseen.loading;
        }
        if let Some(wanted) = &then.wanted {
            changes.wanted = Arc::new(self.changes.chunks_of(&changes.base, wanted)?);
        }
        changes.state = state.clone();
        changes.note_slots();
        changes.list_closed();
        // What was closed may have left with its chunk.
        if then.loaded.is_none() {
            changes
                .closed
                .iter()
                .try_for_each(|name| changes.check_closable(name))?;
        }
        Ok(Arc::new(changes))
    }
}

impl LevelState {
    /// Checks all that can be checked without the level.
    pub(super) fn check(&self) -> Result<(), LevelError> {
        let ids = self.obstacles.iter().map(|(id, _)| id.0);
        let newest = ids
            .clone()
            .chain(self.ground.waiting.keys().map(|id| id.0))
            .max();
        if !ids.is_sorted_by(|a, b| a < b) || newest > Some(self.last_id) {
            refuse!("the saved obstacles' ids are out of order");
        }
        let mut all = self
            .obstacles
            .iter()
            .map(|(_, obstacle)| obstacle)
            .chain(self.ground.waiting.values().flatten());
        all.try_for_each(|obstacle| obstacle.solid().map(drop))
    }
}

impl Changes {
    /// A level as it starts.
    pub fn first(base: Base) -> Result<Self, LevelError> {
        Self::bare(base.clone()).built_anew(base, &LevelState::default())
    }

    fn with_obstacles_of(&self, state: &LevelState) -> Result<Self, LevelError> {
        let mut changes = Self {
            loading: None,
            ..self.clone()
        };
        let find =
            |list: &[(ObstacleId, Obstacle)], id| list.binary_search_by_key(&id, |(id, _)| *id);
        let (now, then) = (&self.state.obstacles, &state.obstacles);
        let mut boxes = Vec::new();
        for (id, _) in now.iter().rev().filter(|(id, _)| find(then, *id).is_err()) {
            boxes.extend(changes.place(*id, None)?.into_iter().flatten());
        }
        for (id, obstacle) in then
            .iter()
            .filter(|(id, new)| !find(now, *id).is_ok_and(|at| now[at].1 == *new))
        {
            boxes.extend(
                changes
                    .place(*id, Some(obstacle.clone()))?
                    .into_iter()
                    .flatten(),
            );
        }
        changes.carve(&boxes, &state.ground.slots);
        changes.note_slots();
        Ok(changes)
    }

    fn built_anew(&self, base: Base, state: &LevelState) -> Result<Self, LevelError> {
        let mut changes = self.built_to(base, state, &state.ground.slots)?;
        changes.wanted = Arc::new(changes.loaded.chunks.clone());
        changes.note_slots();
        Ok(changes)
    }

    /// The obstacles and the loaded chunks of `state`, on the level's own meshes.
    fn built_to(
        &self,
        base: Base,
        state: &LevelState,
        slots: &[Arc<Slots>],
    ) -> Result<Self, LevelError> {
        let roster = state
            .ground
            .loaded
            .clone()
            .unwrap_or_else(|| base.fixed.first_roster());
        let (chunks, mut changes) = (self.chunks_of(&base, &roster)?, Self::bare(base));
        for (id, obstacle) in &state.obstacles {
            changes.place(*id, Some(obstacle.clone()))?;
        }
        let mut boxes: Vec<_> = changes.obstacles.carved_boxes().collect();
        boxes.extend(
            changes
                .loaded
                .contents()
                .flat_map(|chunk| &chunk.volumes)
                .map(|volume| volume.1),
        );
        if !changes.loaded.chunks.is_empty() {
            for (mesh, own) in Arc::make_mut(&mut changes.meshes)
                .iter_mut()
                .zip(&*changes.base.fixed.navmeshes)
            {
                changes.loaded.set_areas(mesh, own.def());
            }
        }
        changes.carve(&boxes, slots);
        if !chunks.is_empty() || !changes.loaded.chunks.is_empty() {
            let mut loading = changes.start_loading(chunks)?;
            while !loading.is_done() {
                _ = loading.step(&changes.base.fixed, &changes.obstacles, slots);
            }
            changes.adopt(loading, slots);
        }
        Ok(changes)
    }

    /// The chunks of a roster. One that is here already is neither read nor checked again.
    pub fn chunks_of(&self, base: &Base, roster: &Roster) -> Result<Chunks, LevelError> {
        let mut chunks = Chunks::new();
        let is_same_level = Arc::ptr_eq(&base.fixed, &self.base.fixed);
        for (name, bytes) in roster {
            let unseen = self.loading.iter().map(|loading| &loading.to.chunks);
            let mut known = unseen
                .chain([&self.loaded.chunks, &self.wanted])
                .filter_map(|chunks| chunks.get(name));
            let chunk = match bytes {
                None => base.fixed.listed_chunk(name)?.clone(),
                Some(bytes) => match known.clone().find(|chunk| chunk.0.bytes == *bytes) {
                    Some(chunk) => chunk.clone(),
                    None => Chunk::from_baked(bytes)?,
                },
            };
            if !(is_same_level && known.any(|known| *known == chunk)) {
                base.fixed.check_chunk(name, &chunk.0, &chunks)?;
            }
            chunks.insert(name.clone(), chunk);
        }
        Ok(chunks)
    }
}
