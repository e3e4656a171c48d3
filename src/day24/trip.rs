//! Crosses the valley once, a minute at a time.

use super::valley::{BITS, Strips, Valley};
use crate::error::{Error, Result};

/// The words times minutes that a trip may take, a few seconds' work. To prove that a large valley
/// has no path could take far longer.
const MAX_WORK: usize = 1 << 30;

/// A column and a row inside the valley.
type Tile = (usize, usize);

impl Valley {
    /// The minute of stepping out from `last`, for one who waits outside `first` at `start`.
    #[inline(always)]
    pub(super) fn cross(&self, first: Tile, last: Tile, start: usize) -> Result<usize> {
        // The strips lie end to end, with an empty word around each and an empty strip around all.
        let pitch = self.rows() + 2;
        let locate = |(x, y): Tile| ((x / BITS + 1) * pitch + y + 1, 1 << (x % BITS));
        let ((first_word, first_bit), (last_word, last_bit)) = (locate(first), locate(last));
        let mut reached = vec![0; (self.north.len() + 2) * pitch];
        let (mut next, mut one_period_ago) = (reached.clone(), reached.clone());

        let no_way = |message| Err(Error::on_line(self.last_line, message));
        let (mut across, mut down) = (start % self.width, start % self.height);
        let phase = (across, down);
        for minute in start + 1..=start + MAX_WORK / reached.len() {
            across = if across + 1 == self.width { 0 } else { across + 1 };
            down = if down + 1 == self.height { 0 } else { down + 1 };
            // A bit in the empty word outside `first` spreads to that tile alone.
            reached[if first.1 == 0 { first_word - 1 } else { first_word + 1 }] = first_bit;
            self.spread(&reached, &mut next, across, down);
            (reached, next) = (next, reached);
            if reached[last_word] & last_bit != 0 {
                return Ok(minute + 1);
            }
            // The blizzards are back where they began. If the set is too, it will never change.
            if (across, down) == phase {
                if reached == one_period_ago {
                    return no_way("no path leads through the blizzards");
                }
                one_period_ago.clone_from(&reached);
            }
        }
        no_way("no path through the blizzards was found in the time allowed")
    }

    /// Fills `next` with the tiles that are at most a step from `reached`, and clear once the
    /// blizzards have gone so far `across` and `down`.
    #[inline(always)]
    fn spread(&self, reached: &[u64], next: &mut [u64], across: usize, down: usize) {
        let (height, pitch) = (self.rows(), self.rows() + 2);
        for strip in 0..self.north.len() {
            let east = window(&self.east, strip * BITS + self.width - across, height);
            let west = window(&self.west, strip * BITS + across, height);
            let north = &self.north[strip][down..][..height];
            let south = &self.south[strip][self.height - down..][..height];
            let inside = u64::MAX >> ((strip + 1) * BITS).saturating_sub(self.width);

            let top = (strip + 1) * pitch + 1;
            let words = |start: usize| &reached[start..][..height];
            let (above, here, below) = (words(top - 1), words(top), words(top + 1));
            let (left, right) = (words(top - pitch), words(top + pitch));
            let next = &mut next[top..][..height];
            for y in 0..height {
                let from_left = here[y] << 1 | left[y] >> (BITS - 1);
                let from_right = here[y] >> 1 | right[y] << (BITS - 1);
                let clear = inside & !(east(y) | west(y) | north[y] | south[y]);
                next[y] = clear & (here[y] | above[y] | below[y] | from_left | from_right);
            }
        }
    }
}

/// For each row, the 64 tiles from `column` on.
#[inline(always)]
fn window(strips: &Strips, column: usize, height: usize) -> impl Fn(usize) -> u64 {
    let (low, high) = (&strips[column / BITS][..height], &strips[column / BITS + 1][..height]);
    // Two shifts, as one of 64 bits would overflow.
    move |y| low[y] >> (column % BITS) | high[y] << 1 << (BITS - 1 - column % BITS)
}
