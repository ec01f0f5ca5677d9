//! Recursion that follows the nesting of the input, on a thread of any size.

/// Calls `work` on this thread, and first moves to a new piece of stack if little is left.
///
/// Put it once into each cycle of a recursion that follows nesting, where the recursion goes down a
/// level and not at each leaf. It costs about ten instructions. On WebAssembly it is a plain call.
///
/// ```
/// fn depth(text: &str) -> usize {
///     match text.strip_prefix('(') {
///         Some(inner) => 1 + ir_core::stack::with_room(|| depth(inner)),
///         None => 0,
///     }
/// }
/// assert_eq!(depth(&"(".repeat(100_000)), 100_000);
/// ```
#[inline]
pub fn with_room<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(not(target_arch = "wasm32"))]
    if stacker::remaining_stack().is_none_or(|left| left < ROOM) {
        return on_new_stack(work);
    }
    work()
}

/// Calls `work` on this thread, with a stack of this many bytes.
pub(crate) fn with_size<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    #[cfg(not(target_arch = "wasm32"))]
    return stacker::grow(bytes, work);
    #[cfg(target_arch = "wasm32")]
    {
        _ = bytes;
        work()
    }
}

/// What one level may use, with the callbacks that it runs, in a debug build too.
#[cfg(not(target_arch = "wasm32"))]
const ROOM: usize = 256 << 10;

/// Not `stacker::maybe_grow`, which would put this rare path's frame into every caller.
#[cfg(not(target_arch = "wasm32"))]
#[cold]
#[inline(never)]
fn on_new_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::grow(16 * ROOM, work)
}
