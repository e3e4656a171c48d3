//! Supply Stacks. Only the crates that end on top matter, so no crate is moved. Each final top
//! place is followed backwards through the moves to its place in the drawing, at a cost that does
//! not depend on how many crates a move takes. Many places go back side by side, in a loop
//! that the compiler vectorises.

use crate::cpu::vectorised;
use crate::error::{Error, Result};
use crate::scan::{Scanner, Template};
use aoc_runner_derive::{aoc, aoc_generator};
use std::array::from_fn;

/// The places that are followed at once. Real drawings have nine stacks.
const LANES: usize = 16;
type Lanes = [i32; LANES];
/// The columns of a crate and the gap after it.
const WIDTH: usize = 4;

/// The drawing and the moves, which are known to be possible.
pub struct Procedure {
    drawing: Vec<u8>,
    /// Where each row of crates starts in the drawing, from the top down.
    rows: Vec<usize>,
    moves: Vec<Move>,
    final_heights: Vec<i32>,
}

/// Stacks are counted from 0.
struct Move {
    from: i32,
    to: i32,
    /// The level of the crate that the moved ones are put on.
    base: i32,
    /// How much lower the pile of moved crates ends up.
    drop: i32,
    count: i32,
}

/// Reads the drawing and the moves, and keeps track of the heights to check each move.
#[aoc_generator(day5)]
pub fn parse(input: &str) -> Result<Procedure> {
    let mut scanner = Scanner::new(input);
    if has_lost_indentation(input) {
        return Err(scanner.fault("this row is too narrow: check the spaces before it"));
    }
    let (rows, mut heights) = crates(&mut scanner)?;
    let drawing = scanner.read_so_far().to_vec();
    let labelled = labels(&mut scanner)?;
    if labelled < heights.len() {
        return Err(scanner.expected("a number under every stack"));
    }
    heights.resize(labelled, 0);
    scanner.end_paragraph()?;

    let moves = scanner.lines(|scanner| {
        scanner.literal("move ")?;
        let count = scanner.unsigned()?;
        let (from, to) = stack_indices(scanner, heights.len())?;
        if count > heights[from] {
            return Err(scanner.fault("this move takes more crates than the stack holds"));
        }
        heights[from] -= count;
        let (base, drop) = (heights[to] - 1, heights[from] - heights[to]);
        heights[to] += count;
        // With either crane, crates that are put back where they were change nothing.
        let to = if from == to { -1 } else { to as i32 };
        Ok(Move { from: from as i32, to, base, drop, count })
    })?;
    Ok(Procedure { drawing, rows, moves, final_heights: heights })
}

/// The top crates when a move reverses their order. An empty stack adds no letter.
#[aoc(day5, part1)]
pub fn part1(procedure: &Procedure) -> String {
    top_crates(procedure, |step, level| step.drop + step.count + 1 - 2 * (level - step.base))
}

/// The top crates when a move keeps their order.
#[aoc(day5, part2)]
pub fn part2(procedure: &Procedure) -> String {
    top_crates(procedure, |step, _| step.drop)
}

/// A crate's level is the number of crates under it. `lift` says how much higher a crate was before
/// the move that brought it to a level.
fn top_crates(procedure: &Procedure, lift: impl Fn(&Move, i32) -> i32) -> String {
    let Procedure { drawing, rows, moves, final_heights } = procedure;
    let mut tops = String::with_capacity(final_heights.len());
    for (first, heights) in (0..).step_by(LANES).zip(final_heights.chunks(LANES)) {
        let mut stacks = from_fn(|lane| first + lane as i32);
        let mut levels = from_fn(|lane| heights.get(lane).map_or(-1, |height| height - 1));
        vectorised!(undo(moves, &mut stacks, &mut levels, &lift));
        for (stack, level) in stacks.into_iter().zip(levels).filter(|&(_, level)| level >= 0) {
            let row = rows[rows.len() - 1 - level as usize];
            tops.push(drawing[row + WIDTH * stack as usize + 1].into());
        }
    }
    tops
}

/// Takes the crates at these places back to where they were before the `moves`.
#[inline(always)]
fn undo(moves: &[Move], stacks: &mut Lanes, levels: &mut Lanes, lift: impl Fn(&Move, i32) -> i32) {
    for step in moves.iter().rev() {
        for lane in 0..LANES {
            // All ones for a crate that was moved, and otherwise zero.
            let moved = -i32::from(stacks[lane] == step.to) & (step.base - levels[lane]) >> 31;
            levels[lane] += moved & lift(step, levels[lane]);
            stacks[lane] ^= moved & (step.from ^ step.to);
        }
    }
}

/// Whether the drawing is padded to a rectangle, but for a first row that is narrower. Trimming
/// the text does that, and would put that row's crates on the wrong stacks.
fn has_lost_indentation(input: &str) -> bool {
    let mut rows = input.lines().take_while(|row| !row.is_empty());
    let (first, second) = (rows.next().unwrap_or_default(), rows.next().unwrap_or_default());
    let is_padded = first.ends_with("    ") || second.ends_with("]    ");
    let is_narrower = first.starts_with('[') && first.len() < second.len();
    is_padded && is_narrower && rows.all(|row| row.len() == second.len())
}

/// Reads the rows above the labels, and returns their starts and the heights of the stacks. Editors
/// strip trailing spaces, so a row may end early.
fn crates(scanner: &mut Scanner) -> Result<(Vec<usize>, Vec<i32>)> {
    let (mut rows, mut heights) = (Vec::with_capacity(LANES), Vec::with_capacity(LANES));
    let mut occupied = 0;
    while occupied == 0 || !scanner.rest().starts_with(b"1") {
        scanner.unskip_indentation();
        let (line, start, above, mut supported) = (scanner.line(), scanner.offset(), occupied, 0);
        rows.push(start);
        loop {
            scanner.take_while(|byte| byte == b' ');
            let column = scanner.offset() - start;
            if !column.is_multiple_of(WIDTH) || !scanner.eat("[") {
                break;
            }
            scanner.byte("a capital letter", |byte| byte.is_ascii_uppercase())?;
            scanner.literal("]")?;
            heights.resize(heights.len().max(column / WIDTH + 1), 0);
            *(if heights[column / WIDTH] == 0 { &mut occupied } else { &mut supported }) += 1;
            heights[column / WIDTH] += 1;
        }
        if scanner.skip_space() == 0 {
            return Err(scanner.expected("a crate above a stack's number"));
        }
        if supported < above {
            return Err(Error::on_line(line, "this row has a gap under a crate"));
        }
    }
    Ok((rows, heights))
}

/// Reads the row of numbers under the stacks, and returns how many there are.
fn labels(scanner: &mut Scanner) -> Result<usize> {
    let mut count = 0;
    while scanner.rest().first().is_some_and(u8::is_ascii_digit) {
        count += 1;
        if scanner.unsigned::<usize>()? != count {
            return Err(scanner.fault("the stacks are not numbered in order from 1"));
        }
        scanner.take_while(|byte| byte == b' ');
    }
    Ok(count)
}

/// Reads the rest of a move.
#[inline(always)]
fn stack_indices(scanner: &mut Scanner, stacks: usize) -> Result<(usize, usize)> {
    let line = scanner.line();
    let index = |label: usize| match label.wrapping_sub(1) {
        index if index < stacks => Ok(index),
        _ => Err(Error::on_line(line, "no stack has this number")),
    };
    if let Some([from, to]) = scanner.rest_of_line(&const { Template::new(" from # to #") }) {
        return Ok((index(from)?, index(to)?));
    }
    scanner.literal(" from ")?;
    let from = index(scanner.unsigned()?)?;
    scanner.literal(" to ")?;
    Ok((from, index(scanner.unsigned()?)?))
}
