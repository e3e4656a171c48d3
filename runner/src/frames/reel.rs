//! The frames of one run, compressed as they come, and thinned when they are too many.
//!
//! A pack is the rows of some frames, each ended by a line feed, in raw DEFLATE. An empty row is
//! the same as in the pack's frame before. The page's script reads packs as they are.

use super::Frame;
use miniz_oxide::{deflate, inflate};
use std::mem::take;

/// A browser unpacks this much between two redraws.
const PACK_BYTES: usize = 256 << 10;
const PACK_FRAMES: usize = 64;

/// Level 1 makes robots on a floor a third larger, and level 3 takes half as long again.
const LEVEL: u8 = 2;

#[derive(Clone, Copy)]
pub struct Limits {
    pub frames: usize,
    /// Of the page.
    pub bytes: usize,
}

pub const LIMITS: Limits = Limits { frames: 100_000, bytes: 19_000_000 };

/// All of a frame but its cells.
pub struct Entry {
    /// Among all that were printed, from 1.
    pub number: usize,
    pub width: usize,
    pub height: usize,
    pub caption: String,
}

pub struct Pack {
    pub frames: usize,
    pub bytes: Vec<u8>,
}

pub struct Reel {
    /// How many frames were printed.
    pub count: usize,
    /// One frame in so many is kept, and the last.
    pub stride: usize,
    pub entries: Vec<Entry>,
    pub packs: Vec<Pack>,
    limits: Limits,
    /// What the page needs for the entries and the packs.
    bytes: usize,
    /// The next pack, its number of frames, and the rows of its last.
    open: (String, usize, Vec<String>),
    /// The latest frame, if it was not kept.
    skipped: Option<Frame>,
}

impl Reel {
    pub fn new(limits: Limits) -> Self {
        let (entries, packs, open) = Default::default();
        Self { count: 0, stride: 1, entries, packs, limits, bytes: 0, open, skipped: None }
    }

    pub fn add(&mut self, frame: Frame) {
        self.count += 1;
        self.offer(self.count, frame);
        if self.entries.len() > self.limits.frames || self.bytes > self.limits.bytes {
            self.thin();
        }
    }

    /// Until this is called, the last frames are missing from the packs.
    pub fn finish(&mut self) {
        if let Some(last) = self.skipped.take() {
            self.keep(self.count, last);
        }
        self.close_pack();
    }

    pub fn frames(&self) -> impl Iterator<Item = Frame> {
        self.picked(|_| true)
    }

    /// At most `most` frames, spread evenly from the first to the last.
    pub fn spread(&self, most: usize) -> impl Iterator<Item = Frame> {
        let (gaps, steps) = (self.entries.len().saturating_sub(1), most.max(2) - 1);
        let indices: Vec<_> = (0..=steps).map(|step| step * gaps / steps).collect();
        self.picked(move |index| indices.binary_search(&index).is_ok())
    }

    fn picked(&self, is_wanted: impl Fn(usize) -> bool) -> impl Iterator<Item = Frame> {
        let mut start = 0;
        self.packs.iter().flat_map(move |pack| {
            let indices = start..start + pack.frames;
            start = indices.end;
            if !indices.clone().any(&is_wanted) {
                return Vec::new();
            }
            let text = inflate::decompress_to_vec(&pack.bytes).unwrap_or_default();
            let mut lines = str::from_utf8(&text).unwrap_or_default().split('\n');
            let (mut rows, mut frames) = (Vec::new(), Vec::new());
            for index in indices {
                let Entry { width, height, ref caption, .. } = self.entries[index];
                rows.resize(height, "");
                for (row, line) in rows.iter_mut().zip(&mut lines) {
                    *row = if line.is_empty() { row } else { line };
                }
                if is_wanted(index) {
                    let rows = rows.iter().map(|&row| row.to_owned()).collect();
                    frames.push(Frame { caption: caption.clone(), width, rows });
                }
            }
            frames
        })
    }

    fn offer(&mut self, number: usize, frame: Frame) {
        self.skipped = None;
        if (number - 1).is_multiple_of(self.stride) {
            self.keep(number, frame);
        } else {
            self.skipped = Some(frame);
        }
    }

    fn keep(&mut self, number: usize, Frame { caption, width, rows }: Frame) {
        let (text, frames, previous) = &mut self.open;
        let mut previous_rows = previous.iter();
        for row in &rows {
            if previous_rows.next() != Some(row) {
                text.push_str(row);
            }
            text.push('\n');
        }
        let height = rows.len();
        (*frames, *previous) = (*frames + 1, rows);
        if text.len() >= PACK_BYTES || *frames >= PACK_FRAMES {
            self.close_pack();
        }
        // An entry's numbers and punctuation take no more than this.
        self.bytes += 24 + caption.len();
        self.entries.push(Entry { number, width, height, caption });
    }

    fn close_pack(&mut self) {
        if let (text, frames @ 1.., _) = take(&mut self.open) {
            let mut bytes = deflate::compress_to_vec(text.as_bytes(), LEVEL);
            bytes.shrink_to_fit();
            self.bytes += bytes.len() * 4 / 3 + 12;
            self.packs.push(Pack { frames, bytes });
        }
    }

    /// Drops every other frame.
    fn thin(&mut self) {
        self.finish();
        let stride = self.stride.saturating_mul(2);
        let mut thinner = Self { count: self.count, stride, ..Self::new(self.limits) };
        for (entry, frame) in self.entries.iter().zip(self.frames()) {
            thinner.offer(entry.number, frame);
        }
        *self = thinner;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn reel(limits: Limits, frames: impl IntoIterator<Item = Frame>) -> Reel {
        let mut reel = Reel::new(limits);
        frames.into_iter().for_each(|frame| reel.add(frame));
        reel.finish();
        reel
    }

    fn numbered(number: usize) -> Frame {
        Frame::new(format!("step {number}"), vec!["###".into(), number.to_string()])
    }

    #[test]
    fn too_many_frames_are_thinned_evenly_and_keep_both_ends() {
        let reel = reel(Limits { frames: 10, ..LIMITS }, (1..=35).map(numbered));
        let kept = [1, 5, 9, 13, 17, 21, 25, 29, 33, 35];
        assert_eq!((reel.count, reel.stride), (35, 4));
        assert_eq!(reel.entries.iter().map(|entry| entry.number).collect::<Vec<_>>(), kept);
        assert_eq!(reel.frames().collect::<Vec<_>>(), kept.map(numbered));
    }

    #[test]
    fn too_large_a_page_is_thinned() {
        let reel = reel(Limits { bytes: 2000, ..LIMITS }, (1..=500).map(numbered));
        assert!(reel.stride > 1 && reel.bytes < 2200 && reel.entries.len() > 20);
    }

    #[test]
    fn a_sample_is_even_and_has_no_frame_twice() {
        let reel = reel(LIMITS, (1..=201).map(numbered));
        assert_eq!(reel.spread(5).collect::<Vec<_>>(), [1, 51, 101, 151, 201].map(numbered));
        assert_eq!(reel.spread(300).count(), 201);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn frames_come_back_as_they_went_in(
            grids in prop::collection::vec(prop::collection::vec("[.█]{1,2}", 1..4), 1..80),
        ) {
            let frames: Vec<_> = grids.into_iter().map(|rows| Frame::new("".into(), rows)).collect();
            prop_assert_eq!(reel(LIMITS, frames.clone()).frames().collect::<Vec<_>>(), frames);
        }
    }
}
