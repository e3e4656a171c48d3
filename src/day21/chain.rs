//! Works backward through jobs that each have one unknown operand.

use super::{Operator, Term};

/// A step with one unknown operand.
pub struct Link {
    operator: Operator,
    known: i64,
    is_unknown_first: bool,
}

/// The lowest and the highest of a run of numbers.
type Span = (i64, i64);

impl Link {
    pub fn new(&(operator, operands): &(Operator, [Term; 2])) -> Option<Self> {
        match operands {
            [_, Term::Known(known)] => Some(Self { operator, known, is_unknown_first: true }),
            [Term::Known(known), _] => Some(Self { operator, known, is_unknown_first: false }),
            _ => None,
        }
    }

    /// The operand that gives `result`, if no division rounds.
    pub fn undo(&self, result: i64) -> Option<i64> {
        match (self.operator, self.is_unknown_first) {
            (Operator::Add, _) => result.checked_sub(self.known),
            (Operator::Multiply, _) => result.checked_div(self.known),
            (Operator::Subtract, true) => result.checked_add(self.known),
            (Operator::Divide, true) => result.checked_mul(self.known),
            (operator, false) => operator.apply(self.known, result),
        }
    }

    /// Spans that cover all valid operands, on each of which the result only rises or only falls.
    fn monotonic_spans(&self) -> &'static [Span] {
        match (self.operator, self.is_unknown_first) {
            (Operator::Divide, false) => &[(i64::MIN, -1), (1, i64::MAX)],
            _ => &[(i64::MIN, i64::MAX)],
        }
    }

    /// The operands in a monotonic span whose results lie from `low` to `high`.
    fn operands(&self, (first, last): Span, (low, high): Span) -> Option<Span> {
        let apply = |operand| match self.is_unknown_first {
            true => self.operator.apply_wide(operand, self.known),
            false => self.operator.apply_wide(self.known, operand),
        };
        // The first operand whose result has `passed`, or one more than the last.
        let bisect = |passed: &dyn Fn(i128) -> bool| {
            let (mut from, mut to) = (i128::from(first), i128::from(last) + 1);
            while from < to {
                let middle = from + (to - from) / 2;
                if passed(apply(middle as i64)?) { to = middle } else { from = middle + 1 }
            }
            Some(from)
        };
        let (low, high) = (i128::from(low), i128::from(high));
        let (start, end) = if apply(first)? <= apply(last)? {
            (bisect(&|result| result >= low)?, bisect(&|result| result > high)?)
        } else {
            (bisect(&|result| result <= high)?, bisect(&|result| result < low)?)
        };
        (start < end).then_some((start as i64, (end - 1) as i64))
    }
}

/// Of all the solutions of a chain, listed from the top, the one nearest to zero.
pub fn trace(chain: &[Link]) -> Option<i64> {
    let mut spans = vec![(0, 0)];
    for link in chain {
        let pieces = link.monotonic_spans().iter();
        spans = pieces
            .flat_map(|&piece| spans.iter().filter_map(move |&span| link.operands(piece, span)))
            .collect();
    }
    spans.into_iter().map(|(low, high)| 0.clamp(low, high)).min_by_key(|human| human.unsigned_abs())
}
