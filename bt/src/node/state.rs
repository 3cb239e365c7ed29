//! Typed per-agent state of nodes, kept behind one object type.

use foeman_store::{Fault, form, from_cbor, to_cbor};
use postcard::ser_flavors::Size;
use serde::Serialize;
use serde::de::DeserializeOwned;
use smallbox::space::S2;
use smallbox::{SmallBox, smallbox};
use std::any::{Any, TypeId};
use std::marker::PhantomData;

/// What a node may keep for each agent. It is part of saves and snapshots.
///
/// Saves hold it by its fields' names, so a later build can add a field with `#[serde(default)]`.
/// A state that no longer decodes restarts its node.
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
    fn to_form(&self) -> Result<form::NodeState, Fault>;
    fn decode_cbor(&mut self, bytes: &[u8]) -> Result<(), Fault>;
}

impl<T: NodeState> AnyState for T {
    fn duplicate(&self) -> Slot {
        Slot::new(self.clone())
    }

    fn encode(&self) -> postcard::Result<Vec<u8>> {
        postcard::to_stdvec(self)
    }

    fn decode(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        // Bytes that are left over were written by another type.
        let (state, []) = postcard::take_from_bytes(bytes)? else {
            return Err(postcard::Error::DeserializeBadEncoding);
        };
        *self = state;
        Ok(())
    }

    fn to_form(&self) -> Result<form::NodeState, Fault> {
        // CBOR cannot tell `Some(None)` from `None`. Such a value comes back shorter.
        let size = |state: &T| postcard::serialize_with_flavor(state, Size::default()).ok();
        let is_kept =
            |bytes: &Vec<u8>| from_cbor(bytes).is_ok_and(|back| size(&back) == size(self));
        Ok(match to_cbor(self).ok().filter(is_kept) {
            Some(bytes) => form::NodeState::Cbor(bytes.into()),
            None => form::NodeState::Postcard(self.encode().map_err(Fault::unstorable)?.into()),
        })
    }

    fn decode_cbor(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        *self = from_cbor(bytes)?;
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

    pub fn to_form(&self) -> Result<form::NodeState, Fault> {
        self.0.to_form()
    }

    /// Takes a stored value, unless that no longer suits the type.
    pub fn load(&mut self, stored: &form::NodeState) -> bool {
        match stored {
            form::NodeState::Cbor(bytes) => self.0.decode_cbor(bytes).is_ok(),
            form::NodeState::Postcard(bytes) => self.0.decode(bytes).is_ok(),
        }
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
