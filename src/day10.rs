//! Cathode-Ray Tube. Both parts ask only for the register's value during each cycle, so the
//! generator runs the program and keeps that history.

use crate::error::Result;
use crate::scan::Scanner;
use aoc_runner_derive::{aoc, aoc_generator};

const WIDTH: usize = 40;
const HEIGHT: usize = 6;
/// The beam draws one pixel per cycle.
const CYCLES: usize = WIDTH * HEIGHT;

/// The register during each cycle, by rows of the screen.
pub struct History([[i64; WIDTH]; HEIGHT]);

/// Runs the program, which must last until the screen is drawn.
#[aoc_generator(day10)]
pub fn parse(input: &str) -> Result<History> {
    let mut scanner = Scanner::new(input);
    let mut history = History([[0; WIDTH]; HEIGHT]);
    let mut cycles = history.0.as_flattened_mut().iter_mut();
    let mut register = 1;
    while !scanner.is_done() {
        let (duration, change) = if scanner.eat("noop") {
            (1, 0)
        } else if scanner.eat("addx ") {
            (2, scanner.signed::<i32>()?)
        } else {
            return Err(scanner.expected(r#""noop" or "addx""#));
        };
        scanner.end_line()?;
        cycles.by_ref().take(duration).for_each(|during| *during = register);
        // A sum of 32-bit changes cannot overflow in an input that fits in memory.
        register += i64::from(change);
    }
    if cycles.len() > 0 {
        return Err(scanner.expected(&format!("instructions for {CYCLES} cycles")));
    }
    Ok(history)
}

/// The sum of the signal strengths in the middle of each row: cycles 20, 60 and so on.
#[aoc(day10, part1)]
pub fn part1(history: &History) -> i64 {
    let during = history.0.as_flattened();
    (WIDTH / 2..CYCLES).step_by(WIDTH).map(|cycle| cycle as i64 * during[cycle - 1]).sum()
}

/// The screen, as six lines of `#` and `.`. The runner reads the letters in it.
#[aoc(day10, part2)]
pub fn part2(history: &History) -> String {
    let pixel = |(sprite, beam): (&i64, i64)| if sprite.abs_diff(beam) <= 1 { '#' } else { '.' };
    history.0.each_ref().map(|row| String::from_iter(row.iter().zip(0..).map(pixel))).join("\n")
}
