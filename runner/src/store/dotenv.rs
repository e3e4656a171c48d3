//! Single settings in a `.env` file. Nothing is put into the environment, where build scripts and
//! solvers would find it.

use crate::failure::{Exit, OnFile, Result};
use crate::os::files;
use crate::os::path::shown;
use crate::text;
use std::path::{Path, PathBuf};

pub const FILE_NAME: &str = ".env";

/// The value of `name` in the environment, or else in the first of the `folders`' files that has
/// it, with where it is from.
pub fn setting(folders: &[&Path], name: &str) -> Result<Option<(String, String)>> {
    let value = std::env::var_os(name).map(|value| value.to_string_lossy().into_owned());
    if let Some(value) = value.filter(|value| !value.trim().is_empty()) {
        return Ok(Some((value, format!("the environment variable {name}"))));
    }
    let in_file = |path: PathBuf| Ok(lookup(&path, name)?.map(|value| (value, shown(&path))));
    folders.iter().find_map(|folder| in_file(folder.join(FILE_NAME)).transpose()).transpose()
}

/// The value of `name` in the file at `path`, if it has one that is not empty.
pub fn lookup(path: &Path, name: &str) -> Result<Option<String>> {
    // Python's virtual environments are often folders of this name.
    if path.is_dir() {
        return Ok(None);
    }
    let bytes = files::read_if_present(path).on_file(Exit::Input, "read", path)?;
    // The line itself is never shown: it holds the token.
    find(&text::repair_lossily(bytes.unwrap_or_default()), name).map_err(|(line, cause)| {
        let message = format!("line {line} of {} {cause}", shown(path));
        Exit::Input.because(message, format!("keep one line of the form {name}=value"))
    })
}

/// Gives `name` this `value` unless the file has one for it, and returns the one that then counts.
/// The rest of the file stays, and only its owner may read it afterwards.
pub fn set_if_missing(path: &Path, name: &str, value: &str) -> Result<String> {
    let _lock = files::lock_for(path).on_file(Exit::Input, "lock", path)?;
    if let Some(present) = lookup(path, name)? {
        return Ok(present);
    }
    if path.is_dir() {
        let message = format!("{} is a folder, so {name} cannot be stored in it", shown(path));
        return Err(
            Exit::Input.because(message, format!("rename it, or set {name} in the environment"))
        );
    }
    let old = files::read_if_present(path).on_file(Exit::Input, "read", path)?;
    let content = with_line(old.unwrap_or_default(), &format!("{name}={value}"));
    files::replace_secret(path, content).on_file(Exit::Input, "write", path)?;
    Ok(value.to_owned())
}

fn with_line(mut content: Vec<u8>, line: &str) -> Vec<u8> {
    let line_end = if content.contains(&b'\r') { "\r\n" } else { "\n" };
    // What is added is UTF-8, so a file in UTF-16 must become that.
    if content.contains(&0) {
        content = text::repair_lossily(content).replace('\0', "").replace('\n', line_end).into();
    }
    if content.last().is_some_and(|&last| last != b'\n') {
        content.extend(line_end.bytes());
    }
    content.extend(format!("{line}{line_end}").bytes());
    content
}

/// Takes a line at a time, so that a title or another program's odd line spoils only itself.
fn find(content: &str, name: &str) -> Result<Option<String>, (usize, String)> {
    let mut found: Option<String> = None;
    // Zero bytes are left where a shell appended UTF-16 to a file in UTF-8.
    let content = content.replace(['\0', '\u{feff}', '\u{fffd}'], "").replace('\u{a0}', " ");
    for (line, number) in content.lines().map(str::trim).zip(1..) {
        // cmd.exe's `echo "A=b"` keeps the quotes.
        let line = line.strip_prefix('"').and_then(|line| line.strip_suffix('"')).unwrap_or(line);
        let value = match dotenvy::from_read_iter(line.as_bytes()).next() {
            Some(Ok((key, value))) if key.eq_ignore_ascii_case(name) => value,
            Some(Err(_)) if assigns(line, name) => {
                return Err((number, format!("sets {name} in a way that cannot be read")));
            }
            _ => continue,
        };
        match &found {
            _ if value.trim().is_empty() => {}
            Some(earlier) if *earlier != value => {
                return Err((number, format!("sets {name} a second time, to another value")));
            }
            _ => found = Some(value),
        }
    }
    Ok(found)
}

/// Whether the line was meant to set `name`, as opposed to a sentence that mentions it.
fn assigns(line: &str, name: &str) -> bool {
    let line = line.to_ascii_uppercase();
    line.split_once(name).is_some_and(|(before, after)| {
        let is_whole_word = !before.ends_with(|c: char| c == '_' || c.is_alphanumeric());
        let is_first_word = before.is_empty()
            && after.split_whitespace().count() == 1
            && after.starts_with([' ', '\t']);
        is_whole_word
            && (is_first_word
                || after
                    .trim_start_matches([' ', '\t', '"', '\''])
                    .starts_with(['=', ':', ',', ';']))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn a_line_that_cannot_be_used_is_named() {
        for text in [
            "\nAOC_SESSION: abc",
            "\nAOC_SESSION=\"abc",
            "\nset AOC_SESSION=abc",
            "\nAOC_SESSION abc",
            "AOC_SESSION=a\nAOC_SESSION=b",
        ] {
            assert_eq!(find(text, "AOC_SESSION").map_err(|(line, _)| line), Err(2), "{text}");
        }
    }

    #[test]
    fn a_line_is_added_in_the_manner_of_the_file() {
        let utf16: Vec<_> = "\u{feff}A=1\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for (old, new) in [
            (&b""[..], &b"K=v\n"[..]),
            (b"# caf\xe9\nA=1", b"# caf\xe9\nA=1\nK=v\n"),
            (b"A=1\r\n", b"A=1\r\nK=v\r\n"),
            (&utf16, b"A=1\r\nK=v\r\n"),
        ] {
            assert_eq!(with_line(old.to_vec(), "K=v"), new);
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn the_value_survives_its_surroundings(
            above in "(Bob's AOC_SESSION file|# AOC_SESSION=old|AOC_SESSION=|OLD_AOC_SESSION=\"x|A=\"b|)",
            key in " ?(export )?(AOC_SESSION|aoc_session) ?= ?",
            quote in "['\"]?",
            token in "[0-9a-f]{1,128}",
            after in "( | # mine|)(\n|)",
        ) {
            let text = format!("{above}\n{key}{quote}{token}{quote}{after}");
            prop_assert_eq!(find(&text, "AOC_SESSION"), Ok(Some(token)));
        }
    }
}
