//! The compiler's warnings are shown once, and not again on every save.

use super::screen::{self, Entry};
use crate::digest;

/// The warnings in `text` that the last pass did not have, and how many others there are.
pub fn without_repeats(text: &str) -> (String, usize) {
    let Some(options) = super::options() else { return (text.to_owned(), 0) };
    let warnings = split(text);
    screen::add(&Entry::Warnings(warnings.iter().map(|warning| digest_of(warning)).collect()));
    let (old, new): (Vec<_>, Vec<_>) = warnings
        .into_iter()
        .partition(|warning| options.known_warnings.contains(&digest_of(warning)));
    (new.concat(), old.len())
}

fn split(text: &str) -> Vec<String> {
    let mut warnings: Vec<String> = Vec::new();
    for line in text.split_inclusive('\n') {
        match warnings.last_mut() {
            Some(last) if !console::strip_ansi_codes(line).starts_with("warning") => *last += line,
            _ => warnings.push(line.to_owned()),
        }
    }
    warnings
}

/// A warning stays the same when an edit above it moves it to another line.
fn digest_of(warning: &str) -> String {
    let plain = console::strip_ansi_codes(warning);
    let is_position = |letter: char| letter.is_ascii_digit() || " :".contains(letter);
    // Only the first warning of a kind has a note that names the lint.
    let lines = plain.lines().map(|line| line.trim_matches(is_position));
    let lines = lines.filter(|line| !line.starts_with('=') && !["", "|"].contains(line));
    digest::of(lines.collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_warning_that_has_only_moved_is_the_same() {
        let warning = |name: &str, line: u32| {
            format!(
                "\x1b[33mwarning\x1b[0m: unused `{name}`\n --> a.rs:{line}:9\n  |\n{line} | let {name};\n\n"
            )
        };
        let both = warning("a", 9) + &warning("b", 10);
        assert_eq!(split(&both), [warning("a", 9), warning("b", 10)]);
        assert_eq!(digest_of(&warning("a", 9)), digest_of(&(warning("a", 120) + "  = note: on\n")));
        assert_ne!(digest_of(&warning("a1", 9)), digest_of(&warning("a2", 9)));
    }
}
