//! Work that is done ahead on several threads, and taken in order.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::{Mutex, mpsc};
use std::thread;

/// Does `work` for each of `indices` on `jobs` threads, while `consume` asks for the results.
pub fn ahead<T: Send, R>(
    indices: Vec<usize>,
    jobs: NonZeroUsize,
    work: impl Fn(usize) -> T + Sync,
    consume: impl FnOnce(&mut dyn FnMut(usize) -> T) -> R,
) -> R {
    let threads = jobs.get().min(indices.len());
    let waiting = Mutex::new(indices.into_iter());
    let next = || waiting.lock().ok()?.next();
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in std::iter::repeat_n(sender, threads) {
            let work = &work;
            scope.spawn(move || {
                while let Some(index) = next()
                    && sender.send((index, work(index))).is_ok()
                {}
            });
        }
        let mut early = BTreeMap::new();
        consume(&mut |index| {
            while !early.contains_key(&index)
                && let Ok((done, result)) = results.recv()
            {
                early.insert(done, result);
            }
            early.remove(&index).unwrap_or_else(|| work(index))
        })
    })
}
