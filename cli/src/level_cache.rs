//! Bakes each level once, however many scenes and edits use it.

use foeman::Level;
use foeman::space::{LevelDef, LevelError};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

const ROOM: usize = 12;

/// A level as it is written, and when each of its files was last changed.
type Recipe = (LevelDef, Vec<Option<SystemTime>>);

/// The most recently used is last.
#[derive(Default)]
pub struct LevelCache(Mutex<Vec<(Recipe, Level)>>);

impl LevelCache {
    pub fn load(&self, def: &LevelDef) -> Result<Level, LevelError> {
        let changed = def
            .files()
            .map(|file| file.metadata().ok()?.modified().ok());
        let recipe = (def.clone(), changed.collect());
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let level = match kept.iter().position(|(other, _)| *other == recipe) {
            Some(at) => kept.remove(at).1,
            None => def.load()?,
        };
        if kept.len() == ROOM {
            kept.remove(0);
        }
        kept.push((recipe, level.clone()));
        Ok(level)
    }

    pub fn of_scene(&self, scene: &foeman_arena::Scene) -> Result<Option<Level>, LevelError> {
        scene.level().map(|def| self.load(def)).transpose()
    }
}
