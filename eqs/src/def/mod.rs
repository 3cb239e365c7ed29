//! Queries as they are written.

mod context;
mod number;
mod query;
mod step;

pub use context::ContextRef;
pub use number::NumberDef;
pub(crate) use number::Written;
pub(crate) use query::{IfUnset, OptionDef, PickDef, ProjectDef, QueryDef};
pub(crate) use step::{Blend, CurveDef, KeepDef, Quorum, ScoreDef, StepDef};
