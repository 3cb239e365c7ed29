//! What nearly every node's file needs.

pub(crate) use crate::{Game, Holding};
pub(crate) use foeman_bt::{
    Branch, Choice, Compiler, Condition, ConditionDef, Decorator, DecoratorDef, Input, InputDef,
    Note, Output, OutputDef, Service, ServiceDef, Status, Task, TaskDef,
};
pub(crate) use foeman_core::load::{Diagnostic, Spanned};
pub(crate) use foeman_core::{ActorId, Name, Place, Seconds, Tag, Vec3};
pub(crate) use schemars::JsonSchema;
pub(crate) use serde::Deserialize;

pub(crate) type Cx<'a, 'c> = foeman_bt::Tick<'a, 'c, Game>;
