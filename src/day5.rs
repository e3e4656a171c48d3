//! Supply Stacks. Only the crates that end on top matter, so no crate is moved. Each final top
//! place is followed backwards through the moves to its place in the drawing, at a cost that does
//! not depend on how many crates a move takes. Many places go back side by side, in a loop
//! that the compiler vectorises.

use crate::cpu::vectorised;
use crate::error::{Error, Result};
use crate::scan::Scanner;
use aoc_runner_derive::{aoc, aoc_generator};

/// The places that are followed at once. Real drawings have nine stacks.
const LANES: usize = 16;
type Lanes = [i32; LANES];

/// The drawing and the moves, which are known to be possible.
pub struct Procedure {
    /// The crates of each stack at the start, from the top down.
    stacks: Vec<Vec<u8>>,
    moves: Vec<Move>,
    final_heights: Vec<i32>,
}

/// Stacks are counted from 0.
struct Move {
    count: i32,
    from: i32,
    to: i32,
}

/// Reads the drawing and the moves, and keeps track of the heights to check each move.
#[aoc_generator(day5)]
pub fn parse(input: &str) -> Result<Procedure> {
    let mut scanner = Scanner::new(input);
    if has_lost_indentation(input) {
        return Err(scanner.fault("this row is too narrow: check the spaces before it"));
    }
    let mut stacks = crates(&mut scanner)?;
    let labelled = labels(&mut scanner)?;
    if labelled < stacks.len() {
        return Err(scanner.expected("a number under every stack"));
    }
    stacks.resize(labelled, Vec::new());
    scanner.end_paragraph()?;

    let mut heights: Vec<i32> = stacks.iter().map(|stack| stack.len() as i32).collect();
    let moves = scanner.lines(|scanner| {
        scanner.literal("move ")?;
        let count = scanner.unsigned()?;
        scanner.literal(" from ")?;
        let from = stack_index(scanner, heights.len())?;
        scanner.literal(" to ")?;
        let to = stack_index(scanner, heights.len())?;
        if count > heights[from] {
            return Err(scanner.fault("this move takes more crates than the stack holds"));
        }
        heights[from] -= count;
        heights[to] += count;
        // With either crane, crates that are put back where they were change nothing.
        Ok(Move { count: if from == to { 0 } else { count }, from: from as i32, to: to as i32 })
    })?;
    Ok(Procedure { stacks, moves, final_heights: heights })
}

/// The top crates when a move reverses their order. An empty stack adds no letter.
#[aoc(day5, part1)]
pub fn part1(procedure: &Procedure) -> String {
    top_crates(procedure, |depth, count| count - 1 - depth)
}

/// The top crates when a move keeps their order.
#[aoc(day5, part2)]
pub fn part2(procedure: &Procedure) -> String {
    top_crates(procedure, |depth, _| depth)
}

/// `depth_before` says how deep a crate lay, given its depth after a move of `count` crates.
fn top_crates(procedure: &Procedure, depth_before: impl Fn(i32, i32) -> i32) -> String {
    let mut tops = String::new();
    for (first, heights) in (0..).step_by(LANES).zip(procedure.final_heights.chunks(LANES)) {
        let (stacks, depths) = vectorised!(origins(&procedure.moves, first, &depth_before));
        let occupied = (0..heights.len()).filter(|&lane| heights[lane] > 0);
        let letter = |lane: usize| procedure.stacks[stacks[lane] as usize][depths[lane] as usize];
        tops.extend(occupied.map(letter).map(char::from));
    }
    tops
}

/// The stack and the depth that the tops of the stacks from `first` on had before the `moves`.
#[inline(always)]
fn origins(moves: &[Move], first: i32, depth_before: impl Fn(i32, i32) -> i32) -> (Lanes, Lanes) {
    let (mut stacks, mut depths) = (std::array::from_fn(|lane| first + lane as i32), [0; LANES]);
    for &Move { count, from, to } in moves.iter().rev() {
        for (stack, depth) in stacks.iter_mut().zip(&mut depths) {
            // All ones where the condition holds, and otherwise zero.
            let (on_source, on_target) = (-i32::from(*stack == from), -i32::from(*stack == to));
            let moved = on_target & -i32::from(*depth < count);
            let unmoved_depth = *depth + (on_source & count) - (on_target & count);
            *depth = moved & depth_before(*depth, count) | !moved & unmoved_depth;
            *stack += moved & (from - to);
        }
    }
    (stacks, depths)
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

/// Reads the rows above the labels. Editors strip trailing spaces, so a row may end early.
fn crates(scanner: &mut Scanner) -> Result<Vec<Vec<u8>>> {
    let mut stacks: Vec<Vec<u8>> = Vec::new();
    let mut occupied = 0;
    while occupied == 0 || !scanner.rest().starts_with(b"1") {
        scanner.unskip_indentation();
        let (line, start, above, mut supported) = (scanner.line(), scanner.offset(), occupied, 0);
        loop {
            scanner.take_while(|byte| byte == b' ');
            // A crate and the gap after it take four columns.
            let column = scanner.offset() - start;
            if !column.is_multiple_of(4) || !scanner.eat("[") {
                break;
            }
            let letter = scanner.byte("a capital letter", |byte| byte.is_ascii_uppercase())?;
            scanner.literal("]")?;
            stacks.resize(stacks.len().max(column / 4 + 1), Vec::new());
            *(if stacks[column / 4].is_empty() { &mut occupied } else { &mut supported }) += 1;
            stacks[column / 4].push(letter);
        }
        if scanner.skip_space() == 0 {
            return Err(scanner.expected("a crate above a stack's number"));
        }
        if supported < above {
            return Err(Error::on_line(line, "this row has a gap under a crate"));
        }
    }
    Ok(stacks)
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

#[inline(always)]
fn stack_index(scanner: &mut Scanner, stacks: usize) -> Result<usize> {
    match scanner.unsigned::<usize>()? {
        label if (1..=stacks).contains(&label) => Ok(label - 1),
        _ => Err(scanner.fault("no stack has this number")),
    }
}
