//! The three steps in AVX2. A batch's places fit in the registers, or nearly, and byte shuffles
//! take it out of the list and put it back, eight ids at a time.

use std::arch::x86_64::*;

/// Places are compared as signed 16-bit numbers.
pub const MAX_LENGTH: usize = i16::MAX as usize;
/// The ids that one shuffle handles.
const GROUP: usize = 8;
/// The ids for which bounds are checked at once.
const RUN: usize = 4 * GROUP;
/// The registers that hold a batch's places. A few spill, which costs less than more batches.
const VECTORS: usize = 16;
const BATCH: usize = VECTORS * 2 * GROUP;

type Group = [u16; GROUP];

/// What to do with a group, given the set of its lanes that hold ids of the batch.
struct Tables {
    /// The numbers of those lanes.
    lanes: [Group; 256],
    /// A byte shuffle that packs the other lanes together, and one that spreads them out again.
    pack: [Group; 256],
    spread: [Group; 256],
}

static TABLES: Tables = {
    let empty = [[0; GROUP]; 256];
    let mut tables = Tables { lanes: empty, pack: empty, spread: empty };
    let mut entry = 0;
    while entry < 256 * GROUP {
        let (set, lane) = (entry / GROUP, entry % GROUP);
        let before = (set % (1 << lane)).count_ones() as usize;
        if set >> lane & 1 == 1 {
            tables.lanes[set][before] = lane as u16;
        } else {
            tables.pack[set][lane - before] = bytes_of(lane);
            tables.spread[set][lane] = bytes_of(lane - before);
        }
        entry += 1;
    }
    tables
};

/// The entry of a byte shuffle that picks a 16-bit lane.
const fn bytes_of(lane: usize) -> u16 {
    u16::from_le_bytes([2 * lane as u8, 2 * lane as u8 + 1])
}

/// See [`super::mix`]. There are at most [`MAX_LENGTH`] steps.
#[target_feature(enable = "avx2,popcnt")]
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
#[target_feature(enable = "avx2,popcnt")]
fn take_out(list: &[u16], first: u16, count: usize, others: &mut [u16]) -> [u16; BATCH] {
    let (mut found, mut taken) = ([0; BATCH + RUN], 0);
    // Adding this turns the batch's ids into the lowest signed numbers.
    let bias = _mm256_set1_epi16(i16::MIN.wrapping_sub_unsigned(first));
    let limit = _mm256_set1_epi16(i16::MIN + count as i16);
    let mut group_start = _mm_setzero_si128();
    for (start, run) in (0..).step_by(RUN).zip(list.as_chunks::<RUN>().0) {
        // SAFETY: both types are plain integers, and of one size.
        let halves: [__m256i; 2] = unsafe { std::mem::transmute(*run) };
        let in_batch = |ids| _mm256_cmpgt_epi16(limit, _mm256_add_epi16(ids, bias));
        let sets =
            _mm256_movemask_epi8(_mm256_packs_epi16(in_batch(halves[0]), in_batch(halves[1])));
        // Packing swaps the two groups in the middle.
        let [a, c, b, d] = sets.to_le_bytes();
        let (others, found) = (&mut others[start - taken..][..RUN], &mut found[taken..][..RUN]);
        let (mut kept, mut here) = (0, 0);
        for (ids, set) in run.as_chunks::<GROUP>().0.iter().zip([a, b, c, d].map(usize::from)) {
            store(&mut others[kept..], _mm_shuffle_epi8(load(ids), load(&TABLES.pack[set])));
            store(&mut found[here..], _mm_add_epi16(load(&TABLES.lanes[set]), group_start));
            group_start = _mm_add_epi16(group_start, _mm_set1_epi16(GROUP as i16));
            here += set.count_ones() as usize;
            kept += GROUP - set.count_ones() as usize;
        }
        taken += here;
    }
    let mut places = [0; BATCH];
    for &place in &found[..count] {
        places[usize::from(list[usize::from(place)] - first)] = place;
    }
    places
}

/// Moves each of the `places` by its step in turn, and shifts those that it passes.
#[target_feature(enable = "avx2")]
fn play(places: &mut [u16; BATCH], steps: &[usize], lap: usize) {
    let splat = |value: usize| _mm256_set1_epi16(value as i16);
    for (group, steps) in steps.chunks(GROUP).enumerate() {
        // A register cannot be indexed, so the group whose turn it is gets one of its own.
        let mut movers = _mm256_broadcastsi128_si256(load(&places[group * GROUP..]));
        // SAFETY: both types are plain integers, and of one size.
        let mut all: [__m256i; VECTORS] = unsafe { std::mem::transmute(*places) };
        for (lane, &step) in steps.iter().enumerate() {
            let from = _mm256_shuffle_epi8(movers, splat(bytes_of(lane).into()));
            let ahead = _mm256_add_epi16(from, splat(step));
            let to = _mm256_min_epu16(ahead, _mm256_sub_epi16(ahead, splat(lap)));
            // The old place of the id that will come before the mover. True comparisons give -1.
            let before = _mm256_add_epi16(to, _mm256_cmpgt_epi16(from, to));
            let shift = |places| {
                let closed_up = _mm256_add_epi16(places, _mm256_cmpgt_epi16(places, from));
                _mm256_sub_epi16(closed_up, _mm256_cmpgt_epi16(places, before))
            };
            movers = _mm256_blendv_epi8(shift(movers), to, _mm256_cmpeq_epi16(movers, from));
            all.iter_mut().for_each(|places| *places = shift(*places));
        }
        // SAFETY: as above.
        *places = unsafe { std::mem::transmute::<[__m256i; VECTORS], [u16; BATCH]>(all) };
        store(&mut places[group * GROUP..], _mm256_castsi256_si128(movers));
    }
}

/// Fills `list` with the ids from `first` on at their `places`, and with `others` around them.
#[target_feature(enable = "avx2,popcnt")]
fn put_back(list: &mut [u16], first: u16, places: &[u16], mut others: &[u16]) {
    let mut sets = vec![0_u8; list.len() / GROUP];
    places.iter().for_each(|&place| sets[usize::from(place) / GROUP] |= 1 << (place % 8));
    for (run, sets) in list.as_chunks_mut::<RUN>().0.iter_mut().zip(sets.as_chunks::<4>().0) {
        let (source, mut used) = (&others[..RUN], 0);
        for (ids, set) in run.as_chunks_mut::<GROUP>().0.iter_mut().zip(sets.map(usize::from)) {
            store(ids, _mm_shuffle_epi8(load(&source[used..]), load(&TABLES.spread[set])));
            used += GROUP - set.count_ones() as usize;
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
