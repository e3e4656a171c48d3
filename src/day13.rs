//! Distress Signal. Packets are compared as text, without building a tree, and most comparisons
//! end after a few bytes. Part 2 sorts nothing: a divider's place follows from the number of
//! packets that come before it.

mod order;
mod syntax;

use crate::error::{Error, Result};
use crate::scan::Scanner;
use aoc_runner_derive::{aoc, aoc_generator};
use order::{compare, precedes_single};
use syntax::Steps;

/// Well-formed packets, an even number of them.
pub struct Packets {
    text: Vec<u8>,
    /// Where each packet starts in `text`. Its own brackets say where it ends.
    starts: Vec<usize>,
}

/// Checks the packets and notes where they are.
#[aoc_generator(day13)]
pub fn parse(input: &str) -> Result<Packets> {
    let mut scanner = Scanner::new(input);
    // The steps have to line up with the scanner's offsets, which count what it has skipped.
    let text = [&vec![b' '; scanner.offset()], scanner.rest()].concat();
    let mut packets = Packets { text, starts: Vec::new() };
    let steps = Steps::new(&packets.text);
    while packets.starts.is_empty() || !scanner.is_done() {
        packets.starts.push(scanner.offset());
        steps.skip_packet(&mut scanner)?;
        let line = scanner.line();
        if scanner.end_line()? && !scanner.is_done() {
            return Err(Error::on_line(line + 1, "expected the second packet of the pair"));
        }
        packets.starts.push(scanner.offset());
        steps.skip_packet(&mut scanner)?;
        scanner.end_paragraph()?;
    }
    Ok(packets)
}

/// The sum of the numbers of the pairs whose first packet comes before the second.
#[aoc(day13, part1)]
pub fn part1(Packets { text, starts }: &Packets) -> usize {
    let in_order = |pair: &[usize]| compare(&text[pair[0]..], &text[pair[1]..]).is_lt();
    starts.chunks(2).zip(1..).filter(|(pair, _)| in_order(pair)).map(|(_, number)| number).sum()
}

/// The product of the dividers' places. A packet that ties with a divider goes after it.
#[aoc(day13, part2)]
pub fn part2(Packets { text, starts }: &Packets) -> usize {
    // Places count from 1, and `[[6]]` also comes after `[[2]]`.
    let (mut first, mut second) = (1, 2);
    for &start in starts {
        let packet = &text[start..];
        first += usize::from(precedes_single(packet, b'2'));
        second += usize::from(precedes_single(packet, b'6'));
    }
    first * second
}
