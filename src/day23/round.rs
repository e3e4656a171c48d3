//! One round. The same plain loops are compiled twice, for any processor and for AVX2, which is why
//! all that they call is always inlined.

use super::grove::{GHOST_ROWS, Grove, LANES, Shape, Word};

/// The instructions to use. Holding a value proves that the processor has them.
#[derive(Clone, Copy)]
pub struct BackEnd(Instructions);

#[derive(Clone, Copy)]
enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
}

impl BackEnd {
    pub fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            return Self(Instructions::Avx2);
        }
        Self(Instructions::Portable)
    }

    /// Plays the round with this index, counted from 0, and tells whether any elf moved.
    pub fn play(self, grove: &mut Grove, round: usize) -> bool {
        match self.0 {
            Instructions::Portable => play(grove, round),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: this variant is only made once AVX2 has been detected.
            Instructions::Avx2 => unsafe { play_avx2(grove, round) },
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn play_avx2(grove: &mut Grove, round: usize) -> bool {
    play(grove, round)
}

#[inline(always)]
fn play(grove: &mut Grove, round: usize) -> bool {
    grove.make_room();
    let Grove { shape, elves, proposals: [north, south, west, east] } = grove;
    let shape = *shape;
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
    // Those who propose a direction, here and one and two tiles against it.
    let trail = |plane, dx: isize, dy: isize| {
        let back = |tiles: isize| view(shape, plane, -tiles * dx, -tiles * dy);
        [back(0), back(1), back(2)]
    };
    let (n, s) = (trail(north, 0, -1), trail(south, 0, 1));
    let (w, e) = (trail(west, -1, 0), trail(east, 1, 0));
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::day23::parse;
    use proptest::prelude::*;
    use proptest::test_runner::{RngAlgorithm, TestRng};
    use std::collections::{BTreeMap, BTreeSet};

    /// Rows and columns.
    type Elves = BTreeSet<(isize, isize)>;

    fn naive_round(elves: &Elves, round: usize) -> Elves {
        let mut wishes = BTreeMap::<_, Vec<_>>::new();
        for &(y, x) in elves {
            let sides = [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().cycle().skip(round % 4);
            let is_clear = |&(dy, dx): &(isize, isize)| {
                (-1..=1).all(|off| !elves.contains(&(y + dy + off * dx, x + dx + off * dy)))
            };
            let clear: Vec<_> = sides.take(4).filter(is_clear).collect();
            let (dy, dx) = if matches!(clear.len(), 0 | 4) { (0, 0) } else { clear[0] };
            wishes.entry((y + dy, x + dx)).or_default().push((y, x));
        }
        wishes
            .into_iter()
            .flat_map(|(to, from)| if from.len() == 1 { vec![to] } else { from })
            .collect()
    }

    fn positions(elves: &Elves) -> Vec<(usize, usize)> {
        let top = elves.iter().map(|elf| elf.0).min().unwrap();
        let left = elves.iter().map(|elf| elf.1).min().unwrap();
        elves.iter().map(|&(y, x)| (y.abs_diff(top), x.abs_diff(left))).collect()
    }

    #[test]
    fn back_ends_agree_with_a_set_of_elves() {
        let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
        // Most of these start with the least margin, and so outgrow their field.
        let sizes =
            [(1, 1), (2, 2), (1, 58), (58, 1), (10, 10), (26, 10), (10, 42), (26, 26), (5, 300)];
        for (height, width) in sizes {
            let mut elves: Elves = (0..height * width)
                .filter(|&tile| tile == 0 || random.next_u32() % 4 < 3)
                .map(|tile| (tile / width, tile % width))
                .collect();
            let tile = |y, x| if elves.contains(&(y, x)) { '#' } else { '.' };
            let row = |y| (0..width).map(move |x| tile(y, x)).chain(['\n']);
            let scan = parse(&(0..height).flat_map(row).collect::<String>()).unwrap();
            let mut runs = [BackEnd(Instructions::Portable), BackEnd::fastest()]
                .map(|back_end| (back_end, Grove::new(&scan.0)));
            for round in 0..if width < 100 { 150 } else { 30 } {
                let next = naive_round(&elves, round);
                for (back_end, grove) in &mut runs {
                    assert_eq!(back_end.play(grove, round), next != elves);
                    assert!(grove.positions() == positions(&next), "{width}x{height}, {round}");
                }
                elves = next;
            }
        }
    }
}
