//! The frames as a GIF, in the page's dark colours.

use super::legend::{Legend, VOID};
use super::pen::Rgb;
use super::{Frame, Recording};
use std::collections::BTreeMap;

const MOST_FRAMES: usize = 300;
/// Large frames are fewer, so that the file can still be shared.
const MOST_CELLS: usize = 6_000_000;
const FEWEST_FRAMES: usize = 20;

/// In pixels. Cells grow until a side is about this long.
const SIDE: usize = 640;
const LARGEST_CELL: usize = 24;
/// What lies beyond is cut off.
const LONGEST_SIDE: usize = 4096;

/// In hundredths of a second.
const DURATION: usize = 1000;
const DELAYS: (usize, usize) = (5, 40);
const LAST_DELAY: u16 = 200;

/// One run follows the other, and each has its share of the frames.
pub fn render(recordings: &[Recording]) -> Result<Vec<u8>, gif::EncodingError> {
    let entries = || recordings.iter().flat_map(|recording| &recording.reel.entries);
    let (columns, rows) = entries()
        .fold((1, 1), |(width, height), entry| (entry.width.max(width), entry.height.max(height)));
    let (columns, rows) = (columns.min(LONGEST_SIDE), rows.min(LONGEST_SIDE));
    let canvas = Canvas { columns, rows, scale: (SIDE / columns.max(rows)).clamp(1, LARGEST_CELL) };
    let [width, height] = [columns, rows].map(|cells| (cells * canvas.scale) as u16);
    let total = entries().count();
    let most = (MOST_CELLS / (columns * rows)).clamp(FEWEST_FRAMES, MOST_FRAMES).min(total);
    let delay = (DURATION / most.max(1)).clamp(DELAYS.0, DELAYS.1) as u16;

    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    for Recording { reel, symbols, .. } in recordings {
        let frames: Vec<_> = reel.spread(most * reel.entries.len() / total).collect();
        let (colours, indices) = palette(&Legend::of(&frames, symbols));
        let colours: Vec<_> = colours.iter().flat_map(|colour| channels(*colour)).collect();
        for (index, frame) in frames.iter().enumerate() {
            let pixels = canvas.paint(frame, &indices);
            let mut image =
                gif::Frame::from_palette_pixels(width, height, pixels, colours.clone(), None);
            image.delay = if index + 1 == frames.len() { LAST_DELAY } else { delay };
            encoder.write_frame(&image)?;
        }
    }
    encoder.into_inner()
}

/// At most 256 colours, the background first, and the nearest of them for each cell.
fn palette(legend: &Legend) -> (Vec<Rgb>, BTreeMap<char, u8>) {
    let mut colours: Vec<_> = legend.tones.values().map(|tone| tone.dark).collect();
    colours.sort();
    colours.dedup();
    let step = colours.len().div_ceil(255).max(1);
    let colours: Vec<_> =
        [VOID.dark].into_iter().chain(colours.into_iter().step_by(step)).collect();
    let nearest = |wanted: Rgb| {
        let distance = |&index: &usize| -> u32 {
            let pairs = channels(wanted).into_iter().zip(channels(colours[index]));
            pairs.map(|(one, other)| u32::from(one.abs_diff(other))).sum()
        };
        (0..colours.len()).min_by_key(distance).unwrap_or(0) as u8
    };
    let indices = legend.tones.iter().map(|(&cell, tone)| (cell, nearest(tone.dark))).collect();
    (colours, indices)
}

fn channels(colour: Rgb) -> [u8; 3] {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue]
}

struct Canvas {
    columns: usize,
    rows: usize,
    /// The side of a cell, in pixels.
    scale: usize,
}

impl Canvas {
    fn paint(&self, frame: &Frame, indices: &BTreeMap<char, u8>) -> Vec<u8> {
        let Self { columns, rows, scale } = *self;
        let (mut pixels, mut last) = (Vec::new(), None);
        for row in frame.rows.iter().take(rows) {
            let mut line = vec![0; columns * scale];
            for (cell, place) in row.chars().zip(line.chunks_mut(scale)) {
                // Most cells are as the one before.
                let index = match last {
                    Some((known, index)) if known == cell => index,
                    _ => last.insert((cell, indices[&cell])).1,
                };
                place.fill(index);
            }
            pixels.extend_from_slice(&line.repeat(scale));
        }
        pixels.append(&mut vec![0; columns * rows * scale * scale - pixels.len()]);
        pixels
    }
}
