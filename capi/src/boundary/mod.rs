//! What every exported function does before and after its own work.

mod ambient;
mod handles;
mod inputs;
mod results;
mod status;

pub(crate) use ambient::{Ambient, User};
pub(crate) use handles::{Handle, Handles};
pub(crate) use inputs::*;
pub(crate) use results::{Out, Store, put, results};
pub(crate) use status::{Fault, FoemanStatus, Result, guard};
