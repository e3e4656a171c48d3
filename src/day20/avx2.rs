//! The blocked list in AVX2. It departs from the portable one in having a fixed number of blocks of
//! a fixed size, with 16-bit ids. A move then always touches the same few vectors, and has no
//! branch for the processor to guess.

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
    for _ in 0..rounds {
        for (id, step) in steps.iter().enumerate() {
            let to = list.remove(id) + step;
            list.insert(if to < lap { to } else { to - lap }, id);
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

/// Each lane's own index.
static INDICES: [i16; BLOCKS] = {
    let mut indices = [0; BLOCKS];
    let mut index = 0;
    while index < BLOCKS {
        indices[index] = index as i16;
        index += 1;
    }
    indices
};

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

    /// Returns the index that `id` had.
    #[inline]
    #[target_feature(enable = "avx2,popcnt")]
    fn remove(&mut self, id: usize) -> usize {
        let home = usize::from(self.homes[id]) % BLOCKS;
        let ids: [_; SLOTS / LANES] = load(&self.slots[base(home)..]);
        // A stale copy can only come after the real one.
        let slot =
            bits(ids.map(|ids| _mm256_cmpeq_epi16(ids, splat(id)))).trailing_zeros() as usize;
        let pulled = load(&self.slots[base(home) + 1..]);
        store(&mut self.slots[base(home)..], splice(ids, slot, pulled));

        let index = self.starts[home] as usize + slot;
        let starts: [_; BLOCKS / LANES] = load(&self.starts);
        // A comparison that holds gives -1.
        let is_later = load(&INDICES).map(|block| _mm256_cmpgt_epi16(block, splat(home)));
        store(&mut self.starts, zip(starts, is_later, |a, b| _mm256_add_epi16(a, b)));
        index
    }

    #[inline]
    #[target_feature(enable = "avx2,popcnt")]
    fn insert(&mut self, index: usize, id: usize) {
        let starts: [_; BLOCKS / LANES] = load(&self.starts);
        let is_later = starts.map(|start| _mm256_cmpgt_epi16(start, splat(index)));
        store(&mut self.starts, zip(starts, is_later, |a, b| _mm256_sub_epi16(a, b)));
        let home = (BLOCKS - 1 - count(is_later)) % BLOCKS;

        let slot = index - self.starts[home] as usize;
        let (ids, pushed) = (load(&self.slots[base(home)..]), load(&self.slots[base(home) - 1..]));
        store(&mut self.slots[base(home)..], splice(ids, slot, pushed));
        self.slots[base(home) + slot] = id as i16;
        self.homes[id] = home as u8;
        if self.length(home) == SLOTS {
            self.deal(&self.order());
        }
    }
}

/// A block that is `front` before `slot`, and `back` from there on.
#[inline]
#[target_feature(enable = "avx2")]
fn splice(front: [__m256i; 4], slot: usize, back: [__m256i; 4]) -> [__m256i; 4] {
    let is_front = load::<4>(&INDICES).map(|index| _mm256_cmpgt_epi16(splat(slot), index));
    array::from_fn(|at| _mm256_blendv_epi8(back[at], front[at], is_front[at]))
}

/// A bit for each lane of a block's comparison, in order.
#[inline]
#[target_feature(enable = "avx2")]
fn bits([a, b, c, d]: [__m256i; 4]) -> u64 {
    // Packing interleaves the 128-bit halves of its operands, and the permutation undoes that.
    let pack = |low, high| _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi16(low, high));
    let [low, high] = [pack(a, b), pack(c, d)].map(|bytes| _mm256_movemask_epi8(bytes) as u32);
    u64::from(low) | u64::from(high) << 32
}

/// The number of lanes where a comparison held.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn count(masks: [__m256i; BLOCKS / LANES]) -> usize {
    let pairs = masks.as_chunks().0.iter().map(|&[a, b]| _mm256_packs_epi16(a, b));
    pairs.map(|bytes| _mm256_movemask_epi8(bytes).count_ones() as usize).sum()
}

#[inline]
fn zip<T: Copy, const N: usize>(a: [T; N], b: [T; N], join: impl Fn(T, T) -> T) -> [T; N] {
    array::from_fn(|at| join(a[at], b[at]))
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
