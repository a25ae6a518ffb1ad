/// Starts to bring a value into the processor's cache. A large crowd does not fit there, and an agent that wakes
/// would otherwise wait for each of its parts in turn.
#[inline(always)]
pub fn prefetch<T: ?Sized>(value: &T) {
    const LINE: usize = 64;
    const MOST: usize = 12 * LINE;
    /// An `Arc`'s counts, or the allocator's header.
    const BEFORE: usize = 16;
    let (start, size) = (std::ptr::from_ref(value).cast::<u8>(), size_of_val(value).min(MOST));
    let mut line = start.wrapping_sub(BEFORE).map_addr(|address| address & !(LINE - 1));
    while size > 0 && line < start.wrapping_add(size) {
        branches::prefetch_read_data::<u8, 0>(line);
        line = line.wrapping_add(LINE);
    }
}
