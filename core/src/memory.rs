//! Care for memory, where a horde has too many small pieces of it for the caches.

/// The most cache lines that one call asks for.
const MOST_LINES: usize = 16;
const LINE: usize = 64;

/// Starts loading a value into the cache, and does not wait for it. A phase asks for all that its next
/// agents will read, so that the waits overlap. `docs/performance.md` has the gain.
#[inline(always)]
pub fn prefetch<T: ?Sized>(value: &T) {
    let (start, size) = (std::ptr::from_ref(value).cast::<u8>(), size_of_val(value));
    let Some(last) = size.min(MOST_LINES * LINE).checked_sub(1) else {
        return;
    };
    for offset in (0..last).step_by(LINE).chain([last]) {
        prefetch_line(start.wrapping_add(offset));
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
#[expect(unsafe_code, reason = "stable Rust has no safe way to prefetch")]
#[inline(always)]
fn prefetch_line(address: *const u8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: the target has SSE, and a prefetch neither faults nor changes anything that a program can see.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
}

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse")))]
#[inline(always)]
fn prefetch_line(_: *const u8) {}

/// Pushes onto a list that every agent has and that is nearly always short. A vector would make room for four.
#[inline]
pub fn push_sparingly<T>(list: &mut Vec<T>, item: T) {
    if list.len() == list.capacity() && list.len() < 4 {
        list.reserve_exact(1);
    }
    list.push(item);
}
