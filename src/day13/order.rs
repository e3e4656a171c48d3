//! The order of packets, read off their text in one pass and without recursion.

use std::cmp::Ordering;

/// Compares the well-formed packets that `left` and `right` start with.
pub fn compare(left: &[u8], right: &[u8]) -> Ordering {
    let (mut left, mut right) = (Tokens::new(left), Tokens::new(right));
    let mut depth = 0_usize;
    loop {
        match (left.next(), right.next()) {
            (Token::Open, Token::Open) => depth += 1,
            (Token::Close, Token::Close) if depth == 1 => return Ordering::Equal,
            (Token::Close, Token::Close) => depth -= 1,
            (Token::Close, _) => return Ordering::Less,
            (_, Token::Close) => return Ordering::Greater,
            (Token::Number(digits), Token::Open) => {
                left.wrap(digits);
                depth += 1;
            }
            (Token::Open, Token::Number(digits)) => {
                right.wrap(digits);
                depth += 1;
            }
            (Token::Number(one), Token::Number(other)) => {
                // Of two numbers the longer is the larger, so their size needs no limit.
                let order = one.len().cmp(&other.len()).then_with(|| one.iter().cmp(other));
                if order.is_ne() {
                    return order;
                }
            }
        }
    }
}

/// Whether a well-formed packet comes before one that holds just `digit`, however deeply.
///
/// That number can be wrapped to any depth, so only the packet's innermost start matters.
#[inline]
pub fn precedes_single(packet: &[u8], digit: u8) -> bool {
    let brackets = packet.iter().take_while(|&&byte| byte == b'[').count();
    match Tokens::new(&packet[brackets..]).next() {
        Token::Number(digits) => digits.len() <= 1 && digits.iter().all(|&first| first < digit),
        _ => true,
    }
}

enum Token<'a> {
    Open,
    Close,
    /// The digits, without leading zeros.
    Number(&'a [u8]),
}

struct Tokens<'a> {
    text: &'a [u8],
    /// A number to give again before any other token.
    wrapped: Option<&'a [u8]>,
    /// The closing brackets to give after that number.
    owed: usize,
}

impl<'a> Tokens<'a> {
    fn new(text: &'a [u8]) -> Self {
        Self { text, wrapped: None, owed: 0 }
    }

    /// Carries on as if the number just read had been the opening of a list that holds only it.
    fn wrap(&mut self, digits: &'a [u8]) {
        self.wrapped = Some(digits);
        self.owed += 1;
    }

    #[inline]
    fn next(&mut self) -> Token<'a> {
        if let Some(digits) = self.wrapped.take() {
            return Token::Number(digits);
        }
        if self.owed > 0 {
            self.owed -= 1;
            return Token::Close;
        }
        let text = self.text.strip_prefix(b",").unwrap_or(self.text);
        let (token, rest) = match text {
            [b'[', rest @ ..] => (Token::Open, rest),
            [b']', rest @ ..] => (Token::Close, rest),
            _ => {
                let zeros = text.iter().take_while(|&&byte| byte == b'0').count();
                let length = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
                (Token::Number(&text[zeros..length]), &text[length..])
            }
        };
        self.text = rest;
        token
    }
}
