//! The NEON kernel. One load deals 16 records into four vectors: their letters, the spaces, the
//! second letters and the line ends. A byte shuffle then looks up all 16 scores.

use super::Prefix;
use super::portable::LOWEST_RECORD;
use super::scores::{ROUNDS_PER_BYTE, Scores, WEIGHTS};
use std::arch::aarch64::*;

const BLOCK: usize = size_of::<uint8x16x4_t>();

/// Scores whole blocks, up to the first stretch of them that has an irregular record.
#[target_feature(enable = "neon")]
pub fn score(text: &[u8], scores: &Scores) -> Prefix {
    // SAFETY: the table has the 16 bytes that are read, and the load needs no alignment.
    let table = unsafe { vld1q_u8(scores.0.as_ptr()) };
    let lowest = LOWEST_RECORD.map(|byte| vdupq_n_u8(byte));
    let weights = WEIGHTS.map(|weight| vdupq_n_u8(weight));
    let mut prefix = Prefix::default();
    for stretch in text.as_chunks::<BLOCK>().0.chunks(ROUNDS_PER_BYTE) {
        let [mut highest, mut strays, mut sums] = [vdupq_n_u8(0); 3];
        for block in stretch {
            // SAFETY: the block has the 64 bytes that are read, and the load needs no alignment.
            let uint8x16x4_t(theirs, spaces, column, ends) = unsafe { vld4q_u8(block.as_ptr()) };
            let (theirs, column) = (vsubq_u8(theirs, lowest[0]), vsubq_u8(column, lowest[2]));
            highest = vmaxq_u8(highest, vmaxq_u8(theirs, column));
            let wrong = vorrq_u8(veorq_u8(spaces, lowest[1]), veorq_u8(ends, lowest[3]));
            strays = vorrq_u8(strays, wrong);
            let indices = vmlaq_u8(vmulq_u8(theirs, weights[0]), column, weights[1]);
            sums = vaddq_u8(sums, vqtbl1q_u8(table, indices));
        }
        if vmaxvq_u8(highest) > 2 || vmaxvq_u8(strays) > 0 {
            break;
        }
        prefix.length += stretch.len() * BLOCK;
        prefix.score += u64::from(vaddlvq_u8(sums));
    }
    prefix
}
