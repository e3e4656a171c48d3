//! What the days' tests share.

use aoc_2022::error::Result;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A fixed seed, so that a failure shows on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2022),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// The committed example of `day`.
pub fn example(day: u8) -> String {
    let path = format!("{}/input/2022/examples/day{day}.txt", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"))
}

/// Checks what every day owes to its `example`, where `solve` runs both parts:
/// line ends and white space change nothing, a stray byte is reported with its line, and no cut or
/// change panics.
pub fn assert_robust<T>(example: &str, solve: impl Fn(&str) -> Result<T>)
where
    T: PartialEq + std::fmt::Debug,
{
    let answers = solve(example).expect("the example is valid");
    let crlf = example.replace('\n', "\r\n");
    for text in [example.trim_end_matches('\n'), &crlf, crlf.trim_end_matches('\n')] {
        assert_eq!(solve(text).as_ref(), Ok(&answers), "{text:?}");
    }
    assert_eq!(solve("").map_err(|error| error.line()), Err(1));

    for text in untidy(example) {
        assert_eq!(solve(&text).as_ref(), Ok(&answers), "{text:?}");
    }

    let lines = example.lines().count();
    let stride = 1 + example.len() / 300;
    for at in (0..example.len()).step_by(stride) {
        let (before, after) = example.split_at(at);
        let line = 1 + before.matches('\n').count();
        let stray = format!("{before}\u{1}{after}");
        assert_eq!(solve(&stray).map_err(|error| error.line()), Err(line), "{stray:?}");

        let lower = format!("\n  \n{stray}");
        assert_eq!(solve(&lower).map_err(|error| error.line()), Err(line + 2), "{lower:?}");

        let changes = ["", "0", "99999999999", "-", "\n"].map(|new| [before, new, &after[1..]]);
        for text in changes.iter().map(|pieces| pieces.concat()).chain([before.to_owned()]) {
            if let Err(error) = solve(&text) {
                assert!((1..=lines + 1).contains(&error.line()), "{error} in {text:?}");
            }
        }
    }
}

/// `text` with the white space that editors, terminals and pasting add.
fn untidy(text: &str) -> [String; 9] {
    [
        text.replace('\n', " \n"),
        text.replace('\n', " \t  \r\n"),
        text.replace('\n', "\r"),
        text.replace("\n\n", "\n   \n"),
        text.replace("\n\n", "\n\n \n\n"),
        format!("\n{text}"),
        format!("  \r\n\n{text}"),
        format!("{text}\n   \n "),
        format!("\u{feff}{text}"),
    ]
}

/// The line that `result` blames, if it is an error.
pub fn error_line<T>(result: Result<T>) -> Option<usize> {
    result.err().map(|error| error.line())
}
