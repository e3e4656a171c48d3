//! Sweeps along a strip of columns. Each loop over the lanes is meant to become a few vector
//! instructions, so it has a fixed length and no branch.

use crate::cpu::{bits_where, members};
use std::array::from_fn;

/// The columns of a strip: the bytes in a vector on any common processor.
pub const LANES: usize = 16;
/// Distances are counted in bytes, so this stands for any that is as long or longer.
pub const FAR: u8 = u8::MAX;

/// One row of a strip.
pub type Lanes = [u8; LANES];

/// Goes through `places` and sets the mark of each tree that is taller than all before it to 1.
pub fn mark(trees: &[Lanes], places: impl Iterator<Item = usize>, marks: &mut [Lanes]) {
    let mut skyline = [0; LANES];
    for place in places {
        let (trees, old) = (trees[place], marks[place]);
        marks[place] = from_fn(|lane| old[lane] | u8::from(trees[lane] > skyline[lane]));
        skyline = from_fn(|lane| skyline[lane].max(trees[lane]));
    }
}

/// Notes how far each tree sees back along its column.
pub fn measure<'a>(rows: impl Iterator<Item = (&'a Lanes, &'a mut Lanes)>) {
    // How far a tree of each height would see from the current row.
    let mut views = [[0_u8; LANES]; 10];
    for (&trees, distances) in rows {
        let mut found = [0; LANES];
        for (view, height) in views.iter_mut().zip(b'0'..) {
            for lane in 0..LANES {
                found[lane] |= view[lane] * u8::from(trees[lane] == height);
                view[lane] = (view[lane] * u8::from(trees[lane] < height)).saturating_add(1);
            }
        }
        *distances = found;
    }
}

/// The lanes in which `up` times `down` may be more than `hopeless`.
pub fn promising(up: &Lanes, down: &Lanes, hopeless: u16) -> impl Iterator<Item = usize> {
    let lanes = from_fn(|lane| (up[lane], down[lane]));
    let may_exceed =
        |(up, down): (u8, u8)| (u16::from(up) * u16::from(down) > hopeless) | (up.max(down) == FAR);
    members(bits_where(&lanes, may_exceed))
}
