//! The place of each number, as the start of a block and a rank in that block.
//!
//! The loops over starts and ranks have no branches, so that they become vector code. That is also
//! why everything is always inlined.

/// Ranks are compared as signed bytes, so a block has a slot for each that is not negative.
const SLOTS: usize = i8::MAX as usize + 1;
/// The last slot never holds a number. It starts and ends the chain of free ones.
const ANCHOR: usize = SLOTS - 1;
/// The 16-bit starts of so many blocks fill four 256-bit vectors, as the ranks of one block do.
pub const USUAL_BLOCKS: usize = 64;
/// The numbers that a block is dealt, so that those blocks hold the 5,000 of a real input.
pub const DEALT: usize = 5000_usize.div_ceil(USUAL_BLOCKS);

/// The rank of the number in each slot. A free slot holds `!next`, where `next` is the next free
/// one. That is negative, so the moves leave it alone.
#[derive(Clone)]
#[repr(align(64))]
struct Block([i8; SLOTS]);

/// The place of each of two or more numbers after it has moved forward by its `steps`, less than a
/// lap, in each round. `starts` has room for a power of two of blocks, which can be dealt all the
/// numbers, and `shift` does what [`shift`] does.
#[inline(always)]
pub fn mix<Start: Copy + Into<u32> + TryFrom<usize>>(
    starts: &mut [Start],
    shift: impl Fn(&mut [Start], u32, u32) -> u32,
    steps: &[u32],
    rounds: usize,
) -> Vec<u32> {
    let (length, lap) = (steps.len(), steps.len() as u32 - 1);
    let blocks = &mut vec![Block::dealt(); starts.len()][..starts.len()];
    // The mask changes no block's number, but spares the checks of bounds.
    let last_block = starts.len() - 1;
    let split = |home: u32| ((home as usize / SLOTS) & last_block, home as usize % SLOTS);
    let place = |starts: &[Start], blocks: &[Block], home| {
        let (block, slot) = split(home);
        starts[block].into() + blocks[block].0[slot] as u32
    };
    // Each number's place. Once it is dealt, its block times `SLOTS` plus its slot.
    let mut homes = Vec::from_iter(0..length as u32);
    let mut moves = 0;
    while moves < rounds * length {
        blocks.fill(Block::dealt());
        for (block, start) in starts.iter_mut().enumerate() {
            *start = length.min(block * DEALT).try_into().ok().expect("a start holds any place");
        }
        homes.iter_mut().for_each(|place| *place += *place / DEALT as u32 * (SLOTS - DEALT) as u32);

        'until_full: while moves < rounds * length {
            let first = moves % length;
            let mut from = place(starts, blocks, homes[first]);
            for (id, step) in (first..).zip(&steps[first..]) {
                // Read before this move and then corrected, so that the next need not wait for it.
                let next = place(starts, blocks, homes[(id + 1).min(length - 1)]);
                let (block, slot) = split(homes[id]);
                blocks[block].remove(slot);
                let to = (from + step).min((from + step).wrapping_sub(lap));
                let block = (last_block - shift(starts, from, to) as usize) & last_block;
                homes[id] =
                    (block * SLOTS + blocks[block].insert(to - starts[block].into())) as u32;
                from = next - u32::from(next > from);
                from += u32::from(from >= to);
                moves += 1;
                if blocks[block].is_full() {
                    break 'until_full;
                }
            }
        }
        homes.iter_mut().for_each(|home| *home = place(starts, blocks, *home));
    }
    homes
}

/// Adjusts the starts for a move, and returns how many blocks lie after the one that it ends in.
#[inline(always)]
pub fn shift(starts: &mut [u32], from: u32, to: u32) -> u32 {
    for start in &mut *starts {
        *start -= u32::from(*start > from);
        *start += u32::from(*start > to);
    }
    starts.iter().map(|&start| u32::from(start > to)).sum()
}

impl Block {
    /// The first slots hold their numbers in order. At the end of the list some of these do not
    /// exist, which does no harm as they stay behind all that do.
    #[inline(always)]
    fn dealt() -> Self {
        Self(std::array::from_fn(|slot| match slot {
            ..DEALT => slot as i8,
            ANCHOR => !(DEALT as i8),
            _ => !(slot as i8 + 1),
        }))
    }

    #[inline(always)]
    fn remove(&mut self, slot: usize) {
        let (rank, free) = (self.0[slot], self.0[ANCHOR]);
        self.0.iter_mut().for_each(|other| *other -= i8::from(*other > rank));
        (self.0[ANCHOR], self.0[slot]) = (!(slot as i8), free);
    }

    /// Puts a number in at `rank`, and returns its slot.
    #[inline(always)]
    fn insert(&mut self, rank: u32) -> usize {
        let (rank, slot) = (rank as i8, !self.0[ANCHOR] as usize % SLOTS);
        let free = self.0[slot];
        self.0.iter_mut().for_each(|other| *other += i8::from(*other > rank - 1));
        (self.0[ANCHOR], self.0[slot]) = (free, rank);
        slot
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.0[ANCHOR] == !(ANCHOR as i8)
    }
}
