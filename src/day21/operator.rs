//! The monkeys' arithmetic.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

impl Operator {
    /// Returns `None` on overflow or a division by zero.
    #[inline]
    pub fn apply(self, left: i64, right: i64) -> Option<i64> {
        self.apply_wide(left, right)?.try_into().ok()
    }

    /// Returns `None` on a division by zero.
    #[inline]
    pub fn apply_wide(self, left: i64, right: i64) -> Option<i128> {
        let (left, right) = (i128::from(left), i128::from(right));
        match self {
            Self::Add => Some(left + right),
            Self::Subtract => Some(left - right),
            Self::Multiply => Some(left * right),
            Self::Divide => left.checked_div(right),
        }
    }
}
