//! Care for memory, where a horde has too many small pieces of it for the caches.

/// The most cache lines that one call asks for.
const MOST_LINES: usize = 16;
const LINE: usize = 64;

/// Starts loading a value into the cache, and does not wait for it. A phase asks for all that its next
/// agents will read, so that the waits overlap. `docs/performance.md` has the gain.
#[inline(always)]
pub fn prefetch<T: ?Sized>(value: &T) {
    let (start, size) = (std::ptr::from_ref(value).cast::<u8>(), size_of_val(value));
    let (mut offset, size) = (0, size.min(MOST_LINES * LINE));
    while offset < size {
        prefetch_line(start.wrapping_add(offset));
        offset += LINE;
    }
    if size > align_of_val(value) {
        prefetch_line(start.wrapping_add(size - 1));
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
