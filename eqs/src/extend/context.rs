use crate::{Compiler, ContextId, Member, Number, Request, Sources};
use foeman_core::Actors;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use std::any::Any;

pub(crate) type Gather = Box<dyn Fn(&Gathering, &mut Vec<Member>) -> Option<()> + Send + Sync>;

/// A context's parameters as a file gives them. Its doc comments are its reference page.
pub trait ContextDef: DeserializeOwned + JsonSchema {
    /// Declares its inputs and says how to find its members.
    fn compile(self, compiler: &mut Compiler) -> Context;
}

/// A compiled context.
pub struct Context(pub(crate) Option<Gather>);

impl Context {
    /// One whose members `gather` lists when a request is captured. `None` leaves it unset.
    pub fn gathered(
        gather: impl Fn(&Gathering, &mut Vec<Member>) -> Option<()> + Send + Sync + 'static,
    ) -> Self {
        Self(Some(Box::new(gather)))
    }

    /// One that the caller fills with [`Request::set_context`].
    pub fn set_by_caller() -> Self {
        Self(None)
    }
}

/// The world and the request so far, as a context sees them while it gathers.
pub struct Gathering<'a> {
    pub(crate) request: &'a Request,
    pub(crate) sources: Sources<'a>,
}

impl<'a> Gathering<'a> {
    /// Every actor, as it is now.
    pub fn actors(&self) -> &'a Actors {
        self.sources.actors
    }

    /// `self`, if it is set.
    pub fn querier(&self) -> Option<&'a Member> {
        self.members(ContextId::SELF)?.first()
    }

    /// The members of a context that this one declared, if it is set.
    pub fn members(&self, context: ContextId) -> Option<&'a [Member]> {
        self.request.members(context)
    }

    /// The value of a number. It has not been checked yet, and may be NaN.
    pub fn number(&self, number: Number) -> f32 {
        number.get(self.request)
    }

    /// The value given to [`Sources::with_host`], if it has this type.
    pub fn host<T: Any>(&self) -> Option<&'a T> {
        self.sources.host?.downcast_ref()
    }
}
