//! AVX2 kernels for text as the site serves it.
//!
//! Each reads as far as the text is regular. What is left goes to plain code, which decides what is
//! valid and reports the errors.

use super::Scanner;
use crate::cpu::members;
use crate::error::Result;
use std::arch::x86_64::*;

/// Reads lines of 16 to 48 letters for [`Scanner::letter_sets`].
#[inline]
#[target_feature(enable = "avx2,bmi1,popcnt")]
pub fn letter_sets(
    scanner: &mut Scanner,
    mut visit: impl FnMut(usize, [u64; 2]) -> Result<()>,
) -> Result<()> {
    let (text, mut start) = (scanner.rest, 0);
    'lines: for (offset, block) in (0..).step_by(64).zip(text.as_chunks::<64>().0) {
        let others = bits(block, |bytes| {
            let place = _mm256_sub_epi8(_mm256_or_si256(bytes, splat(b'a' ^ b'A')), splat(b'a'));
            _mm256_adds_epu8(place, splat(128 - 26))
        });
        for end in members(others) {
            let line = &text[start..offset + end];
            if !(16..=48).contains(&line.len()) || line.len() % 2 != 0 || block[end] != b'\n' {
                break 'lines;
            }
            let (front, back) = line.split_at(line.len() / 2);
            let (front, back) = (partial_sets(front), partial_sets(back));
            let sets = _mm256_or_si256(
                _mm256_unpacklo_epi64(front, back),
                _mm256_unpackhi_epi64(front, back),
            );
            let sets =
                _mm_or_si128(_mm256_castsi256_si128(sets), _mm256_extracti128_si256::<1>(sets));
            visit(
                scanner.line,
                [_mm_cvtsi128_si64(sets) as u64, _mm_extract_epi64::<1>(sets) as u64],
            )?;
            (start, scanner.line) = (offset + end + 1, scanner.line + 1);
        }
    }
    scanner.take(start);
    Ok(())
}

/// Four sets whose union is that of 8 to 24 `letters`.
#[inline]
#[target_feature(enable = "avx2")]
fn partial_sets(letters: &[u8]) -> __m256i {
    let [mut capitals, mut small] = [_mm256_setzero_si256(); 2];
    // A letter that is read twice does no harm, so the three pieces may overlap.
    for at in [0, (letters.len() - 8) / 2, letters.len() - 8] {
        let eight = i64::from_le_bytes(*letters[at..].first_chunk().expect("eight letters"));
        let codes = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(eight));
        // A shift by more than 31 gives zero.
        let bit = |first| {
            _mm256_sllv_epi32(
                _mm256_set1_epi32(1),
                _mm256_xor_si256(codes, _mm256_set1_epi32(first)),
            )
        };
        (capitals, small) = (_mm256_or_si256(capitals, bit(64)), _mm256_or_si256(small, bit(96)));
    }
    _mm256_or_si256(_mm256_unpacklo_epi32(capitals, small), _mm256_unpackhi_epi32(capitals, small))
}

/// Reads paragraphs for [`Scanner::paragraph_sums`].
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub fn paragraph_sums(scanner: &mut Scanner, mut visit: impl FnMut(u64)) {
    while let Some(sum) = paragraph_sum(scanner) {
        visit(sum);
    }
}

/// Reads a paragraph of numbers with up to five digits and the empty line after it, and gives
/// their sum. Each digit is weighed by its distance from the next line feed, so that no number is
/// ever put together.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn paragraph_sum(scanner: &mut Scanner) -> Option<u64> {
    /// Past this many bytes, the sum might not fit in 32 bits.
    const LONGEST: usize = 1 << 16;
    const KEEP: &[u8] = [[u8::MAX; 32], [0; 32]].as_flattened();
    // By the number of the next five bytes that are not of this number.
    let low_weights = _mm256_set1_epi64x(i64::from_le_bytes([0, 0, 0, 100, 10, 1, 0, 0]));
    let thousands = _mm256_set1_epi64x(i64::from_le_bytes([0, 10, 1, 0, 0, 0, 0, 0]));
    let [mut sums, mut highest] = [_mm256_setzero_si256(); 2];
    let mut lines = 0;
    for start in (0..LONGEST).step_by(32) {
        let block = scanner.rest.get(start..)?.first_chunk::<{ 32 + 5 }>()?;
        let is_end = |ahead: usize| _mm256_cmpeq_epi8(load(&block[ahead..]), splat(b'\n'));
        let (mut ended, mut after) = (_mm256_setzero_si256(), _mm256_setzero_si256());
        for ahead in 1..=5 {
            ended = _mm256_or_si256(ended, is_end(ahead));
            after = _mm256_sub_epi8(after, ended);
        }
        let length = mask(_mm256_and_si256(is_end(0), is_end(1))).trailing_zeros();
        let wanted = _mm256_andnot_si256(is_end(0), load(&KEEP[32 - length as usize..]));
        // A digit with no line feed within five bytes turns into one that is too high.
        let digits = _mm256_xor_si256(load(block), splat(b'0'));
        let digits = _mm256_or_si256(digits, _mm256_xor_si256(ended, splat(u8::MAX)));
        let digits = _mm256_and_si256(digits, wanted);
        highest = _mm256_max_epu8(highest, digits);
        for (weights, scale) in [(low_weights, 1), (thousands, 1000)] {
            let pairs = _mm256_maddubs_epi16(digits, _mm256_shuffle_epi8(weights, after));
            sums = _mm256_add_epi32(sums, _mm256_madd_epi16(pairs, _mm256_set1_epi16(scale)));
        }
        lines += _bzhi_u32(mask(is_end(0)), length).count_ones() as usize;
        if length < 32 {
            let length = start + length as usize + 2;
            let is_regular = mask(_mm256_adds_epu8(highest, splat(127 - 9))) == 0;
            if !is_regular || !scanner.rest[length].is_ascii_digit() {
                return None;
            }
            scanner.take(length);
            scanner.line += lines + 2;
            let sums =
                _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
            let sums =
                _mm_cvtsi128_si64(_mm_add_epi32(sums, _mm_unpackhi_epi64(sums, sums))) as u64;
            return Some((sums >> 32) + (sums & u64::from(u32::MAX)));
        }
    }
    None
}

/// The most lines in a batch. A line takes at least two bytes.
const BATCH: usize = 512;

/// Reads whole batches for [`Scanner::number_lines`].
#[inline]
#[target_feature(enable = "avx2,bmi1")]
pub fn number_lines<T: From<u8>, const N: usize>(
    scanner: &mut Scanner,
    ends: &[u8; N],
    is_valid: impl Fn([T; N]) -> bool,
    lines: &mut Vec<[T; N]>,
) {
    let mut batch = [0; BATCH];
    let unpack = |line: &u32| std::array::from_fn(|index| T::from((line >> (8 * index)) as u8));
    while let Some((count, length)) = number_batch(scanner.rest, ends, &mut batch)
        && batch[..count].iter().fold(0, |faults, line| faults | u32::from(!is_valid(unpack(line))))
            == 0
    {
        lines.extend(batch[..count].iter().map(unpack));
        scanner.take(length);
        scanner.line += count;
    }
}

/// Fills `lines` with a byte for each number, and returns how many lines there are, and their
/// length. The line feeds are found first, so that no line waits for the one before it. The places
/// of a line's digits then select a shuffle.
#[inline]
#[target_feature(enable = "avx2,bmi1")]
fn number_batch<const N: usize>(
    text: &[u8],
    ends: &[u8; N],
    lines: &mut [u32; BATCH],
) -> Option<(usize, usize)> {
    let layouts = const { &Layouts::of(N) };
    let expected = std::array::from_fn(|index| ends.get(index).map_or(0, |end| end ^ b'0'));
    let expected = _mm_set1_epi32(i32::from_le_bytes(expected));
    let (mut count, mut start, mut faults) = (0, 0, _mm_setzero_si128());
    for offset in (0..2 * BATCH).step_by(64) {
        let Some(block) = text[offset..].first_chunk::<{ 64 + 16 }>() else { break };
        for end in members(bits(block, |bytes| _mm256_cmpeq_epi8(bytes, splat(b'\n')))) {
            // SAFETY: the line starts before `end`, and the block has 16 more bytes after that.
            let line = unsafe { _mm_loadu_si128(text.as_ptr().add(start).cast()) };
            let digits = _mm_xor_si128(line, _mm_set1_epi8(b'0' as i8));
            let gaps = _mm_movemask_epi8(_mm_cmpgt_epi8(_mm_set1_epi8(b'0' as i8), line)) as usize;
            let shuffle = layouts.shuffles[usize::from(layouts.by_gaps[gaps % (1 << 12)])];
            // SAFETY: both types are plain integers, and of one size.
            let sorted = _mm_shuffle_epi8(digits, unsafe {
                std::mem::transmute::<[u8; 16], __m128i>(shuffle)
            });
            faults = _mm_max_epu8(faults, _mm_xor_si128(sorted, _mm_slli_si128::<12>(expected)));
            let numbers = _mm_maddubs_epi16(sorted, _mm_set1_epi16(1 << 8 | 10));
            lines[count % BATCH] = _mm_cvtsi128_si32(_mm_packus_epi16(numbers, numbers)) as u32;
            (count, start) = (count + 1, offset + end + 1);
        }
    }
    // The digits may be up to 9, and the ends must have cancelled out.
    let faults = _mm_subs_epu8(faults, _mm_set_epi64x(0, 0x0909_0909_0909_0909));
    (count > 0 && _mm_testz_si128(faults, faults) == 1).then_some((count, start))
}

/// The ways in which a line of numbers with one or two digits can be laid out.
struct Layouts {
    /// For each set of the first 12 bytes that are no digits, the index of its shuffle.
    by_gaps: [u8; 1 << 12],
    /// Brings each number's tens and units to the first eight bytes, and the bytes after the numbers
    /// to the last four. The first is for no layout at all, and gives zeros.
    shuffles: [[u8; 16]; 256],
}

impl Layouts {
    const fn of(numbers: usize) -> Self {
        const NOTHING: u8 = 0x80;
        let mut layouts = Self { by_gaps: [0; _], shuffles: [[NOTHING; 16]; _] };
        // A bit for each number that has two digits.
        let mut wide = 0;
        while wide < 1 << numbers {
            let (shuffle, mut number, mut at, mut gaps) =
                (&mut layouts.shuffles[wide + 1], 0, 0, 0);
            while number < numbers {
                if wide >> number & 1 == 1 {
                    (shuffle[2 * number], at) = (at, at + 1);
                }
                (shuffle[2 * number + 1], shuffle[12 + number]) = (at, at + 1);
                (gaps, number, at) = (gaps | 1 << (at + 1), number + 1, at + 2);
            }
            // Whatever follows the line makes no difference.
            while gaps < 1 << 12 {
                (layouts.by_gaps[gaps], gaps) = (wide as u8 + 1, gaps + (1 << at));
            }
            wide += 1;
        }
        layouts
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn load(bytes: &[u8]) -> __m256i {
    // SAFETY: the slice has the 32 bytes that are read, and the load needs no alignment.
    unsafe { _mm256_loadu_si256(bytes[..32].as_ptr().cast()) }
}

#[inline]
#[target_feature(enable = "avx2")]
fn splat(byte: u8) -> __m256i {
    _mm256_set1_epi8(byte as i8)
}

/// The top bit of each byte.
#[inline]
#[target_feature(enable = "avx2")]
fn mask(bytes: __m256i) -> u32 {
    _mm256_movemask_epi8(bytes) as u32
}

/// A bit for each of the first 64 bytes whose top bit `test` sets.
#[inline]
#[target_feature(enable = "avx2")]
fn bits(block: &[u8], test: impl Fn(__m256i) -> __m256i) -> u64 {
    u64::from(mask(test(load(block)))) | u64::from(mask(test(load(&block[32..])))) << 32
}
