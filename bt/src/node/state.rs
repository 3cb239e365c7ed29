//! Typed per-agent state of nodes, kept behind one object type.

use serde::Serialize;
use serde::de::DeserializeOwned;
use smallbox::space::S2;
use smallbox::{SmallBox, smallbox};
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

trait AnyState: Any + Send + Sync {
    fn duplicate(&self) -> Slot;
    fn encode(&self) -> postcard::Result<Vec<u8>>;
    fn decode(&mut self, bytes: &[u8]) -> postcard::Result<()>;
}

impl<T: NodeState> AnyState for T {
    fn duplicate(&self) -> Slot {
        Slot::new(self.clone())
    }

    fn encode(&self) -> postcard::Result<Vec<u8>> {
        postcard::to_stdvec(self)
    }

    fn decode(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        *self = postcard::from_bytes(bytes)?;
        Ok(())
    }
}

/// One node's state or memory. A small one is kept in place, which saves a cache miss.
pub(crate) struct Slot(SmallBox<dyn AnyState, S2>);

impl Slot {
    fn new<T: NodeState>(state: T) -> Self {
        Self(smallbox!(state))
    }

    #[inline]
    pub fn get<T: NodeState>(&self) -> Option<&T> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    #[inline]
    pub fn get_mut<T: NodeState>(&mut self) -> Option<&mut T> {
        (&mut *self.0 as &mut dyn Any).downcast_mut()
    }

    pub fn encode(&self) -> postcard::Result<Vec<u8>> {
        self.0.encode()
    }

    pub fn decode(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.0.decode(bytes)
    }
}

impl Clone for Slot {
    fn clone(&self) -> Self {
        self.0.duplicate()
    }
}

/// A state type, known at run time.
#[derive(Clone, Copy)]
pub(crate) struct StateType {
    pub id: TypeId,
    pub create: fn() -> Slot,
}

impl StateType {
    pub fn of<T: NodeState>() -> Self {
        Self {
            id: TypeId::of::<T>(),
            create: || Slot::new(T::default()),
        }
    }

    /// `None` for a type that holds nothing, and so needs no slot.
    pub fn unless_empty<T: NodeState>() -> Option<Self> {
        (size_of::<T>() > 0).then(Self::of::<T>)
    }
}
