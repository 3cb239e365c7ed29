//! Scenes, played as `foeman test` plays them.

mod bad_scenes;
mod embedding;
mod expectations;
mod melee_enemy;
mod script;
mod shipped;
mod support;
