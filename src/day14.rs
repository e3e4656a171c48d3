//! Regolith Reservoir. In part 1 each grain follows the path of the one before it, up to the last
//! step, so it starts from there. Part 2 drops no grain at all: sand ends up in every free place
//! that has sand in one of the three places above it, which a few shifts work out for a whole row
//! of bits.

use crate::error::Result;
use crate::fast_map::FastMap;
use crate::scan::Scanner;
use aoc_runner_derive::{aoc, aoc_generator};

const SOURCE_X: u32 = 500;
/// The cave's area grows with the square of its depth, to 25 MB here. Real ones reach some 170.
const DEEPEST: u32 = 10_000;
const WORD: usize = u64::BITS as usize;

/// The rock, as one bit per place, in the rows above the floor and the columns that sand can reach.
#[derive(Clone)]
pub struct Cave {
    blocked: Vec<u64>,
    words_per_row: usize,
    /// The row of the floor. Sand moves at most one column per row, so the source's column is
    /// given the same number.
    floor: usize,
}

/// The x and y of two opposite corners of a straight wall, the lower values first.
type Wall = [(u32, u32); 2];

/// Reads the walls and draws them.
#[aoc_generator(day14)]
pub fn parse(input: &str) -> Result<Cave> {
    let mut walls = Vec::with_capacity(input.len() / "500,10 -> ".len());
    // Real inputs repeat two paths in three, and hashing a line is far quicker than reading it.
    let mut seen = FastMap::default();
    Scanner::new(input).lines(|scanner| {
        let mut ahead = scanner.clone();
        if seen.insert(ahead.take_line(), ()).is_some() {
            *scanner = ahead;
            return Ok(());
        }
        path(scanner, &mut walls)
    })?;

    let floor = walls.iter().map(|[_, (_, bottom)]| *bottom).fold(0, u32::max) as usize + 2;
    let words_per_row = (2 * floor + 1).div_ceil(WORD);
    let mut cave = Cave { blocked: vec![0; floor * words_per_row], words_per_row, floor };
    walls.into_iter().for_each(|wall| cave.draw(wall));
    Ok(cave)
}

/// The grains that come to rest before one falls past all the rock, or the source is buried.
#[aoc(day14, part1)]
pub fn part1(cave: &Cave) -> usize {
    let mut cave = cave.clone();
    let source = cave.floor;
    let row = cave.words_per_row * WORD;
    let abyss = (cave.floor - 1) * row;
    let mut path = Vec::with_capacity(cave.floor);
    path.extend(cave.is_free(source).then_some(source));
    let mut grains = 0;
    while let Some(&place) = path.last().filter(|&&place| place < abyss) {
        let below = place + row;
        match [below, below - 1, below + 1].into_iter().find(|&next| cave.is_free(next)) {
            Some(next) => path.push(next),
            None => {
                cave.block(place);
                path.pop();
                grains += 1;
            }
        }
    }
    grains
}

/// The grains that come to rest, with the floor, until the source is buried.
#[aoc(day14, part2)]
pub fn part2(cave: &Cave) -> usize {
    let mut arriving = vec![0_u64; cave.words_per_row];
    arriving[cave.floor / WORD] = 1 << (cave.floor % WORD);
    let mut grains = 0;
    for rock in cave.blocked.chunks_exact(cave.words_per_row) {
        let mut carry = 0;
        for (word, rock) in rock.iter().enumerate() {
            let sand = arriving[word] & !rock;
            grains += sand.count_ones() as usize;
            arriving[word] = sand | sand << 1 | sand >> 1 | carry;
            carry = sand >> (WORD - 1);
            if word > 0 {
                arriving[word - 1] |= sand << (WORD - 1);
            }
        }
    }
    grains
}

/// Reads the points of one line, and adds the walls between them.
#[inline]
fn path(scanner: &mut Scanner, walls: &mut Vec<Wall>) -> Result<()> {
    let (mut x, mut y) = point(scanner)?;
    scanner.literal(" -> ")?;
    loop {
        let (next_x, next_y) = point(scanner)?;
        if x != next_x && y != next_y {
            return Err(scanner.fault("a wall must be level or upright"));
        }
        walls.push([(x.min(next_x), y.min(next_y)), (x.max(next_x), y.max(next_y))]);
        if !scanner.eat(" -> ") {
            return Ok(());
        }
        (x, y) = (next_x, next_y);
    }
}

#[inline(always)]
fn point(scanner: &mut Scanner) -> Result<(u32, u32)> {
    let x = scanner.unsigned()?;
    scanner.literal(",")?;
    match scanner.unsigned()? {
        y @ ..=DEEPEST => Ok((x, y)),
        _ => Err(scanner.fault(&format!("rock may lie at most {DEEPEST} deep"))),
    }
}

impl Cave {
    /// Draws the part of `wall` that sand could touch.
    fn draw(&mut self, [(left, top), (right, bottom)]: Wall) {
        let column = |x| i64::from(x) - i64::from(SOURCE_X) + self.floor as i64;
        let (first, last) = (column(left).max(0), column(right).min(2 * self.floor as i64));
        let row = self.words_per_row * WORD;
        for x in first..last + 1 {
            for y in top..bottom + 1 {
                self.block(y as usize * row + x as usize);
            }
        }
    }

    fn is_free(&self, place: usize) -> bool {
        self.blocked[place / WORD] >> (place % WORD) & 1 == 0
    }

    fn block(&mut self, place: usize) {
        self.blocked[place / WORD] |= 1 << (place % WORD);
    }
}
