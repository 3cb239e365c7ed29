//! Perception through its public interface.

mod awareness;
mod budget;
mod built_in_level;
mod custom;
mod hearing;
mod level;
mod loading;
mod memory;
mod reports;
mod rig;
mod sight;
mod soak;
mod team;
mod threat;
