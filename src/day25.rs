//! Full of Hot Air. The numbers are added as on paper, column by column, and never leave balanced
//! base five. So they can have any length.

use crate::error::Result;
use crate::scan::Scanner;
use aoc_runner_derive::{aoc, aoc_generator};

/// The digits for -2 to 2.
const DIGITS: [u8; 5] = *b"=-012";

/// The value of each byte that is a digit.
const VALUES: [Option<i8>; 256] = {
    let mut values = [None; 256];
    let mut index = 0;
    while index < DIGITS.len() {
        values[DIGITS[index] as usize] = Some(index as i8 - 2);
        index += 1;
    }
    values
};

/// The sum of the digits in each column, from the units up.
pub struct Columns(Vec<i64>);

/// Adds each line's digits to their columns.
#[aoc_generator(day25)]
pub fn parse(input: &str) -> Result<Columns> {
    let mut columns = Vec::new();
    Scanner::new(input).lines(|scanner| {
        let digits = scanner.take_while(|byte| VALUES[usize::from(byte)].is_some());
        if digits.is_empty() {
            return Err(scanner.expected("one of the digits 2, 1, 0, - and ="));
        }
        columns.resize(columns.len().max(digits.len()), 0);
        for (column, &digit) in columns.iter_mut().zip(digits.iter().rev()) {
            *column += VALUES[usize::from(digit)].map_or(0, i64::from);
        }
        Ok(())
    })?;
    Ok(Columns(columns))
}

/// The sum, in the same notation. This day has no second part.
#[aoc(day25, part1)]
pub fn part1(columns: &Columns) -> String {
    let mut digits = Vec::new();
    let mut carry = 0;
    while digits.len() < columns.0.len() || carry != 0 {
        // Adding 2 turns a digit's value into its place in `DIGITS`.
        let sum = columns.0.get(digits.len()).unwrap_or(&0) + carry + 2;
        digits.push(DIGITS[sum.rem_euclid(5) as usize]);
        carry = sum.div_euclid(5);
    }
    let highest = digits.iter().rposition(|&digit| digit != b'0').unwrap_or(0);
    digits[..=highest].iter().rev().copied().map(char::from).collect()
}
