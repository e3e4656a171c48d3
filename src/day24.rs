//! Blizzard Basin. All the tiles where the expedition could be are tracked at once, a bit for each.
//! Every minute that set spreads by one step and loses the tiles under blizzards. The blizzards of
//! one direction move as a block, so their places are the first ones, read at an offset.
//!
//! Much as on day 23, the valley is cut into eight bands, which are laid on top of each other as
//! the bits of a byte. A step or an offset then leads to another byte, and needs no shift.
//!
//! The entrance and the exit are safe places to wait. So arriving early never hurts, and the three
//! trips of part 2 can be planned one after the other.

use crate::cpu::vectorised;
use crate::error::{Error, Result};
use crate::grid::Grid;
use aoc_runner_derive::{aoc, aoc_generator};

const BANDS: usize = u8::BITS as usize;
/// The bytes of a 256-bit vector, and of a word.
const LANES: usize = 32;
const WORD: usize = 8;
/// What is left of each byte of a word when the bands are shifted.
const SEVEN_BITS: u64 = u64::from_ne_bytes([u8::MAX >> 1; WORD]);
/// The vectors times minutes that a trip may take, a few seconds' work. To prove that a large
/// valley has no path could take far longer.
const MAX_WORK: usize = 1 << 29;

/// A column and a row inside the valley.
type Tile = (usize, usize);

/// The inside of the valley. Tile `(x, y)` is bit `y / rows` of byte `x` in row `y % rows`.
pub struct Valley {
    /// The width and the height.
    size: (usize, usize),
    /// The height of a band, and the bytes in a row: whole vectors, with room for two valleys.
    rows: usize,
    pitch: usize,
    /// The tiles next to the entrance and the exit.
    ends: [Tile; 2],
    /// Those that blow east, west, north and south. The valley is repeated to the right and below,
    /// so that reading at an offset never wraps.
    blizzards: [Vec<u8>; 4],
    last_line: usize,
}

/// Reads the map.
#[aoc_generator(day24)]
pub fn parse(input: &str) -> Result<Valley> {
    let is_tile = |byte| b"#.><^v".iter().fold(false, |any, &tile| any | (tile == byte));
    let grid = Grid::parse(input, "a wall, ground or a blizzard", is_tile)?;
    let mut rows = Vec::with_capacity(grid.height);
    for (y, (row, &line)) in grid.rows().zip(&grid.lines).enumerate() {
        let is_end = y == 0 || y == grid.height - 1;
        match row {
            [b'#', row @ .., b'#'] if is_end || !row.contains(&b'#') => rows.push(row),
            _ => return Err(Error::on_line(line, "expected a wall at each end, and no other")),
        }
    }
    let [top, inside @ .., bottom] = &rows[..] else {
        return Err(grid.fault("the valley needs a bottom wall"));
    };
    let last_line = grid.lines[grid.height - 1];
    let (entrance, exit) = (gap(top, grid.lines[0])?, gap(bottom, last_line)?);
    if inside.is_empty() {
        return Err(grid.fault("the valley needs a row between its walls"));
    }

    let (width, height) = (top.len(), inside.len());
    let (rows, pitch) = (height.div_ceil(BANDS), 2 * width.next_multiple_of(LANES));
    let (band, ends) = (rows * pitch, [(entrance, 0), (exit, height - 1)]);
    let mut tiles = vec![0; (height.div_ceil(rows) + BANDS) * band];
    for (twice, row) in tiles.chunks_mut(pitch).zip(inside.iter().cycle()) {
        twice[..width].copy_from_slice(row);
        twice[width..2 * width].copy_from_slice(row);
    }
    let mut blizzards = b"><^v".map(|arrow| {
        let length = if b"><".contains(&arrow) { BANDS * band } else { tiles.len() };
        let mut bytes = vec![0; length + band];
        // A byte has its own tile in bit 0, and above that the bits of the byte a band further on.
        vectorised!(for start in (0..length / band).rev().map(|number| number * band) {
            let (own, further) = bytes[start..].split_at_mut(band);
            for ((byte, further), &tile) in own.iter_mut().zip(further).zip(&tiles[start..]) {
                *byte = *further << 1 | u8::from(tile == arrow);
            }
        });
        bytes
    });
    // Blizzards that never end keep everybody out of the spare rows and columns.
    for y in height..BANDS * rows {
        blizzards[0][y % rows * pitch..][..pitch].iter_mut().for_each(|b| *b |= 1 << (y / rows));
    }
    blizzards[2].chunks_mut(pitch).for_each(|row| row[width..pitch / 2].fill(u8::MAX));
    Ok(Valley { size: (width, height), rows, pitch, ends, blizzards, last_line })
}

/// The column of the only gap in a wall.
fn gap(wall: &[u8], line: usize) -> Result<usize> {
    let mut gaps = wall.iter().enumerate().filter(|&(_, &tile)| tile != b'#');
    match (gaps.next(), gaps.next()) {
        (Some((column, b'.')), None) => Ok(column),
        _ => Err(Error::on_line(line, "expected a wall with one gap")),
    }
}

/// The minutes to reach the exit.
#[aoc(day24, part1)]
pub fn part1(valley: &Valley) -> Result<usize> {
    vectorised!(cross(valley, valley.ends, 0))
}

/// The minutes to reach the exit, go back to the entrance, and reach the exit again.
#[aoc(day24, part2)]
pub fn part2(valley: &Valley) -> Result<usize> {
    let trips = [valley.ends, [valley.ends[1], valley.ends[0]], valley.ends];
    trips.into_iter().try_fold(0, |minute, ends| vectorised!(cross(valley, ends, minute)))
}

/// The minute of stepping out from `last`, for one who waits outside `first` at `start`.
#[inline(always)]
fn cross(valley: &Valley, [first, last]: [Tile; 2], start: usize) -> Result<usize> {
    let &Valley { size: (width, height), rows, pitch, .. } = valley;
    let [east, west, north, south] = valley.blizzards.each_ref().map(Vec::as_slice);
    // A ghost row above and one below hold the neighbours that lie in another band.
    let (length, size, strips) = ((rows + 2) * pitch, rows * pitch, pitch / LANES / 2);
    let locate = |(x, y): Tile| ((y % rows + 1) * pitch + x, 1 << (y / rows));
    let ((first_byte, first_bit), (last_byte, last_bit)) = (locate(first), locate(last));
    // A bit in the wall outside `first` spreads to that tile alone.
    let wall_byte = if first.1 == 0 { first_byte - pitch } else { first_byte + pitch };
    let (mut room, mut one_period_ago) = (vec![0; 2 * length + LANES], vec![0; length]);
    let skew = room.as_ptr().align_offset(LANES) % LANES;
    let (mut reached, mut next) = room[skew..][..2 * length].split_at_mut(length);
    // A strip is a vector of each row. It is left alone until it could be reached within `WORD`
    // minutes, which one word of each row of its neighbour shows.
    let strip = |x: usize| (0..rows).map(move |y| y * 2 * strips + x);
    let (mut low, mut high) = (first.0 / LANES, first.0 / LANES);
    let mut open = Vec::from_iter(strip(low));

    let no_way = |message| Err(Error::on_line(valley.last_line, message));
    let (mut across, mut down) = (start % width, start % height);
    let phase = (across, down);
    for elapsed in 0..MAX_WORK / (length / LANES) {
        across = if across + 1 == width { 0 } else { across + 1 };
        down = if down + 1 == height { 0 } else { down + 1 };
        reached[wall_byte] |= first_bit;
        let is_near = |x: usize| reached.chunks(pitch).any(|row| row[x..][..WORD] != [0; WORD]);
        if elapsed % WORD == 0 && low > 0 && is_near(low * LANES) {
            low -= 1;
            open.extend(strip(low));
        }
        if elapsed % WORD == 0 && high + 1 < strips && is_near((high + 1) * LANES - WORD) {
            high += 1;
            open.extend(strip(high));
        }

        let view = |bytes, start| vectors(bytes, start, size);
        let near = [0, pitch - 1, pitch, pitch + 1, 2 * pitch].map(|start| view(reached, start));
        let sideways = [view(east, width - across), view(west, across)];
        let upright = [view(north, down * pitch), view(south, (height - down) * pitch)];
        let (top, rest) = next.as_chunks_mut().0.split_at_mut(pitch / LANES);
        let (live, bottom) = rest.split_at_mut(size / LANES);
        for &i in &open {
            live[i] = by_words(|n| any(near, i, n) & !(any(sideways, i, n) | any(upright, i, n)));
        }
        // With `..` the compiler would vectorise this loop a second time, and spoil it.
        for x in low..=high {
            top[x] = by_words(|n| (any([live], x + (size - pitch) / LANES, n) & SEVEN_BITS) << 1);
            bottom[x] = by_words(|n| any([live], x, n) >> 1 & SEVEN_BITS);
        }
        (reached, next) = (next, reached);
        if reached[last_byte] & last_bit != 0 {
            return Ok(start + elapsed + 2);
        }
        // The blizzards are back where they began. If the set is too, it will never change.
        if (across, down) == phase {
            if reached == one_period_ago {
                return no_way("no path leads through the blizzards");
            }
            one_period_ago.copy_from_slice(reached);
        }
    }
    no_way("no path through the blizzards was found in the time allowed")
}

/// `windows` gets by with one check of bounds, where slicing takes two.
#[inline(always)]
fn vectors(bytes: &[u8], start: usize, size: usize) -> &[[u8; LANES]] {
    bytes.windows(size).nth(start).expect("every set has room for its offsets").as_chunks().0
}

/// The union of `sets`, in word `n` of vector `i`.
#[inline(always)]
fn any<const N: usize>(sets: [&[[u8; LANES]]; N], i: usize, n: usize) -> u64 {
    sets.iter().fold(0, |union, set| union | u64::from_ne_bytes(set[i].as_chunks().0[n]))
}

/// The compiler joins the operations on the four words into those on one vector.
#[inline(always)]
fn by_words(word: impl Fn(usize) -> u64) -> [u8; LANES] {
    let words = [word(0), word(1), word(2), word(3)].map(u64::to_ne_bytes);
    words.as_flattened().try_into().expect("four words make a vector")
}
