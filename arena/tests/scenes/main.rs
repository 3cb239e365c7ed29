//! Scenes, played as `foeman test` plays them.

mod abilities;
mod bad_scenes;
mod duels;
mod embedding;
mod expectations;
mod groups;
mod melee_enemy;
mod places;
mod script;
mod shipped;
mod stealth;
mod support;
