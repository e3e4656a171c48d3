//! One round. The same plain loops are compiled twice, for any processor and for AVX2, which is why
//! all that they call is always inlined.

use super::grove::{GHOST_ROWS, Grove, LANES, PLANES, Shape, Word};
use crate::cpu::vectorised;

/// Plays the round with this index, counted from 0, and tells whether any elf moved.
pub fn play(grove: &mut Grove, round: usize) -> bool {
    vectorised!({
        grove.make_room();
        let shape = grove.shape;
        let mut planes = grove.planes.chunks_exact_mut(shape.size());
        let [elves, north, south, west, east] =
            [(); PLANES].map(|()| planes.next().expect("a plane"));
        shape.mirror_above(elves, 1);
        shape.mirror_below(elves, 1);
        match round % 4 {
            0 => propose::<0>(shape, elves, north, south, west, east),
            1 => propose::<1>(shape, elves, north, south, west, east),
            2 => propose::<2>(shape, elves, north, south, west, east),
            _ => propose::<3>(shape, elves, north, south, west, east),
        }
        shape.mirror_below(north, GHOST_ROWS);
        shape.mirror_above(south, GHOST_ROWS);
        resolve(shape, elves, north, south, west, east)
    })
}

/// The live words of a plane, displaced by `dx` columns and `dy` rows. A displacement runs on from
/// the end of a row into the next, which is harmless as the rim is empty.
#[inline(always)]
fn view(shape: Shape, plane: &[Word], dx: isize, dy: isize) -> &[Word] {
    let start = shape.live().start.wrapping_add_signed(dy * shape.width as isize + dx);
    &plane[start..][..length(shape)]
}

/// The number of live words, in a form that shows the compiler that they are whole vectors.
#[inline(always)]
fn length(shape: Shape) -> usize {
    shape.rows * shape.width / LANES * LANES
}

/// Each elf with a neighbour picks the first clear side, starting from side `FIRST`.
#[inline(always)]
fn propose<const FIRST: usize>(
    shape: Shape,
    elves: &[Word],
    north: &mut [Word],
    south: &mut [Word],
    west: &mut [Word],
    east: &mut [Word],
) {
    let at = |dx, dy| view(shape, elves, dx, dy);
    let (nw, n, ne) = (at(-1, -1), at(0, -1), at(1, -1));
    let (w, here, e) = (at(-1, 0), at(0, 0), at(1, 0));
    let (sw, s, se) = (at(-1, 1), at(0, 1), at(1, 1));
    let proposals =
        [north, south, west, east].map(|plane| &mut plane[shape.live().start..][..length(shape)]);
    for i in 0..length(shape) {
        let blocked = [
            nw[i] | n[i] | ne[i],
            sw[i] | s[i] | se[i],
            nw[i] | w[i] | sw[i],
            ne[i] | e[i] | se[i],
        ];
        let mut undecided = here[i] & (blocked[0] | blocked[1] | blocked[2] | blocked[3]);
        for side in [FIRST, (FIRST + 1) % 4, (FIRST + 2) % 4, (FIRST + 3) % 4] {
            proposals[side][i] = undecided & !blocked[side];
            undecided &= blocked[side];
        }
    }
}

/// Those who propose a direction, here and one and two tiles against it.
#[inline(always)]
fn trail(shape: Shape, plane: &[Word], dx: isize, dy: isize) -> [&[Word]; 3] {
    [view(shape, plane, 0, 0), view(shape, plane, -dx, -dy), view(shape, plane, -2 * dx, -2 * dy)]
}

/// Moves the elves that have no rival, and tells whether there were any.
#[inline(always)]
fn resolve(
    shape: Shape,
    elves: &mut [Word],
    north: &[Word],
    south: &[Word],
    west: &[Word],
    east: &[Word],
) -> bool {
    let (n, s) = (trail(shape, north, 0, -1), trail(shape, south, 0, 1));
    let (w, e) = (trail(shape, west, -1, 0), trail(shape, east, 1, 0));
    let elves = &mut elves[shape.live().start..][..length(shape)];
    let mut moved = 0;
    for i in 0..length(shape) {
        let arrive = (n[1][i] ^ s[1][i]) | (w[1][i] ^ e[1][i]);
        let leave_vertically = n[0][i] & !s[2][i] | s[0][i] & !n[2][i];
        let leave_sideways = w[0][i] & !e[2][i] | e[0][i] & !w[2][i];
        elves[i] ^= arrive | leave_vertically | leave_sideways;
        moved |= arrive;
    }
    moved != 0
}
