//! Linear functions of the human's number.

use super::Operator;

/// `(slope * human + offset) / scale`, without rounding.
#[derive(Clone, Copy)]
pub struct Line {
    slope: i128,
    offset: i128,
    scale: i128,
}

impl Line {
    pub const HUMAN: Self = Self { slope: 1, offset: 0, scale: 1 };

    pub fn constant(number: i64) -> Self {
        Self { slope: 0, offset: number.into(), scale: 1 }
    }

    /// Returns `None` if the result is not a line, or overflows.
    pub fn combine(operator: Operator, left: Self, right: Self) -> Option<Self> {
        let sum = |right: Self| {
            let cross = |a: i128, b: i128| {
                a.checked_mul(right.scale)?.checked_add(b.checked_mul(left.scale)?)
            };
            Some(Self {
                slope: cross(left.slope, right.slope)?,
                offset: cross(left.offset, right.offset)?,
                scale: left.scale.checked_mul(right.scale)?,
            })
        };
        match (operator, left.slope, right.slope) {
            (Operator::Add, ..) => sum(right),
            (Operator::Subtract, ..) => sum(right.times(-1, 1)?),
            (Operator::Multiply, 0, _) => right.times(left.offset, left.scale),
            (Operator::Multiply, _, 0) => left.times(right.offset, right.scale),
            (Operator::Divide, _, 0) => left.times(right.scale, right.offset),
            _ => None,
        }
    }

    fn times(self, numerator: i128, denominator: i128) -> Option<Self> {
        Some(Self {
            slope: self.slope.checked_mul(numerator)?,
            offset: self.offset.checked_mul(numerator)?,
            scale: self.scale.checked_mul(denominator)?,
        })
    }

    /// Where the line crosses zero, rounded. A level line gives 0.
    pub fn zero(self) -> Option<i64> {
        self.offset.checked_neg()?.checked_div(self.slope).unwrap_or(0).try_into().ok()
    }
}
