//! Conditions, assignments and parameters: parsed and type-checked at load, walked at run time.

mod arithmetic;
mod check;
mod evaluate;
mod handles;
mod lexer;
mod lists;
mod parser;
mod witness;

pub(crate) use arithmetic::{Arithmetic, Comparison};
pub(crate) use check::Checked;
pub(crate) use evaluate::{Callable, Expr};
pub use handles::{Assignments, Input, Output, Predicate};
pub(crate) use lexer::is_key_name;
