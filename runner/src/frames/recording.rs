//! The frames of one solver on one input.

use super::drawings::{self, Drawing, PageBlock};
use super::reel::{LIMITS, Reel};
use super::{Finder, Symbols};

pub struct Recording {
    pub title: String,
    pub(super) reel: Reel,
    pub(super) symbols: Symbols,
    pub(super) drawings: Vec<Drawing>,
}

/// Is given a solver's output as it comes.
pub struct Recorder {
    /// One for each stream, as their lines must not mix.
    finders: [Finder; 2],
    reel: Reel,
    symbols: Symbols,
}

impl Default for Recorder {
    fn default() -> Self {
        Self { finders: Default::default(), reel: Reel::new(LIMITS), symbols: Symbols::default() }
    }
}

impl Recorder {
    pub fn read(&mut self, is_error: bool, bytes: &[u8]) {
        let frames = self.finders[usize::from(is_error)].read(bytes, &mut self.symbols);
        frames.into_iter().for_each(|frame| self.reel.add(frame));
    }

    /// The last frame may be missed, as its end is not known yet.
    pub fn has_frames(&self) -> bool {
        self.reel.count > 0
    }

    /// `page` is empty, unless the solver ran on an example.
    pub fn finish(self, title: String, page: &[PageBlock]) -> Recording {
        let Self { finders, mut reel, mut symbols } = self;
        for finder in finders {
            finder.finish(&mut symbols).into_iter().for_each(|frame| reel.add(frame));
        }
        reel.finish();
        let drawings = drawings::compare(&reel, page, &mut symbols);
        Recording { title, reel, symbols, drawings }
    }
}

/// Takes a solver's one stream.
impl std::io::Write for Recorder {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.read(false, bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

impl Recording {
    /// How many frames were printed.
    pub fn count(&self) -> usize {
        self.reel.count
    }

    /// What the player should know before looking.
    pub fn remark(&self) -> Option<String> {
        let Self { title, reel, drawings, .. } = self;
        if reel.stride > 1 {
            return Some(format!("{title}: only one frame in {} is kept", reel.stride));
        }
        let index = self.first_missed()?;
        let (frame, cells) = drawings[index].nearest;
        Some(format!(
            "{title}: no frame equals the puzzle's drawing {}; frame {} differs from it in {cells} {}",
            index + 1,
            frame + 1,
            if cells == 1 { "cell" } else { "cells" }
        ))
    }

    pub(super) fn first_missed(&self) -> Option<usize> {
        drawings::first_missed(&self.reel, &self.drawings)
    }
}
