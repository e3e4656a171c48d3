//! The starts of a list of the usual length, in four registers. The compiler would count them with
//! a slow sum across the lanes, and each move has to wait for that count.

use super::circle::{self, USUAL_BLOCKS};
use std::arch::x86_64::*;

/// See [`circle::mix`]. The numbers fit in [`USUAL_BLOCKS`] blocks.
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub fn mix(steps: &[u32], rounds: usize) -> Vec<u32> {
    circle::mix(&mut [0; USUAL_BLOCKS], |starts, from, to| shift(starts, from, to), steps, rounds)
}

/// See [`circle::shift`].
#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn shift(starts: &mut [u16], from: u32, to: u32) -> u32 {
    let starts: &mut [u16; USUAL_BLOCKS] = starts.try_into().expect("`mix` made them");
    // SAFETY: both types are plain integers, and of one size.
    let mut vectors: [__m256i; 4] = unsafe { std::mem::transmute(*starts) };
    let (from, to) = (_mm256_set1_epi16(from as i16), _mm256_set1_epi16(to as i16));
    let mut later = [to; 4];
    for (starts, later) in vectors.iter_mut().zip(&mut later) {
        // A comparison that holds gives -1.
        *starts = _mm256_add_epi16(*starts, _mm256_cmpgt_epi16(*starts, from));
        *later = _mm256_cmpgt_epi16(*starts, to);
        *starts = _mm256_sub_epi16(*starts, *later);
    }
    // SAFETY: as above.
    *starts = unsafe { std::mem::transmute::<[__m256i; 4], [u16; USUAL_BLOCKS]>(vectors) };
    let count = |one, other| _mm256_movemask_epi8(_mm256_packs_epi16(one, other)).count_ones();
    count(later[0], later[1]) + count(later[2], later[3])
}
