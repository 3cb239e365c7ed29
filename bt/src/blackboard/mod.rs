//! Typed keys and their values.

mod board;
mod changes;
mod edit;
mod group;
mod key_type;
mod layout;
mod types;
mod value;

pub(crate) use board::SavedBoard;
pub use board::{Blackboard, BlackboardError};
pub(crate) use edit::Edit;
pub use group::GroupBoard;
pub use key_type::{Choice, KeyType};
pub use layout::{Key, KeyInfo};
pub(crate) use layout::{Layout, key_bit};
pub use types::{EnumType, Type};
pub use value::Value;
