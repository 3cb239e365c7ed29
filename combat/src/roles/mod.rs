//! Roles: each target's combatants share out the parts in the fight.

mod def;
mod evaluate;
mod seat;
mod set;

pub use def::{RoleDef, RoleSetDef};
pub(crate) use evaluate::RoleScratch;
pub(crate) use seat::Seat;
pub use set::{Role, RoleSet};
