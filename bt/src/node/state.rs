//! Typed per-agent state of nodes, kept behind one object type.

use serde::Serialize;
use serde::de::DeserializeOwned;
use std::any::{Any, TypeId};
use std::marker::PhantomData;

/// What a node may keep for each agent. It is part of the agent's snapshot.
pub trait NodeState:
    Default + Clone + Send + Sync + Serialize + DeserializeOwned + 'static
{
}

impl<T: Default + Clone + Send + Sync + Serialize + DeserializeOwned + 'static> NodeState for T {}

/// Per-agent state that lasts from one run of a node to the next.
///
/// Get one from [`Compiler::memory`](crate::Compiler::memory) and use it with
/// [`Tick::recall`](crate::Tick::recall) and [`Tick::remember`](crate::Tick::remember).
#[derive(Debug)]
pub struct Memory<T> {
    pub(crate) slot: usize,
    pub(crate) holds: PhantomData<fn() -> T>,
}

pub(crate) trait AnyState: Any + Send + Sync {
    fn duplicate(&self) -> Box<dyn AnyState>;
    fn encode(&self) -> postcard::Result<Vec<u8>>;
    fn decode(&mut self, bytes: &[u8]) -> postcard::Result<()>;
}

impl<T: NodeState> AnyState for T {
    fn duplicate(&self) -> Box<dyn AnyState> {
        Box::new(self.clone())
    }

    fn encode(&self) -> postcard::Result<Vec<u8>> {
        postcard::to_stdvec(self)
    }

    fn decode(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        *self = postcard::from_bytes(bytes)?;
        Ok(())
    }
}

impl Clone for Box<dyn AnyState> {
    fn clone(&self) -> Self {
        (**self).duplicate()
    }
}

#[inline]
pub(crate) fn downcast<T: NodeState>(state: &mut Box<dyn AnyState>) -> Option<&mut T> {
    (&mut **state as &mut dyn Any).downcast_mut()
}

/// A state type, known at run time.
#[derive(Clone, Copy)]
pub(crate) struct StateType {
    pub id: TypeId,
    pub create: fn() -> Box<dyn AnyState>,
}

impl StateType {
    pub fn of<T: NodeState>() -> Self {
        Self {
            id: TypeId::of::<T>(),
            create: || Box::new(T::default()),
        }
    }

    /// `None` for a type that holds nothing, and so needs no slot.
    pub fn unless_empty<T: NodeState>() -> Option<Self> {
        (size_of::<T>() > 0).then(Self::of::<T>)
    }
}
