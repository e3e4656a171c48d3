//! Tells a line of text from a row of cells, as the lines of a log are often equally long.

/// Whether `line` has a word beside a space, a label such as `t=5`, or numbers such as `3,4`.
pub fn is_prose(line: &str) -> bool {
    // Most rows get no further, which matters in a build without optimisation.
    if !(line.contains(' ') || line.contains('=') || line.contains(':') || line.contains(',')) {
        return false;
    }
    let (mut rest, mut has_word) = (line.as_bytes(), false);
    while let [first, tail @ ..] = rest {
        if !matches!(first, b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z') {
            rest = tail;
            continue;
        }
        let length = rest.iter().position(|byte| !byte.is_ascii_alphabetic()).unwrap_or(rest.len());
        let letters = &rest[..length];
        // No word has a letter three times in a row, but a map of heights or of sand does.
        if letters.windows(3).any(|three| three[0] == three[1] && three[1] == three[2]) {
            return false;
        }
        has_word |= length >= 3 && letters.iter().any(|letter| b"aeiouyAEIOUY".contains(letter));
        rest = &rest[length.max(1)..];
        has_word |= starts_with_value(rest);
        has_word |= length == 0 && matches!(rest, [b',', ..] | [b' ', b'-', b'>', b' ', ..]);
    }
    has_word && super::fields::of_list(line).is_none()
}

/// As in `=5`, ` = -5` and `: (1, 2)`.
fn starts_with_value(text: &[u8]) -> bool {
    let ([b'=' | b':', value @ ..] | [b' ', b'=', value @ ..]) = text else { return false };
    matches!(value.trim_ascii_start(), [b'0'..=b'9', ..] | [b'-' | b'(' | b'[', b'0'..=b'9', ..])
}

/// The character that `line` repeats, if it is a rule such as `-----`.
pub fn rule(line: &str) -> Option<char> {
    let [first @ (b'-' | b'='), ..] = *line.as_bytes() else { return None };
    line.bytes().all(|byte| byte == first).then_some(first.into())
}
