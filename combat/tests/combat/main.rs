//! The combat services through their public interface.

mod actions;
mod brawl;
mod contests;
mod cooldowns;
mod gates;
mod ledger;
mod reactions;
mod ring;
mod roles;
mod scorers;
mod set_files;
mod stimuli;
mod swaps;
mod targeting;
mod windows;
