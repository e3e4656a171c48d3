//! Monkey Map. Both parts take the same walk, and differ in where a step off the board comes back.
//! For the cube, the net is folded in space once, so no layout is written down in advance.

mod board;
mod cube;

use crate::error::Result;
use crate::scan::Scanner;
use aoc_runner_derive::{aoc, aoc_generator};
use board::{Board, OPEN, Pose, VOID};
use cube::Cube;

/// The quarter turns for the letters from `L` to `R`. It is a table, as turns cannot be predicted.
const TURNS: [usize; 7] = [3, 0, 0, 0, 0, 0, 1];

/// The board and the path.
pub struct Notes {
    board: Board,
    start: Pose,
    path: Vec<Leg>,
}

/// A turn and then some steps.
struct Leg {
    /// Clockwise.
    quarter_turns: usize,
    steps: u64,
}

/// Reads the board, an empty line and the path, which starts and ends with a number.
#[aoc_generator(day22)]
pub fn parse(input: &str) -> Result<Notes> {
    let mut scanner = Scanner::new(input);
    let board = Board::parse(&mut scanner)?;
    if let Some(y) = cube::displaced_row(&board) {
        return Err(board.fault(y, "this row is out of place: check the spaces before it"));
    }
    let mut path = Vec::with_capacity(scanner.rest().len() / 2 + 1);
    path.push(Leg { quarter_turns: 0, steps: scanner.unsigned()? });
    while let Some(&letter) = scanner.rest().first() {
        let quarter_turns = *TURNS.get(usize::from(letter.wrapping_sub(b'L'))).unwrap_or(&0);
        scanner.byte("\"L\" or \"R\"", |_| quarter_turns != 0)?;
        path.push(Leg { quarter_turns, steps: scanner.unsigned()? });
    }
    let x = board.rows().take(1).flatten().position(|&tile| tile == OPEN);
    let x = x.ok_or_else(|| board.fault(0, "the top row has no open tile"))?;
    Ok(Notes { start: Pose { at: board.index(x, 0), heading: 0 }, board, path })
}

/// The password when the edges wrap around.
#[aoc(day22, part1)]
pub fn part1(notes: &Notes) -> usize {
    password(notes, |pose| notes.board.far_side(pose))
}

/// The password when the board is a cube.
#[aoc(day22, part2)]
pub fn part2(notes: &Notes) -> Result<usize> {
    let not_a_net = || notes.board.fault(0, "the board that starts here does not fold into a cube");
    let cube = Cube::fold(&notes.board).ok_or_else(not_a_net)?;
    Ok(password(notes, |pose| cube.over_the_edge(&notes.board, pose)))
}

/// Follows the path. `wrap` gives the pose after a step off the board.
fn password(notes: &Notes, wrap: impl Fn(Pose) -> Pose) -> usize {
    let mut pose = notes.start;
    for leg in &notes.path {
        pose.heading = (pose.heading + leg.quarter_turns) % 4;
        pose = walk(&notes.board, pose, leg.steps, &wrap);
    }
    let (x, y) = notes.board.place(pose.at);
    1000 * (y + 1) + 4 * (x + 1) + pose.heading
}

#[inline]
fn walk(board: &Board, mut pose: Pose, mut steps_left: u64, wrap: impl Fn(Pose) -> Pose) -> Pose {
    // Where the walk first left the board, and with how many steps left.
    let mut first_exit = None;
    loop {
        let ahead;
        (steps_left, ahead) = board.go(&mut pose, steps_left, |tile| tile == OPEN);
        if ahead != VOID || steps_left == 0 {
            return pose;
        }
        // A walk that meets no wall goes in circles, and whole laps can be skipped.
        let (exit, steps_then) = *first_exit.get_or_insert((pose, steps_left));
        if exit == pose && steps_then > steps_left {
            steps_left = (steps_left - 1) % (steps_then - steps_left) + 1;
        }
        let next = wrap(pose);
        if board.tiles[next.at] != OPEN {
            return pose;
        }
        pose = next;
        steps_left -= 1;
    }
}
