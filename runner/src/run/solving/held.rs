//! Holds back what a solver prints, until it is known whether anyone needs to see it.

use crate::exec::{Observer, Stream};
use std::collections::VecDeque;
use std::io;
use std::sync::Mutex;
use std::time::Duration;

/// Of more output than this, the end is kept, as it is nearest to the failure.
const MOST_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct HeldOutput(Mutex<Chunks>);

#[derive(Default)]
struct Chunks {
    list: VecDeque<(Stream, Vec<u8>)>,
    bytes: usize,
}

impl HeldOutput {
    /// Takes a solver's output. The `timer` shows how long it has been running.
    pub fn observer<'a>(&'a self, timer: Box<dyn Observer + 'a>) -> Box<dyn Observer + 'a> {
        Box::new(Holding { held: self, timer })
    }

    pub fn hold(&self, stream: Stream, bytes: &[u8]) {
        let Ok(mut chunks) = self.0.lock() else { return };
        while chunks.bytes > MOST_BYTES
            && let Some((_, oldest)) = chunks.list.pop_front()
        {
            chunks.bytes -= oldest.len();
        }
        chunks.bytes += bytes.len();
        chunks.list.push_back((stream, bytes.to_vec()));
    }

    /// Passes on what was held, once.
    pub fn release(&self, observer: &mut dyn Observer) {
        let chunks = self.0.lock().map(|mut chunks| std::mem::take(&mut *chunks));
        for (stream, bytes) in chunks.into_iter().flat_map(|chunks| chunks.list) {
            _ = observer.output(stream, &bytes);
        }
    }
}

struct Holding<'a> {
    held: &'a HeldOutput,
    timer: Box<dyn Observer + 'a>,
}

impl Observer for Holding<'_> {
    fn output(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        self.held.hold(stream, bytes);
        Ok(())
    }

    fn tick(&mut self, elapsed: Duration) {
        self.timer.tick(elapsed);
    }
}
