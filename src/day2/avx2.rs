//! The AVX2 kernel: the subtraction of [`portable`], on 32 records at a time.
//!
//! The differences are narrowed to bytes with saturation, so a bad word stays above 2. A
//! multiply-add turns each pair into its table index, and a byte shuffle looks up all 32 scores.
//! Narrowing reorders the rounds, which a sum does not notice.
//!
//! A bad record has an index beyond the table, or else one whose entry saturates the sum. Both
//! leave a trace, which is looked for only after a stretch of blocks. A stretch that fails goes to
//! the portable kernel.

use super::scores::{NO_ROUND, ROUNDS_PER_BYTE, Scores, WEIGHTS};
use super::{Prefix, portable};
use std::arch::x86_64::*;

const VECTOR: usize = size_of::<__m256i>();
/// Four bytes of text yield one byte of score, so four vectors of text fill one of scores.
const BLOCK: usize = 4 * VECTOR;

/// Scores whole blocks, up to the first stretch that has an irregular record.
#[target_feature(enable = "avx2")]
pub fn score(text: &[u8], scores: &Scores) -> Prefix {
    // SAFETY: the table has the 16 bytes that are read, and the load needs no alignment.
    let table = _mm256_broadcastsi128_si256(unsafe { _mm_loadu_si128(scores.0.as_ptr().cast()) });
    let weights = _mm256_set1_epi16(i16::from_le_bytes(WEIGHTS));
    let zero = _mm256_setzero_si256();
    let (mut length, mut sums) = (0, zero);
    for stretch in text.as_chunks::<BLOCK>().0.chunks(ROUNDS_PER_BYTE) {
        let (mut highest, mut byte_sums) = (zero, zero);
        for block in stretch {
            let vectors = block.as_chunks().0;
            let front = columns(&vectors[0], &vectors[1]);
            let back = columns(&vectors[2], &vectors[3]);
            let indices = _mm256_packus_epi16(
                _mm256_maddubs_epi16(front, weights),
                _mm256_maddubs_epi16(back, weights),
            );
            highest = _mm256_max_epu8(highest, indices);
            byte_sums = _mm256_adds_epu8(byte_sums, _mm256_shuffle_epi8(table, indices));
        }
        let beyond_table = _mm256_subs_epu8(highest, _mm256_set1_epi8(scores.0.len() as i8 - 1));
        let saturated = _mm256_cmpeq_epi8(byte_sums, _mm256_set1_epi8(NO_ROUND as i8));
        let faults = _mm256_or_si256(beyond_table, saturated);
        if _mm256_testz_si256(faults, faults) == 0 {
            break;
        }
        // The distance from zero adds up each eight bytes into a 64-bit lane.
        sums = _mm256_add_epi64(sums, _mm256_sad_epu8(byte_sums, zero));
        length += stretch.len() * BLOCK;
    }
    let halves = _mm_add_epi64(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
    Prefix { length, score: (_mm_cvtsi128_si64(halves) + _mm_extract_epi64::<1>(halves)) as u64 }
}

/// The columns of 16 records, a byte each. A bad record yields a byte above 2.
#[inline]
#[target_feature(enable = "avx2")]
fn columns(first: &[u8; VECTOR], second: &[u8; VECTOR]) -> __m256i {
    let lowest = _mm256_set1_epi32(i32::from_le_bytes(portable::LOWEST_RECORD));
    let differences = |records: &[u8; VECTOR]| {
        // SAFETY: `records` has the 32 bytes that are read, and the load needs no alignment.
        _mm256_sub_epi16(unsafe { _mm256_loadu_si256(records.as_ptr().cast()) }, lowest)
    };
    // Signed saturation: the unsigned kind would turn a negative difference into a valid 0.
    _mm256_packs_epi16(differences(first), differences(second))
}
