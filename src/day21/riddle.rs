//! Reads the jobs, replaces names with line indices, and orders the monkeys.

use super::Operator;
use crate::cpu::bits_where;
use crate::error::{Error, Result};
use crate::fast_map::MULTIPLIER;
use crate::scan::Scanner;

/// The letters of a name, a byte each. It is never zero.
type Name = u64;

const ROOT: Name = u32::from_be_bytes(*b"root") as Name;
const HUMAN: Name = u32::from_be_bytes(*b"humn") as Name;

/// The monkeys, numbered from 0 as they are listed.
pub struct Riddle {
    pub(super) monkeys: Vec<Monkey>,
    /// What each monkey yells, or 0 if it has a job to work out.
    pub(super) numbers: Vec<i64>,
    /// The monkeys whose jobs `root` depends on, each after those it listens to, and then `root`.
    pub(super) order: Vec<u32>,
    pub(super) root: usize,
    pub(super) human: Option<usize>,
}

pub struct Monkey {
    name: Name,
    /// The monkeys that it listens to: their names at first, and then their numbers.
    pub operands: [u64; 2],
    pub operator: Operator,
    pub line: u32,
    mark: Mark,
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    /// The monkey yells a number, or its job has a place in the order.
    Done,
    Unseen,
    Waiting,
}

impl Monkey {
    pub fn fault(&self, message: &str) -> Error {
        Error::on_line(self.line as usize, message)
    }
}

impl Riddle {
    pub(super) fn parse(input: &str) -> Result<Self> {
        let room = input.len() / "abcd: 12345\n".len();
        let (mut monkeys, mut numbers) = (Vec::with_capacity(room), Vec::with_capacity(room));
        let mut scanner = Scanner::new(input);
        while monkeys.is_empty() || !scanner.is_done() {
            let (line, own) = (scanner.line() as u32, name(&mut scanner)?);
            scanner.literal(": ")?;
            let (mut operands, mut operator, mut mark) = ([0; 2], Operator::Add, Mark::Done);
            if scanner.rest().first().is_some_and(u8::is_ascii_lowercase) {
                (operands[0], operator) = (name(&mut scanner)?, sign(&mut scanner)?);
                (operands[1], mark) = (name(&mut scanner)?, Mark::Unseen);
            }
            numbers.push(if mark == Mark::Done { scanner.signed()? } else { 0 });
            monkeys.push(Monkey { name: own, operands, operator, line, mark });
            scanner.end_line()?;
        }

        let directory = Directory::new(&monkeys)?;
        let root = directory
            .find(&monkeys, ROOT)
            .ok_or_else(|| scanner.fault("no monkey is named root"))?;
        for at in 0..monkeys.len() {
            if monkeys[at].mark == Mark::Unseen {
                let [left, right] = monkeys[at].operands;
                let (Some(left), Some(right)) =
                    (directory.find(&monkeys, left), directory.find(&monkeys, right))
                else {
                    return Err(monkeys[at].fault("this job names a monkey that has no line"));
                };
                monkeys[at].operands = [left as u64, right as u64];
            }
        }
        let (human, order) = (directory.find(&monkeys, HUMAN), order(&mut monkeys, root)?);
        Ok(Self { monkeys, numbers, order, root, human })
    }
}

#[inline(always)]
fn name(scanner: &mut Scanner) -> Result<Name> {
    // Real names have four letters, which one test of a block shows.
    if let Some(block @ &[a, b, c, d, ..]) = scanner.rest().first_chunk::<16>()
        && bits_where(block, |byte| byte.is_ascii_lowercase()) & 0b11111 == 0b01111
    {
        scanner.take(4);
        return Ok(u32::from_be_bytes([a, b, c, d]).into());
    }
    let letters = scanner.take_while(|byte| byte.is_ascii_lowercase());
    match letters.len() {
        0 => Err(scanner.expected("a name")),
        1..=8 => Ok(letters.iter().fold(0, |name, &letter| name << 8 | Name::from(letter))),
        _ => Err(scanner.fault("a name has at most eight letters")),
    }
}

#[inline(always)]
fn sign(scanner: &mut Scanner) -> Result<Operator> {
    use Operator::*;
    /// For the bytes from `*` to `/`. It is a table, as the operator cannot be predicted.
    const OPERATORS: [Option<Operator>; 6] =
        [Some(Multiply), Some(Add), None, Some(Subtract), None, Some(Divide)];
    if let [b' ', sign @ b'*'..=b'/', b' ', ..] = scanner.rest()
        && let Some(operator) = OPERATORS[usize::from(sign - b'*')]
    {
        scanner.take(3);
        return Ok(operator);
    }
    Err(scanner.expected("one of +, -, * and / between spaces"))
}

/// Finds monkeys by name. With the standard map, hashing would be most of the day's time. This is
/// an open-addressed table of their numbers plus one, with 0 for a free slot.
struct Directory(Vec<u32>);

impl Directory {
    fn new(monkeys: &[Monkey]) -> Result<Self> {
        // A table that is mostly free seldom needs a second probe.
        let mut directory = Self(vec![0; (3 * monkeys.len()).next_power_of_two()]);
        for (monkey, entry) in monkeys.iter().zip(1..) {
            let slot = directory.slot(monkeys, monkey.name);
            if std::mem::replace(&mut directory.0[slot], entry) != 0 {
                return Err(monkey.fault("this monkey already has a job"));
            }
        }
        Ok(directory)
    }

    #[inline(always)]
    fn find(&self, monkeys: &[Monkey], name: Name) -> Option<usize> {
        (self.0[self.slot(monkeys, name)] as usize).checked_sub(1)
    }

    /// The slot that holds `name`, or else the free one where it belongs.
    #[inline(always)]
    fn slot(&self, monkeys: &[Monkey], name: Name) -> usize {
        let size = self.0.len();
        let mut slot = (name.wrapping_mul(MULTIPLIER) >> (u64::BITS - size.ilog2())) as usize;
        while self.0[slot] != 0 && monkeys[self.0[slot] as usize - 1].name != name {
            slot = (slot + 1) & (size - 1);
        }
        slot
    }
}

/// A depth-first search with a stack of its own, as a chain of monkeys can be very long.
fn order(monkeys: &mut [Monkey], root: usize) -> Result<Vec<u32>> {
    let (mut order, mut waiting) = (Vec::with_capacity(monkeys.len() / 2), Vec::new());
    let mut at = root;
    while monkeys[at].mark != Mark::Done {
        let [left, right] = monkeys[at].operands.map(|operand| operand as usize);
        let next = if monkeys[left].mark == Mark::Done { right } else { left };
        monkeys[at].mark = Mark::Waiting;
        match monkeys[next].mark {
            Mark::Waiting => {
                return Err(monkeys[next].fault("this monkey waits for its own number"));
            }
            Mark::Unseen => waiting.push(std::mem::replace(&mut at, next)),
            Mark::Done => {
                order.push(at as u32);
                monkeys[at].mark = Mark::Done;
                at = waiting.pop().unwrap_or(root);
            }
        }
    }
    Ok(order)
}
