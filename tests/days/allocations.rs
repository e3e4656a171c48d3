//! Measures what a piece of code asks of the heap.

/// The result of `work`, and the bytes that it allocated, whether or not it freed them.
pub fn measure<T>(work: impl FnOnce() -> T) -> (T, usize) {
    let mut result = None;
    let counts = allocation_counter::measure(|| result = Some(work()));
    (result.expect("the work was done"), counts.bytes_total as usize)
}
