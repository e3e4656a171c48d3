//! No Space Left On Device. A directory is first entered after its parent, so one backward pass
//! over the directories adds every size to its parent's, with no recursion.
//!
//! The session may wander freely: it can return to the root, enter a directory again and list it
//! again. A directory that it never enters is left out, since nothing is known about it.

use crate::error::Result;
use crate::fast_map::FastMap;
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
    // Real sessions spend some 60 bytes on a directory, and growing would hash each name again.
    let mut children = FastMap::with_capacity_and_hasher(input.len() / 50, Default::default());
    let (mut parents, mut sizes) = (vec![ROOT], vec![0]);
    let mut current = ROOT;
    // Whether the lines are the output of `ls`.
    let mut is_listing = false;
    Scanner::new(input).lines(|scanner| {
        if scanner.eat("$ ls") {
            (sizes[current], is_listing) = (0, true);
        } else if scanner.eat("$ cd ") {
            is_listing = false;
            current = match name(scanner)? {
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
        } else if is_listing && !scanner.rest().starts_with(b"$") {
            sizes[current] += file_size(scanner)?;
        } else {
            return Err(scanner.expected(r#""$ cd" or "$ ls""#));
        }
        Ok(())
    })?;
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

/// Reads a line of a listing. Sums of 32-bit sizes cannot overflow in an input that fits in memory.
#[inline(always)]
fn file_size(scanner: &mut Scanner) -> Result<u64> {
    let size: u32 = if scanner.eat("dir") { 0 } else { scanner.unsigned()? };
    scanner.literal(" ")?;
    name(scanner).map(|_| size.into())
}

#[inline(always)]
fn name<'a>(scanner: &mut Scanner<'a>) -> Result<&'a [u8]> {
    match scanner.take_run(|byte| byte > b' ') {
        [] => Err(scanner.expected("a name")),
        name => Ok(name),
    }
}
