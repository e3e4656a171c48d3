//! The blocked list in AVX2. It departs from the portable one in having a fixed number of blocks of
//! a fixed size, with 16-bit ids. A move then always touches the same few vectors, and has no
//! branch for the processor to guess. What remains is waiting for results, so the steps of a move
//! are ordered for neighbouring moves to overlap.

use std::arch::x86_64::*;
use std::array;

const LANES: usize = 16;
const BLOCKS: usize = 8 * LANES;
const SLOTS: usize = 4 * LANES;
/// Blocks start at most three quarters full, so that dealing the ids out again stays rare.
pub const MAX_LENGTH: usize = BLOCKS * SLOTS * 3 / 4;

/// See [`super::mix`]. Returns `None` if the list is too long or the processor lacks AVX2.
pub fn mix(steps: &[usize], rounds: usize) -> Option<Vec<usize>> {
    let is_supported = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt");
    // SAFETY: the processor has the features that the function is compiled for.
    (is_supported && steps.len() <= MAX_LENGTH).then(|| unsafe { mix_blocks(steps, rounds) })
}

#[target_feature(enable = "avx2,popcnt")]
fn mix_blocks(steps: &[usize], rounds: usize) -> Vec<usize> {
    let lap = steps.len() - 1;
    let mut list = List { slots: [0; _], starts: [0; _], homes: [0; _] };
    list.deal(&Vec::from_iter(0..steps.len() as i16));
    let mut from = list.find(0);
    for _ in 0..rounds {
        for (id, &step) in steps.iter().enumerate() {
            // Finding an id is slow, so it starts a move early. Few moves disturb its block.
            let next_id = if id < lap { id + 1 } else { 0 };
            let mut next = list.find(next_id);
            let to = list.move_in_starts(from, step, lap);
            list.move_in_blocks(from, to, id);
            if list.length(to.block) == SLOTS {
                list.deal(&list.order());
                next = list.find(next_id);
            } else if next.block == from.block || next.block == to.block {
                next = list.find(next_id);
            }
            from = next;
        }
    }
    list.order().into_iter().map(|id| id as usize).collect()
}

/// Aligned, and in this order, so that no store straddles two cache lines.
#[repr(C, align(64))]
struct List {
    /// The blocks, between two spare ones that a shifted load can stray into. Slots past the end
    /// of a block hold stale ids.
    slots: [i16; (BLOCKS + 2) * SLOTS],
    /// The index in the whole list of each block's first id, and then the list's length.
    starts: [i16; BLOCKS + 1],
    /// The block that holds each id.
    homes: [u8; MAX_LENGTH],
}

/// Where a block begins in [`List::slots`].
const fn base(block: usize) -> usize {
    (block + 1) * SLOTS
}

#[derive(Clone, Copy)]
struct Place {
    block: usize,
    slot: usize,
}

impl List {
    /// Spreads the ids evenly over the blocks.
    fn deal(&mut self, order: &[i16]) {
        self.starts = array::from_fn(|block| (block * order.len() / BLOCKS) as i16);
        for block in 0..BLOCKS {
            let ids = &order[self.starts[block] as usize..self.starts[block + 1] as usize];
            self.slots[base(block)..][..ids.len()].copy_from_slice(ids);
            ids.iter().for_each(|&id| self.homes[id as usize] = block as u8);
        }
    }

    fn length(&self, block: usize) -> usize {
        (self.starts[block + 1] - self.starts[block]) as usize
    }

    fn order(&self) -> Vec<i16> {
        let ids = |block: usize| &self.slots[base(block)..][..self.length(block)];
        array::from_fn::<_, BLOCKS, _>(ids).concat()
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn find(&self, id: usize) -> Place {
        // Here and below, a remainder that changes nothing spares the bounds checks.
        let block = usize::from(self.homes[id]) % BLOCKS;
        let mut is_id = load(&self.slots[base(block)..]);
        for lanes in &mut is_id {
            *lanes = _mm256_cmpeq_epi16(*lanes, splat(id));
        }
        // A stale copy can only come after the real one.
        Place { block, slot: bits(is_id).trailing_zeros() as usize }
    }

    /// Counts an id out at `from` and in again `step` places on, and returns that place.
    #[inline]
    #[target_feature(enable = "avx2,popcnt")]
    fn move_in_starts(&mut self, from: Place, step: usize, lap: usize) -> Place {
        /// The right window of this is -1 for just the blocks after a given one.
        static DECREMENTS: [[i16; BLOCKS]; 2] = [[0; BLOCKS], [-1; BLOCKS]];
        let index = self.starts[from.block] as usize + from.slot + step;
        let index = if index < lap { index } else { index - lap };

        let mut starts: [_; BLOCKS / LANES] = load(&self.starts);
        let mut changes: [_; BLOCKS / LANES] =
            load(&DECREMENTS.as_flattened()[BLOCKS - 1 - from.block % BLOCKS..]);
        for (start, change) in starts.iter_mut().zip(&mut changes) {
            *start = _mm256_add_epi16(*start, *change);
            // A comparison that holds gives -1.
            *change = _mm256_cmpgt_epi16(*start, splat(index));
            *start = _mm256_sub_epi16(*start, *change);
        }
        store(&mut self.starts, starts);
        let block = (BLOCKS - 1 - count(changes)) % BLOCKS;
        Place { block, slot: (index - self.starts[block] as usize) % SLOTS }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn move_in_blocks(&mut self, from: Place, to: Place, id: usize) {
        self.splice(from, base(from.block) + 1);
        self.splice(to, base(to.block) - 1);
        self.slots[base(to.block) + to.slot] = id as i16;
        self.homes[id] = to.block as u8;
    }

    /// Replaces a block, from one slot on, with the like part of the slots that begin at `source`.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn splice(&mut self, Place { block, slot }: Place, source: usize) {
        let mut ids: [_; SLOTS / LANES] = load(&self.slots[base(block)..]);
        let shifted: [_; SLOTS / LANES] = load(&self.slots[source..]);
        let mut lanes = _mm256_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
        for (ids, shifted) in ids.iter_mut().zip(shifted) {
            *ids = _mm256_blendv_epi8(shifted, *ids, _mm256_cmpgt_epi16(splat(slot), lanes));
            lanes = _mm256_add_epi16(lanes, splat(LANES));
        }
        store(&mut self.slots[base(block)..], ids);
    }
}

/// A bit for each lane of a block's comparison, in order.
#[inline]
#[target_feature(enable = "avx2")]
fn bits([a, b, c, d]: [__m256i; 4]) -> u64 {
    // Packing interleaves the 128-bit halves of its operands, and the permutation undoes that.
    let pack = |low, high| _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi16(low, high));
    let (low, high) = (_mm256_movemask_epi8(pack(a, b)), _mm256_movemask_epi8(pack(c, d)));
    u64::from(low as u32) | u64::from(high as u32) << u32::BITS
}

/// The number of lanes where a comparison held.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn count(masks: [__m256i; BLOCKS / LANES]) -> usize {
    let mut count = 0;
    for &[low, high] in masks.as_chunks().0 {
        count += _mm256_movemask_epi8(_mm256_packs_epi16(low, high)).count_ones();
    }
    count as usize
}

#[inline]
#[target_feature(enable = "avx2")]
fn splat(value: usize) -> __m256i {
    _mm256_set1_epi16(value as i16)
}

#[inline]
#[target_feature(enable = "avx2")]
fn load<const N: usize>(from: &[i16]) -> [__m256i; N] {
    // SAFETY: the slice has just been cut to the size of `N` vectors, for which any bits are valid.
    unsafe { from[..N * LANES].as_ptr().cast::<[__m256i; N]>().read_unaligned() }
}

#[inline]
#[target_feature(enable = "avx2")]
fn store<const N: usize>(to: &mut [i16], vectors: [__m256i; N]) {
    // SAFETY: the slice has just been cut to the size of `N` vectors, and any bits are valid in it.
    unsafe { to[..N * LANES].as_mut_ptr().cast::<[__m256i; N]>().write_unaligned(vectors) }
}
