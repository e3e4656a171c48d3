//! One monkey: its note, and what it does with an item.

use crate::divisor::Divisor;
use crate::error::Result;
use crate::scan::Scanner;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Item {
    pub holder: usize,
    pub worry: u64,
}

/// Every operation is written as `old * factor + addend`.
pub struct Monkey {
    /// `None` stands for `old`.
    factor: Option<u64>,
    addend: u64,
    pub divisor: Divisor,
    /// Who gets an item whose worry is divisible, and who gets any other.
    pub targets: [usize; 2],
    pub operation_line: usize,
    pub test_line: usize,
    pub target_lines: [usize; 2],
}

impl Monkey {
    /// Reads the note on monkey `number`, and adds what it holds to `items`.
    pub fn parse(scanner: &mut Scanner, number: usize, items: &mut Vec<Item>) -> Result<Self> {
        scanner.literal("Monkey ")?;
        if scanner.unsigned::<usize>()? != number {
            return Err(scanner.fault(&format!("expected monkey {number}")));
        }
        scanner.literal(":")?;

        next_line(scanner, "Starting items:")?;
        scanner.eat(" ");
        let mut has_more = scanner.rest().first().is_some_and(u8::is_ascii_digit);
        while has_more {
            items.push(Item { holder: number, worry: scanner.unsigned()? });
            has_more = scanner.eat(", ");
        }

        let operation_line = next_line(scanner, "Operation: new = old ")?;
        let operator = scanner.byte("+ or *", |byte| b"+*".contains(&byte))?;
        scanner.literal(" ")?;
        let operand = if scanner.eat("old") { None } else { Some(scanner.unsigned()?) };
        let (factor, addend) = match (operator, operand) {
            (b'+', Some(addend)) => (Some(1), addend),
            (b'+', None) => (Some(2), 0),
            (_, factor) => (factor, 0),
        };

        let test_line = next_line(scanner, "Test: divisible by ")?;
        let divisor = scanner.unsigned()?;
        if divisor == 0 {
            return Err(scanner.fault("nothing is divisible by 0"));
        }
        let divisor = Divisor::new(divisor);
        let true_line = next_line(scanner, "If true: throw to monkey ")?;
        let if_true = scanner.unsigned()?;
        let false_line = next_line(scanner, "If false: throw to monkey ")?;
        let (targets, target_lines) = ([if_true, scanner.unsigned()?], [true_line, false_line]);
        scanner.end_paragraph()?;
        Ok(Self { factor, addend, divisor, targets, operation_line, test_line, target_lines })
    }

    /// The worry after an inspection, unless it overflows. One below 2^64 never does.
    #[inline]
    pub fn inspect(&self, worry: u128) -> Option<u128> {
        worry.checked_mul(self.factor.map_or(worry, u128::from))?.checked_add(self.addend.into())
    }

    #[inline]
    pub fn target(&self, worry: u128) -> usize {
        self.targets[usize::from(self.divisor.remainder(worry) != 0)]
    }
}

/// Moves on to the next line, which must begin with `label`, and returns its number.
fn next_line(scanner: &mut Scanner, label: &str) -> Result<usize> {
    scanner.end_line()?;
    scanner.literal(label).map(|()| scanner.line())
}
