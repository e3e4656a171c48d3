//! Reads whole lines.

use super::Scanner;
#[cfg(target_arch = "x86_64")]
use super::avx2;
use super::numbers::short_numbers;
#[cfg(target_arch = "x86_64")]
use crate::cpu::BackEnd;
use crate::error::Result;

impl Scanner<'_> {
    /// Reads each remaining line with `item`. There must be at least one.
    #[inline]
    pub fn lines<T>(mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::with_capacity(self.rest.len() / (self.clone().take_line().len() + 1));
        while items.is_empty() || !self.is_done() {
            items.push(item(&mut self)?);
            self.end_line()?;
        }
        Ok(items)
    }

    /// As [`Self::lines`], with a short cut for lines of up to four numbers below 100, each followed
    /// by its byte of `ends`. Such a line goes to `read` only if it is not valid.
    #[inline]
    pub fn number_lines<T: From<u8>, const N: usize>(
        mut self,
        ends: &[u8; N],
        is_valid: impl Fn([T; N]) -> bool,
        mut read: impl FnMut(&mut Self) -> Result<[T; N]>,
    ) -> Result<Vec<[T; N]>> {
        let mut lines = Vec::with_capacity(self.rest.len() / (2 * N) + 1);
        #[cfg(target_arch = "x86_64")]
        if let BackEnd::Avx2(_) = BackEnd::fastest() {
            // SAFETY: the variant proves that the processor has the features that this needs.
            unsafe { avx2::number_lines(&mut self, ends, &is_valid, &mut lines) };
        }
        while lines.is_empty() || !self.is_done() {
            while let Some((numbers, length)) = short_numbers(self.rest, ends)
                && is_valid(numbers.map(T::from))
            {
                lines.push(numbers.map(T::from));
                self.take(length);
                self.line += 1;
            }
            self.skip_space();
            lines.push(read(&mut self)?);
            self.end_line()?;
        }
        Ok(lines)
    }

    /// Reads each remaining line as an even number of ASCII letters. `visit` gets the line's number
    /// and the set of letters in each half, where a letter's bit is its code less 64.
    #[inline]
    pub fn letter_sets(
        &mut self,
        mut visit: impl FnMut(usize, [u64; 2]) -> Result<()>,
    ) -> Result<()> {
        loop {
            #[cfg(target_arch = "x86_64")]
            if let BackEnd::Avx2(_) = BackEnd::fastest() {
                // SAFETY: the variant proves that the processor has the features that this needs.
                unsafe { avx2::letter_sets(self, &mut visit)? };
                self.skip_space();
            }
            let letters = self.take_run(|byte| byte.is_ascii_alphabetic());
            if letters.is_empty()
                || !letters.len().is_multiple_of(2)
                || !self.clone().take_line().is_empty()
            {
                return Err(self.expected("an even number of letters"));
            }
            let (front, back) = letters.split_at(letters.len() / 2);
            let set = |half: &[u8]| half.iter().fold(0, |set, letter| set | 1 << (letter % 64));
            visit(self.line, [set(front), set(back)])?;
            if self.end_line()? && self.is_done() {
                return Ok(());
            }
        }
    }

    /// Reads a number from each remaining line, and calls `visit` with the sum of each paragraph.
    #[inline]
    pub fn paragraph_sums(mut self, mut visit: impl FnMut(u64)) -> Result<()> {
        #[cfg(target_arch = "x86_64")]
        if let BackEnd::Avx2(_) = BackEnd::fastest() {
            // SAFETY: the variant proves that the processor has the features that this needs.
            unsafe { avx2::paragraph_sums(&mut self, &mut visit) };
        }
        loop {
            // A sum of 32-bit numbers cannot overflow in an input that fits in memory.
            let mut sum = u64::from(self.unsigned::<u32>()?);
            while !self.end_line()? {
                sum += u64::from(self.unsigned::<u32>()?);
            }
            visit(sum);
            if self.is_done() {
                return Ok(());
            }
        }
    }
}
