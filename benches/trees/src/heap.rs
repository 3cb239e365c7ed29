//! Counts allocations, but only while asked to: a counter that was always on would slow the side
//! that allocates, and flatter ours.
#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicUsize, Ordering::Relaxed};

static COUNTING: AtomicBool = AtomicBool::new(false);
static CALLS: AtomicUsize = AtomicUsize::new(0);
static BYTES: AtomicIsize = AtomicIsize::new(0);

struct Counter;

#[global_allocator]
static COUNTER: Counter = Counter;

// SAFETY: every call is passed on to `System` unchanged.
unsafe impl GlobalAlloc for Counter {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if COUNTING.load(Relaxed) {
            CALLS.fetch_add(1, Relaxed);
            BYTES.fetch_add(layout.size() as isize, Relaxed);
        }
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if COUNTING.load(Relaxed) {
            BYTES.fetch_sub(layout.size() as isize, Relaxed);
        }
        unsafe { System.dealloc(block, layout) }
    }
}

/// For work that does not fit in one closure. [`allocations`] gives the count.
pub fn set_counting(is_on: bool) {
    COUNTING.store(is_on, Relaxed);
}

/// Since the last call.
pub fn allocations() -> usize {
    BYTES.store(0, Relaxed);
    CALLS.swap(0, Relaxed)
}

pub struct Usage {
    pub allocations: usize,
    /// Asked for and not given back.
    pub bytes: isize,
}

pub fn measure<R>(work: impl FnOnce() -> R) -> (R, Usage) {
    COUNTING.store(true, Relaxed);
    let result = work();
    COUNTING.store(false, Relaxed);
    (
        result,
        Usage {
            allocations: CALLS.swap(0, Relaxed),
            bytes: BYTES.swap(0, Relaxed),
        },
    )
}
