//! A handle is a serial number in the guise of a pointer. It is looked up, never followed, and never used again.

use super::{Fault, FoemanStatus, Result};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, PoisonError, RwLock, TryLockError};

/// Shared by all kinds, so that a handle of the wrong kind is stale.
static NEXT_SERIAL: AtomicUsize = AtomicUsize::new(1);

/// `None` once destroyed, for a thread that looked it up just before.
type Slot<T> = Arc<RwLock<Option<T>>>;

/// The living objects of one kind.
pub(crate) struct Handles<T> {
    what: &'static str,
    slots: RwLock<BTreeMap<usize, Slot<T>>>,
}

impl<T> Handles<T> {
    pub const fn new(what: &'static str) -> Self {
        Self {
            what,
            slots: RwLock::new(BTreeMap::new()),
        }
    }

    fn find(&self, handle: *const T) -> Result<Slot<T>> {
        if handle.is_null() {
            return Err(Fault::null(self.what));
        }
        let slots = self.slots.read().unwrap_or_else(PoisonError::into_inner);
        slots
            .get(&handle.addr())
            .cloned()
            .ok_or_else(|| self.stale())
    }

    fn stale(&self) -> Fault {
        Fault(
            FoemanStatus::StaleHandle,
            format!("`{}` has been destroyed, or never was one", self.what),
        )
    }

    fn locked<G>(&self, error: TryLockError<G>) -> Fault {
        let (status, cause) = match error {
            TryLockError::WouldBlock => (
                FoemanStatus::Busy,
                "is in use: this call comes from inside one of its callbacks, or overlaps another thread's",
            ),
            TryLockError::Poisoned(_) => (
                FoemanStatus::Panic,
                "broke down in an earlier call, and can only be destroyed",
            ),
        };
        Fault(status, format!("`{}` {cause}", self.what))
    }
}

/// An object that C holds by handle. No call on one waits for another.
pub(crate) trait Handle: Sized + 'static {
    fn handles() -> &'static Handles<Self>;

    fn into_handle(self) -> *mut Self {
        let serial = NEXT_SERIAL.fetch_add(1, Ordering::Relaxed);
        let mut slots = Self::handles()
            .slots
            .write()
            .unwrap_or_else(PoisonError::into_inner);
        slots.insert(serial, Arc::new(RwLock::new(Some(self))));
        std::ptr::without_provenance_mut(serial)
    }

    fn read<R>(handle: *const Self, call: impl FnOnce(&Self) -> Result<R>) -> Result<R> {
        let (handles, slot) = (Self::handles(), Self::handles().find(handle)?);
        let object = slot.try_read().map_err(|error| handles.locked(error))?;
        call(object.as_ref().ok_or_else(|| handles.stale())?)
    }

    fn write<R>(handle: *const Self, call: impl FnOnce(&mut Self) -> Result<R>) -> Result<R> {
        let (handles, slot) = (Self::handles(), Self::handles().find(handle)?);
        let mut object = slot.try_write().map_err(|error| handles.locked(error))?;
        call(object.as_mut().ok_or_else(|| handles.stale())?)
    }

    /// Null is let pass, as `free` does.
    fn destroy(handle: *const Self) -> Result {
        if handle.is_null() {
            return Ok(());
        }
        let (handles, slot) = (Self::handles(), Self::handles().find(handle)?);
        let object = match slot.try_write() {
            Ok(mut object) => object.take(),
            Err(TryLockError::Poisoned(broken)) => broken.into_inner().take(),
            Err(busy) => return Err(handles.locked(busy)),
        };
        let mut slots = handles
            .slots
            .write()
            .unwrap_or_else(PoisonError::into_inner);
        slots.remove(&handle.addr());
        if slots.is_empty() {
            // An emptied map keeps its root, which leak checkers would report.
            slots.clear();
        }
        drop(slots);
        object.map(drop).ok_or_else(|| handles.stale())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::boundary::guard;
    use crate::boundary::status::foeman_last_error;

    impl Handle for u8 {
        fn handles() -> &'static Handles<Self> {
            static HANDLES: Handles<u8> = Handles::new("byte");
            &HANDLES
        }
    }

    #[test]
    fn a_panic_becomes_a_status_and_leaves_an_object_that_can_only_be_destroyed() {
        let (broken, sound) = (1.into_handle(), 2.into_handle());
        assert_eq!(
            guard(|| u8::write(broken, |_| panic!("a \0 bug"))),
            FoemanStatus::Panic
        );
        let message = unsafe { std::ffi::CStr::from_ptr(foeman_last_error()) };
        assert_eq!(message, c"Foeman has broken down: a \\0 bug");
        assert_eq!(guard(|| u8::read(broken, |_| Ok(()))), FoemanStatus::Panic);
        assert_eq!(guard(|| u8::write(sound, |_| Ok(()))), FoemanStatus::Ok);
        assert_eq!(guard(|| u8::destroy(broken)), FoemanStatus::Ok);
        assert_eq!(guard(|| u8::destroy(broken)), FoemanStatus::StaleHandle);
    }
}
