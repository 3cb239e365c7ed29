use crate::{Compiler, ContextId, Inputs, Items, Member, Workspace};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use std::ops::Deref;

type Generate = dyn Fn(&Generation, &mut Workspace, &mut Items) + Send + Sync;

/// A generator's parameters as a file gives them. Its doc comments are its reference page.
pub trait GeneratorDef: DeserializeOwned + JsonSchema {
    /// Declares its inputs and says how to make items.
    fn compile(self, compiler: &mut Compiler) -> Generator;
}

/// A compiled generator.
pub struct Generator {
    pub(crate) around: ContextId,
    pub(crate) generate: Box<Generate>,
    pub(crate) size: Box<dyn Fn(&Inputs) -> f64 + Send + Sync>,
    pub(crate) cost: u32,
    /// Its points have the ground's heights already, so no hillside is looked for.
    pub(crate) has_heights: bool,
}

impl Generator {
    /// `generate` is called once for each member of `around`.
    pub fn new(
        around: ContextId,
        generate: impl Fn(&Generation, &mut Workspace, &mut Items) + Send + Sync + 'static,
    ) -> Self {
        Self {
            around,
            generate: Box::new(generate),
            size: Box::new(|_| 1.0),
            cost: 1,
            has_heights: false,
        }
    }

    /// Says how many items one call makes at most, or about how many if that cannot be known. It
    /// is 1 by default. Budgets go by it, and too large a query is refused before any work is done.
    pub fn with_size(self, size: impl Fn(&Inputs) -> f64 + Send + Sync + 'static) -> Self {
        Self {
            size: Box::new(size),
            ..self
        }
    }

    /// Sets the work units that one item costs, 1 by default: see [`Budget`](crate::Budget).
    pub fn with_cost(self, cost: u32) -> Self {
        Self {
            cost: cost.max(1),
            ..self
        }
    }

    pub(crate) fn with_heights(self) -> Self {
        Self {
            has_heights: true,
            ..self
        }
    }
}

/// One call of a generator.
pub struct Generation<'a> {
    pub(crate) inputs: Inputs<'a>,
    pub(crate) around: ContextId,
    pub(crate) centre: &'a Member,
    pub(crate) seed: u64,
}

impl<'a> Generation<'a> {
    /// The member to generate around.
    pub fn centre(&self) -> &'a Member {
        self.centre
    }

    /// The centre if `context` is the one generated around, and else that context's first member.
    pub fn member(&self, context: ContextId) -> Option<&'a Member> {
        if context == self.around {
            Some(self.centre)
        } else {
            self.inputs.members(context).first()
        }
    }

    /// A seed that belongs to this request, generator and centre.
    pub fn seed(&self) -> u64 {
        self.seed
    }
}

impl<'a> Deref for Generation<'a> {
    type Target = Inputs<'a>;

    fn deref(&self) -> &Inputs<'a> {
        &self.inputs
    }
}
