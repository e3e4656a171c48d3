//! Reads the jobs, replaces names with line indices, and orders the monkeys.

use super::Operator;
use crate::error::{Error, Result};
use crate::scan::Scanner;

/// The letters of a name, a byte each. It is never zero.
type Name = u64;

const ROOT: Name = u32::from_be_bytes(*b"root") as Name;
const HUMAN: Name = u32::from_be_bytes(*b"humn") as Name;

/// The monkeys, numbered by their lines from 0.
pub struct Riddle {
    pub(super) jobs: Vec<Job<usize>>,
    /// The monkeys that `root` depends on, each after those it listens to, and then `root`.
    pub(super) order: Vec<usize>,
    pub(super) root: usize,
    pub(super) human: Option<usize>,
}

#[derive(Clone, Copy)]
pub enum Job<Monkey> {
    Yell(i64),
    Combine(Operator, [Monkey; 2]),
}

impl Riddle {
    pub(super) fn parse(input: &str) -> Result<Self> {
        let mut scanner = Scanner::new(input);
        let most_lines = input.len() / "abcd: 1\n".len();
        let (mut names, mut jobs) =
            (Vec::with_capacity(most_lines), Vec::with_capacity(most_lines));
        while jobs.is_empty() || !scanner.is_done() {
            names.push(name(&mut scanner)?);
            scanner.literal(": ")?;
            jobs.push(job(&mut scanner)?);
            scanner.end_line()?;
        }

        let directory = Directory::new(&names)?;
        let mut resolved = Vec::with_capacity(jobs.len());
        for (line, job) in (1..).zip(jobs) {
            let unknown = || Error::on_line(line, "this job names a monkey that has no line");
            let find = |name| directory.find(name).ok_or_else(unknown);
            resolved.push(match job {
                Job::Yell(number) => Job::Yell(number),
                Job::Combine(operator, [a, b]) => Job::Combine(operator, [find(a)?, find(b)?]),
            });
        }
        let root = directory.find(ROOT).ok_or_else(|| scanner.fault("no monkey is named root"))?;
        let order = order(&resolved, root)?;
        Ok(Self { jobs: resolved, order, root, human: directory.find(HUMAN) })
    }
}

#[inline]
fn name(scanner: &mut Scanner) -> Result<Name> {
    let letters = scanner.take_while(|byte| byte.is_ascii_lowercase());
    match letters.len() {
        0 => Err(scanner.expected("a name")),
        1..=8 => Ok(letters.iter().fold(0, |name, &letter| name << 8 | Name::from(letter))),
        _ => Err(scanner.fault("a name has at most eight letters")),
    }
}

#[inline]
fn job(scanner: &mut Scanner) -> Result<Job<Name>> {
    const SIGNS: [(&str, Operator); 4] = [
        (" + ", Operator::Add),
        (" - ", Operator::Subtract),
        (" * ", Operator::Multiply),
        (" / ", Operator::Divide),
    ];
    if !scanner.rest().first().is_some_and(u8::is_ascii_lowercase) {
        return scanner.signed().map(Job::Yell);
    }
    let left = name(scanner)?;
    match SIGNS.into_iter().find(|(sign, _)| scanner.eat(sign)) {
        Some((_, operator)) => Ok(Job::Combine(operator, [left, name(scanner)?])),
        None => Err(scanner.expected("one of +, -, * and / between spaces")),
    }
}

/// Finds monkeys by name. With the standard map, hashing would be most of the day's time.
struct Directory<'a> {
    names: &'a [Name],
    /// An open-addressed table of line numbers, with 0 for a free slot.
    lines: Vec<u32>,
}

impl<'a> Directory<'a> {
    fn new(names: &'a [Name]) -> Result<Self> {
        // A table that is mostly free seldom needs a second probe.
        let mut directory = Self { names, lines: vec![0; (4 * names.len()).next_power_of_two()] };
        for (line, &name) in (1..).zip(names) {
            let slot = directory.slot(name);
            if std::mem::replace(&mut directory.lines[slot], line) != 0 {
                return Err(Error::on_line(line as usize, "this monkey already has a job"));
            }
        }
        Ok(directory)
    }

    fn find(&self, name: Name) -> Option<usize> {
        (self.lines[self.slot(name)] as usize).checked_sub(1)
    }

    /// The slot that holds `name`, or else the free one where it belongs.
    fn slot(&self, name: Name) -> usize {
        /// 2^64 over the golden ratio, which mixes every letter into the product's top bits.
        const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
        let size = self.lines.len();
        let mut slot = (name.wrapping_mul(MULTIPLIER) >> (u64::BITS - size.ilog2())) as usize;
        while self.lines[slot] != 0 && self.names[self.lines[slot] as usize - 1] != name {
            slot = (slot + 1) & (size - 1);
        }
        slot
    }
}

/// A depth-first search with a stack of its own, as a chain of monkeys can be very long.
fn order(jobs: &[Job<usize>], root: usize) -> Result<Vec<usize>> {
    #[derive(Clone, Copy)]
    enum Mark {
        Unseen,
        Waiting,
        Placed,
    }
    let mut marks = vec![Mark::Unseen; jobs.len()];
    let mut order = Vec::with_capacity(jobs.len());
    // A monkey is on the stack to be expanded, and then again, under its operands, to be placed.
    let mut stack = vec![(root, false)];
    while let Some((monkey, is_ready)) = stack.pop() {
        match (marks[monkey], jobs[monkey]) {
            (Mark::Placed, _) => {}
            (Mark::Unseen, Job::Combine(_, [left, right])) => {
                marks[monkey] = Mark::Waiting;
                stack.extend([(monkey, true), (left, false), (right, false)]);
            }
            (Mark::Waiting, _) if !is_ready => {
                return Err(Error::on_line(monkey + 1, "this monkey waits for its own number"));
            }
            _ => {
                marks[monkey] = Mark::Placed;
                order.push(monkey);
            }
        }
    }
    Ok(order)
}
