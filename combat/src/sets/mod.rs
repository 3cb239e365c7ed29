//! Action sets and reaction sets: as authored, and compiled into one shared library.

mod action;
mod cooldown;
mod entry;
mod library;
mod loadout;
mod reaction;
mod rule;

pub use library::{SetKind, SetLibrary};
pub use loadout::{ActionsDef, Loadout, ReactionsDef, RoleSets, SwapMode};

pub(crate) use action::{Action, ActionSet, ActionSetDef, Choice, Window};
pub(crate) use cooldown::CooldownDef;
pub(crate) use entry::{Entry, Side};
pub(crate) use library::SetRef;
pub(crate) use reaction::{Reaction, ReactionSet, ReactionSetDef};
pub(crate) use rule::Rule;
