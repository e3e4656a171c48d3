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
        match self {
            // Dividing 128 bits would take a slow call.
            Self::Divide => left.checked_div(right),
            _ => self.apply_wide(left, right)?.try_into().ok(),
        }
    }

    /// Division does not round to a whole number here.
    pub fn apply_roughly(self, left: f64, right: f64) -> Option<f64> {
        Some([left + right, left - right, left * right, left / right][self as usize])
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
