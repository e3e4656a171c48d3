//! The three steps in AVX2. A batch's places fit in the registers, or nearly, and byte shuffles
//! take it out of the list and put it back, eight ids at a time.

use crate::cpu::members;
use std::arch::x86_64::*;

/// Places are compared as signed 16-bit numbers.
pub const MAX_LENGTH: usize = i16::MAX as usize;
/// The ids that one shuffle handles.
const GROUP: usize = 8;
/// The ids for which bounds are checked at once.
const RUN: usize = 8 * GROUP;
/// The registers that hold a batch's places. A few spill, which costs less than more batches.
const VECTORS: usize = 16;
const BATCH: usize = VECTORS * 2 * GROUP;

type Group = [u16; GROUP];

/// For each set of a group's lanes that hold other ids than the batch's, a byte shuffle that packs
/// those together, and one that spreads them out again.
struct Tables {
    pack: [Group; 256],
    spread: [Group; 256],
}

static TABLES: Tables = {
    let mut tables = Tables { pack: [[0; GROUP]; 256], spread: [[0; GROUP]; 256] };
    let mut entry = 0;
    while entry < 256 * GROUP {
        let (set, lane) = (entry / GROUP, entry % GROUP);
        let before = (set % (1 << lane)).count_ones() as usize;
        if set >> lane & 1 == 1 {
            // Lane `n` is the bytes `2n` and `2n + 1`.
            tables.pack[set][before] = 0x0100 + 0x0202 * lane as u16;
            tables.spread[set][lane] = 0x0100 + 0x0202 * before as u16;
        }
        entry += 1;
    }
    tables
};

/// See [`super::mix`]. There are at most [`MAX_LENGTH`] steps.
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub fn mix(steps: &[usize], rounds: usize) -> Vec<usize> {
    // The ids that fill the last group belong to no batch, so they stay at the end.
    let mut list = Vec::from_iter((0..steps.len().next_multiple_of(RUN)).map(|id| id as u16));
    let mut others = list.clone();
    for _ in 0..rounds {
        for (first, batch) in (0..).step_by(BATCH).zip(steps.chunks(BATCH)) {
            let mut places = take_out(&list, first, batch.len(), &mut others);
            play(&mut places, batch, steps.len() - 1);
            put_back(&mut list, first, &places[..batch.len()], &others);
        }
    }
    list[..steps.len()].iter().map(|&id| id.into()).collect()
}

/// Returns the places of the `count` ids from `first` on, and packs the rest into `others`.
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn take_out(list: &[u16], first: u16, count: usize, others: &mut [u16]) -> [u16; BATCH] {
    let (mut places, mut packed) = ([0; BATCH], 0);
    // Adding this turns the batch's ids into the lowest signed numbers.
    let bias = _mm256_set1_epi16(i16::MIN.wrapping_sub_unsigned(first));
    let limit = _mm256_set1_epi16(i16::MIN + count as i16);
    for (start, run) in (0..).step_by(RUN).zip(list.as_chunks::<RUN>().0) {
        // SAFETY: both types are plain integers, and of one size.
        let vectors: [[__m256i; 2]; 2] = unsafe { std::mem::transmute(*run) };
        let in_batch = |ids| _mm256_cmpgt_epi16(limit, _mm256_add_epi16(ids, bias));
        let bits = |[front, back]: [__m256i; 2]| {
            // Packing swaps the two groups in the middle, and the permutation undoes that.
            let flags = _mm256_packs_epi16(in_batch(front), in_batch(back));
            u64::from(_mm256_movemask_epi8(_mm256_permute4x64_epi64::<0b11_01_10_00>(flags)) as u32)
        };
        let sets = bits(vectors[0]) | bits(vectors[1]) << 32;
        let (others, mut kept) = (&mut others[packed..][..RUN], 0);
        for (ids, set) in
            run.as_chunks::<GROUP>().0.iter().zip((!sets).to_le_bytes().map(usize::from))
        {
            store(&mut others[kept..], _mm_shuffle_epi8(load(ids), load(&TABLES.pack[set])));
            kept += set.count_ones() as usize;
        }
        packed += kept;
        members(sets).for_each(|lane| {
            places[usize::from(run[lane] - first) % BATCH] = (start + lane) as u16
        });
    }
    places
}

/// Moves each of the `places` by its step in turn, and shifts those that it passes.
#[target_feature(enable = "avx2")]
fn play(places: &mut [u16; BATCH], steps: &[usize], lap: usize) {
    let splat = |value: usize| _mm256_set1_epi16(value as i16);
    // A move takes 1 from the places that it passes. One that wraps round the end instead adds 1 to
    // those that it goes back over. That is the same as taking 1 from the rest, and adding 1 to an
    // `offset` for all. So the places that lose 1 are always a run after the mover, modulo 2^16.
    let mut offset = splat(0);
    for (group, steps) in steps.chunks(GROUP).enumerate() {
        // A register cannot be indexed, so the group whose turn it is gets one of its own.
        let mut movers = _mm256_broadcastsi128_si256(load(&places[group * GROUP..]));
        // SAFETY: both types are plain integers, and of one size.
        let mut all: [__m256i; VECTORS] = unsafe { std::mem::transmute(*places) };
        for (&step, &pick) in steps.iter().zip(&TABLES.pack[255]) {
            let from = _mm256_shuffle_epi8(movers, splat(pick.into()));
            // A comparison that holds gives -1.
            let room = _mm256_sub_epi16(splat(lap), splat(step));
            let fits = _mm256_cmpgt_epi16(room, _mm256_add_epi16(from, offset));
            let distance = _mm256_sub_epi16(splat(step), _mm256_andnot_si256(fits, splat(lap + 1)));
            offset = _mm256_add_epi16(offset, _mm256_add_epi16(fits, splat(1)));
            // These make `place - from - 1 < distance` a comparison of signed numbers.
            let bias = _mm256_xor_si256(from, splat(0x7fff));
            let limit = _mm256_xor_si256(distance, splat(0x8000));
            let is_passed = |places| _mm256_cmpgt_epi16(limit, _mm256_add_epi16(places, bias));
            let jump = _mm256_and_si256(distance, _mm256_cmpeq_epi16(movers, from));
            movers = _mm256_add_epi16(_mm256_add_epi16(movers, jump), is_passed(movers));
            all.iter_mut().for_each(|old| *old = _mm256_add_epi16(*old, is_passed(*old)));
        }
        // SAFETY: as above.
        *places = unsafe { std::mem::transmute::<[__m256i; VECTORS], [u16; BATCH]>(all) };
        store(&mut places[group * GROUP..], _mm256_castsi256_si128(movers));
    }
    let offset = _mm256_cvtsi256_si32(offset) as u16;
    places.iter_mut().for_each(|place| *place = place.wrapping_add(offset));
}

/// Fills `list` with the ids from `first` on at their `places`, and with `others` around them.
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn put_back(list: &mut [u16], first: u16, places: &[u16], mut others: &[u16]) {
    let mut sets = vec![u8::MAX; list.len() / GROUP];
    places.iter().for_each(|&place| sets[usize::from(place) / GROUP] ^= 1 << (place % 8));
    for (run, sets) in list.as_chunks_mut::<RUN>().0.iter_mut().zip(sets.as_chunks::<8>().0) {
        let (source, mut used) = (&others[..RUN], 0);
        for (ids, set) in run.as_chunks_mut::<GROUP>().0.iter_mut().zip(sets.map(usize::from)) {
            store(ids, _mm_shuffle_epi8(load(&source[used..]), load(&TABLES.spread[set])));
            used += set.count_ones() as usize;
        }
        others = &others[used..];
    }
    places.iter().zip(first..).for_each(|(&place, id)| list[usize::from(place)] = id);
}

#[inline]
fn load(from: &[u16]) -> __m128i {
    // SAFETY: the slice has just been cut to the size of a vector, for which any bits are valid.
    unsafe { from[..GROUP].as_ptr().cast::<__m128i>().read_unaligned() }
}

#[inline]
fn store(to: &mut [u16], vector: __m128i) {
    // SAFETY: the slice has just been cut to the size of a vector, and any bits are valid in it.
    unsafe { to[..GROUP].as_mut_ptr().cast::<__m128i>().write_unaligned(vector) }
}
