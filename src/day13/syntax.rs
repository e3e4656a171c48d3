//! Checks a packet without a stack. It is well formed if each byte may follow the one before it,
//! and the first bracket closes at the last byte.

use crate::error::Result;
use crate::scan::Scanner;

const OPEN: u8 = 1;
const CLOSE: u8 = 2;
const COMMA: u8 = 4;
const DIGIT: u8 = 8;

/// What a byte means. Any byte that has no kind may not follow anything.
#[derive(Clone, Copy)]
#[repr(align(4))]
struct Symbol {
    kind: u8,
    /// The kinds that may come next.
    followers: u8,
    depth_change: i8,
}

const SYMBOLS: [Symbol; 256] = {
    let mut symbols = [Symbol { kind: 0, followers: 0, depth_change: 0 }; 256];
    symbols[b'[' as usize] =
        Symbol { kind: OPEN, followers: OPEN | DIGIT | CLOSE, depth_change: 1 };
    symbols[b']' as usize] = Symbol { kind: CLOSE, followers: COMMA | CLOSE, depth_change: -1 };
    symbols[b',' as usize] = Symbol { kind: COMMA, followers: OPEN | DIGIT, depth_change: 0 };
    let mut digit = b'0' as usize;
    while digit <= b'9' as usize {
        symbols[digit] = Symbol { kind: DIGIT, followers: DIGIT | COMMA | CLOSE, depth_change: 0 };
        digit += 1;
    }
    symbols
};

/// Moves `scanner` past one packet.
pub fn skip_packet(scanner: &mut Scanner) -> Result<()> {
    scanner.literal("[")?;
    let mut allowed = SYMBOLS[usize::from(b'[')].followers;
    let mut depth = 1_isize;
    // This stops at the last bracket, or else at the fault.
    scanner.take_while(|byte| {
        let symbol = &SYMBOLS[usize::from(byte)];
        if symbol.kind & allowed == 0 {
            return false;
        }
        allowed = symbol.followers;
        depth += isize::from(symbol.depth_change);
        depth != 0
    });
    if depth == 0 {
        scanner.literal("]")
    } else if allowed & OPEN == 0 {
        Err(scanner.expected(r#""," or "]""#))
    } else {
        Err(scanner.expected("a number or a list"))
    }
}
