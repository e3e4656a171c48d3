//! Supply Stacks. Only the crates that end on top matter, so no crate is moved. Each final top
//! place is followed backwards through the moves to its place in the drawing, at a cost that does
//! not depend on how many crates a move takes.

use crate::error::{Error, Result};
use crate::scan::Scanner;
use aoc_runner_derive::{aoc, aoc_generator};

/// The drawing and the moves, which are known to be possible.
pub struct Procedure {
    /// The crates of each stack at the start, from the top down.
    stacks: Vec<Vec<u8>>,
    moves: Vec<Move>,
    final_heights: Vec<usize>,
}

/// Stacks are counted from 0.
struct Move {
    count: usize,
    from: usize,
    to: usize,
}

/// Reads the drawing and the moves, and keeps track of the heights to check each move.
#[aoc_generator(day5)]
pub fn parse(input: &str) -> Result<Procedure> {
    let mut scanner = Scanner::new(input);
    let mut stacks = crates(&mut scanner)?;
    let labelled = labels(&mut scanner)?;
    if labelled < stacks.len() {
        return Err(scanner.expected("a number under every stack"));
    }
    stacks.resize(labelled, Vec::new());
    scanner.end_line()?;
    scanner.blank_line()?;

    let mut heights: Vec<usize> = stacks.iter().map(Vec::len).collect();
    let mut moves = scanner.lines(|scanner| {
        scanner.literal("move ")?;
        let count = scanner.unsigned()?;
        scanner.literal(" from ")?;
        let from = stack_index(scanner, labelled)?;
        scanner.literal(" to ")?;
        let to = stack_index(scanner, labelled)?;
        if count > heights[from] {
            return Err(scanner.fault("this move takes more crates than the stack holds"));
        }
        heights[from] -= count;
        heights[to] += count;
        Ok(Move { count, from, to })
    })?;
    // With either crane, crates that are put back where they were change nothing.
    moves.retain(|step| step.from != step.to);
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
fn top_crates(procedure: &Procedure, depth_before: impl Fn(usize, usize) -> usize) -> String {
    let origin_of_top = |mut stack| {
        let mut depth = 0;
        for &Move { count, from, to } in procedure.moves.iter().rev() {
            if stack == from {
                depth += count;
            } else if stack == to && depth >= count {
                depth -= count;
            } else if stack == to {
                (stack, depth) = (from, depth_before(depth, count));
            }
        }
        char::from(procedure.stacks[stack][depth])
    };
    let occupied = (0..procedure.stacks.len()).filter(|&stack| procedure.final_heights[stack] > 0);
    occupied.map(origin_of_top).collect()
}

/// Reads the rows above the labels. Editors strip trailing spaces, so a row may end early.
fn crates(scanner: &mut Scanner) -> Result<Vec<Vec<u8>>> {
    let mut stacks: Vec<Vec<u8>> = Vec::new();
    let (mut line, mut occupied) = (0, 0);
    while line == 0 || !scanner.rest().starts_with(b" 1") {
        line += 1;
        let (mut column, mut supported, above) = (0, 0, occupied);
        loop {
            column += scanner.take_while(|byte| byte == b' ').len();
            if column % 4 != 0 || !scanner.eat("[") {
                break;
            }
            let letter = scanner.byte("a capital letter", |byte| byte.is_ascii_uppercase())?;
            scanner.literal("]")?;
            // A crate and the gap after it take four columns.
            let index = column / 4;
            stacks.resize(stacks.len().max(index + 1), Vec::new());
            *(if stacks[index].is_empty() { &mut occupied } else { &mut supported }) += 1;
            stacks[index].push(letter);
            column += 3;
        }
        if occupied == 0 || !scanner.eat_line_end() {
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
    while !scanner.take_while(|byte| byte == b' ').is_empty()
        && scanner.rest().first().is_some_and(u8::is_ascii_digit)
    {
        count += 1;
        if scanner.unsigned::<usize>()? != count {
            return Err(scanner.fault("the stacks are not numbered in order from 1"));
        }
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
