//! Remainders by two multiplications, which are several times as quick as a division.

/// A number above zero that many others are divided by.
#[derive(Clone, Copy)]
pub struct Divisor {
    pub value: u64,
    /// `(2^64 - 1) / value`, which is short of `2^64 / value` by at most 1.
    reciprocal: u64,
}

impl Divisor {
    pub fn new(value: u64) -> Self {
        Self { value, reciprocal: u64::MAX / value }
    }

    /// Nearly every number fits in 64 bits. Only the others are really divided.
    #[inline]
    pub fn remainder(self, number: impl Into<u128>) -> u64 {
        let number = number.into();
        let Ok(narrow) = u64::try_from(number) else {
            return (number % u128::from(self.value)) as u64;
        };
        // As the number is below 2^64, this quotient is right, or too low by 1.
        let quotient = ((u128::from(narrow) * u128::from(self.reciprocal)) >> 64) as u64;
        let rest = narrow - quotient * self.value;
        rest.min(rest.wrapping_sub(self.value))
    }
}
