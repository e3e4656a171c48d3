//! What does not look like an answer. Those of all years are whole numbers, or letters and digits
//! that may be joined by `,`, `-` or `=`.

use super::{Day, Part};

/// In bytes. Nothing longer is sent, even by force.
pub const LONGEST_SENT: usize = 1000;

/// About twice the longest that a puzzle has asked for.
const LONGEST_LIKELY: usize = 128;

const PLACEHOLDERS: &[&str] = &[
    "answer",
    "default",
    "done",
    "empty",
    "err",
    "error",
    "failed",
    "false",
    "finished",
    "fixme",
    "inf",
    "-inf",
    "infinity",
    "nan",
    "nil",
    "none",
    "nothing",
    "null",
    "ok",
    "placeholder",
    "running",
    "skipped",
    "start",
    "started",
    "starting",
    "stub",
    "tbd",
    "todo",
    "true",
    "undefined",
    "unimplemented",
    "unknown",
    "unsolved",
    "wip",
];

/// Whether `word` is what stands where an answer is missing.
pub fn is_placeholder(word: &str) -> bool {
    PLACEHOLDERS.iter().any(|placeholder| placeholder.eq_ignore_ascii_case(word))
}

/// Completes "the answer …", if `answer` is more likely a slip than a solution.
pub fn oddity(answer: &str) -> Option<&'static str> {
    let lower = answer.to_ascii_lowercase();
    if let Ok(number) = answer.parse::<i128>() {
        return odd_number(number);
    }
    if names_a_place(&lower) {
        Some("names a part or a day, which -p and -d are for")
    } else if is_placeholder(answer) || !answer.contains(char::is_alphanumeric) {
        Some("looks like a placeholder")
    } else if answer.len() > LONGEST_LIKELY {
        Some("is longer than any puzzle's")
    } else if answer.parse::<f64>().is_ok() && answer.contains('.') {
        Some("is not a whole number")
    } else if answer.contains(['(', '[', '{', '"']) {
        Some("looks like a value's debug output")
    } else if !answer.chars().all(|c| c.is_ascii_alphanumeric() || ",-=".contains(c)) {
        Some("has a space or a sign that no puzzle's has")
    } else {
        None
    }
}

fn odd_number(number: i128) -> Option<&'static str> {
    /// A subtraction that wrapped around ends up this close to the top.
    const WRAPPED: i128 = u64::MAX as i128 - u32::MAX as i128;
    let extremes =
        [i32::MIN.into(), i32::MAX.into(), u32::MAX.into(), i64::MIN.into(), i64::MAX.into()];
    if matches!(number, 0 | -1) {
        Some("is what a stub or a failed search gives")
    } else if extremes.contains(&number) || (WRAPPED..=u64::MAX.into()).contains(&number) {
        Some("is at the limit of an integer type")
    } else {
        None
    }
}

/// Such as `part1`, `p2` or `day07`.
fn names_a_place(lower: &str) -> bool {
    let joined = lower.replace([' ', '-', '_', '='], "");
    let part = joined.strip_prefix("part").or(joined.strip_prefix('p'));
    part.is_some_and(|number| number.parse::<Part>().is_ok()) || Day::named(&joined).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shape_of_a_true_answer_passes() {
        for answer in [
            "1",
            "-7",
            "00731",
            "123456789012345678",
            "4,0,11",
            "ab,cd,z07",
            "2=-10",
            "QWERTY",
            "e5a9",
            "1e10",
            "dayz",
            "LLURDD",
            &"10".repeat(30),
        ] {
            assert_eq!(oddity(answer), None, "{answer}");
        }
    }

    #[test]
    fn each_kind_of_slip_is_named() {
        for (answers, reason) in [
            (&["0", "-0", "000", "-1"][..], "stub"),
            (&["4294967295", "-2147483648", "18446744073709551600"], "limit"),
            (&["NaN", "-inf", "None", "TODO", "true", "()", "?", "-"], "placeholder"),
            (&["Some(33)", "Ok(1)", "(1, 2)", "[3]", "\"abc\""], "debug"),
            (&["not solved yet", "1 2", "n/a", "1_000", "é"], "space or a sign"),
            (&["33.5", "1.5e3"], "whole number"),
            (&["part1", "Part 2", "p1", "day07"], "-p and -d"),
            (&[&"7".repeat(200)], "longer"),
        ] {
            for answer in answers {
                assert!(oddity(answer).is_some_and(|oddity| oddity.contains(reason)), "{answer}");
            }
        }
    }
}
