//! No Space Left On Device. A directory is first entered after its parent, so one backward pass
//! over the directories adds every size to its parent's, with no recursion.
//!
//! The session may wander freely: it can return to the root, enter a directory again and list it
//! again. A directory that it never enters is left out, since nothing is known about it.

use crate::error::Result;
use crate::fast_map;
use crate::scan::Scanner;
use aoc_runner_derive::{aoc, aoc_generator};

const SMALL: u64 = 100_000;
const DISK: u64 = 70_000_000;
const UPDATE: u64 = 30_000_000;
const ROOT: usize = 0;

/// The total size of each directory. The root comes first.
pub struct Sizes(Vec<u64>);

/// Replays the session.
#[aoc_generator(day7)]
pub fn parse(input: &str) -> Result<Sizes> {
    let mut scanner = Scanner::new(input);
    // Real sessions spend some 60 bytes on a directory, and growing would hash each name again.
    let mut children = fast_map::with_capacity(input.len() / 50);
    let (mut parents, mut sizes) = (vec![ROOT], vec![0]);
    let mut current = ROOT;
    loop {
        if scanner.eat("$ ls") {
            scanner.end_line()?;
            sizes[current] = listing(&mut scanner)?;
        } else if scanner.eat("$ cd ") {
            current = match name(&mut scanner)? {
                b"/" => ROOT,
                b"." => current,
                b".." => parents[current],
                path if path.contains(&b'/') => {
                    return Err(scanner.fault("expected the name of a directory, not a path"));
                }
                child => *children.entry((current, child)).or_insert_with(|| {
                    parents.push(current);
                    sizes.push(0);
                    sizes.len() - 1
                }),
            };
            scanner.end_line()?;
        } else {
            return Err(scanner.expected(r#""$ cd" or "$ ls""#));
        }
        if scanner.is_done() {
            break;
        }
    }
    for directory in (1..sizes.len()).rev() {
        sizes[parents[directory]] += sizes[directory];
    }
    Ok(Sizes(sizes))
}

/// The sum of the sizes of the small directories.
#[aoc(day7, part1)]
pub fn part1(sizes: &Sizes) -> u64 {
    sizes.0.iter().filter(|&&size| size <= SMALL).sum()
}

/// The size of the smallest directory whose deletion leaves room for the update.
#[aoc(day7, part2)]
pub fn part2(sizes: &Sizes) -> u64 {
    let used = sizes.0[ROOT];
    let excess = used.saturating_sub(DISK - UPDATE);
    sizes.0.iter().copied().filter(|&size| size >= excess).fold(used, u64::min)
}

/// Reads the output of `ls`, and returns the size of its files.
fn listing(scanner: &mut Scanner) -> Result<u64> {
    let mut size = 0;
    while scanner.rest().first().is_some_and(|&byte| byte != b'$') {
        if !scanner.eat("dir") {
            // A sum of 32-bit sizes cannot overflow in an input that fits in memory.
            size += u64::from(scanner.unsigned::<u32>()?);
        }
        scanner.literal(" ")?;
        name(scanner)?;
        scanner.end_line()?;
    }
    Ok(size)
}

#[inline]
fn name<'a>(scanner: &mut Scanner<'a>) -> Result<&'a [u8]> {
    match scanner.take_while(|byte| byte > b' ') {
        [] => Err(scanner.expected("a name")),
        name => Ok(name),
    }
}
