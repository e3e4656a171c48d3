//! Single settings in a `.env` file. Nothing is put into the environment, where build scripts and
//! solvers would find it.

use super::private::Private;
use crate::failure::{Exit, OnFile, Result};
use crate::os::files;
use crate::os::path::shown;
use crate::os::process::{KEY_VARIABLE, LEADERBOARD_VARIABLE, TOKEN_VARIABLES};
use crate::text;
use crate::text::non_input::NonInput;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Read};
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
    let content = read(path).on_file(Exit::Input, "read", path)?;
    // The line itself is never shown: it holds the token.
    find(&decode(content), name).map_err(|(line, fault)| {
        let place = format!("line {line} of {}", shown(path));
        match fault {
            Fault::Repeated => Exit::Input.because(
                format!("{place} sets {name} a second time, to another value"),
                "remove one of the two lines, or put # before it",
            ),
            Fault::Unreadable => Exit::Input.because(
                format!("{place} cannot be read, so {name} is not known"),
                format!(
                    "quote a value that has spaces or an apostrophe, as in {name}=\"two words\"; \
                     or put # before the line"
                ),
            ),
        }
    })
}

/// Keeps git from taking the `.env` in `folder`, if that has a token or a key in it.
pub fn hide(folder: &Path) -> Result<()> {
    let path = folder.join(FILE_NAME);
    // Git takes no named pipe, and reading one would have a password manager ask.
    let content = path.is_file().then(|| std::fs::read(&path).ok()).flatten();
    let is_secret = content.is_some_and(|content| has_secret(&decode(content)));
    if is_secret { Private::Secret.hide(&path) } else { Ok(()) }
}

fn has_secret(content: &str) -> bool {
    const COOKIE_DIGITS: usize = 96;
    // An encrypted value, or a reference such as `op://vault/item`, is there to be committed.
    let is_set = |name| {
        let is_plain = |value: String| !value.contains("://") && !value.starts_with("encrypted:");
        find(content, name).map_or(true, |value| value.is_some_and(is_plain))
    };
    let is_link = |value: String| value.contains("view_key=");
    // A token also counts in a comment, or under another tool's name.
    content.split(|c: char| !c.is_ascii_hexdigit()).any(|digits| digits.len() >= COOKIE_DIGITS)
        || TOKEN_VARIABLES.into_iter().chain([KEY_VARIABLE]).any(is_set)
        || find(content, LEADERBOARD_VARIABLE).map_or(true, |value| value.is_some_and(is_link))
}

/// Gives `name` this `value` unless the file has one for it, and returns the one that then counts.
/// The rest of the file stays, and only its owner may read it afterwards.
pub fn set_if_missing(path: &Path, name: &str, value: &str) -> Result<String> {
    let _lock = files::lock_for(path).on_file(Exit::Input, "lock", path)?;
    if let Some(present) = lookup(path, name)? {
        return Ok(present);
    }
    let old = read(path).on_file(Exit::Input, "read", path)?;
    if let Some(kind) = files::oddity(path).or_else(|| non_text_kind(&old)) {
        return Err(Exit::Input.because(
            format!("{} is {kind}, so {name} cannot be stored in it", shown(path)),
            format!("set {name} yourself, there or in the environment; `age-keygen` makes one"),
        ));
    }
    Private::Secret.write(path, with_line(old, &format!("{name}={value}")))?;
    Ok(value.to_owned())
}

/// `.env` may be a folder, such as a Python environment, which counts as empty. It may also be a
/// named pipe, as 1Password provides. That is read once, since each read asks the user.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    const MOST_PIPED_BYTES: u64 = 1 << 20;
    thread_local!(static PIPED: RefCell<BTreeMap<PathBuf, Vec<u8>>> = RefCell::default());
    if !path.exists() || path.is_file() {
        return Ok(files::read_if_present(path)?.unwrap_or_default());
    }
    PIPED.with_borrow_mut(|piped| {
        let place = crate::os::path::real(path).unwrap_or_else(|_| path.to_owned());
        if !piped.contains_key(&place) && !path.is_dir() {
            let mut content = Vec::new();
            std::fs::File::open(path)?.take(MOST_PIPED_BYTES).read_to_end(&mut content)?;
            piped.insert(place.clone(), content);
        }
        Ok(piped.get(&place).cloned().unwrap_or_default())
    })
}

/// PowerShell's `>>` appends UTF-16 to any file, which leaves zero bytes and perhaps a mark.
fn decode(mut content: Vec<u8>) -> String {
    if encoding_rs::Encoding::for_bom(&content).is_none_or(|(found, _)| found == encoding_rs::UTF_8)
    {
        content.retain(|&byte| byte != 0);
    }
    text::repair_lossily(content).replace(['\u{feff}', '\u{fffd}'], "")
}

/// What `content` is, if it is not text.
fn non_text_kind(content: &[u8]) -> Option<&'static str> {
    let is_binary = |c: char| c.is_control() && !c.is_whitespace();
    match NonInput::detect(content) {
        Some(kind @ (NonInput::Encrypted | NonInput::LfsPointer)) => Some(kind.describe()),
        _ => decode(content.to_vec()).contains(is_binary).then_some("binary data"),
    }
}

fn with_line(mut content: Vec<u8>, line: &str) -> Vec<u8> {
    let line_end = if content.contains(&b'\r') { "\r\n" } else { "\n" };
    // What is added is UTF-8, so a file in UTF-16 must become that.
    if content.contains(&0) {
        content = decode(content).replace('\n', line_end).into();
    }
    if content.last().is_some_and(|&last| last != b'\n') {
        content.extend(line_end.bytes());
    }
    content.extend(format!("{line}{line_end}").bytes());
    content
}

#[derive(Debug, PartialEq)]
enum Fault {
    Repeated,
    Unreadable,
}

/// Fails with a line's number. An entry that dotenvy cannot read may be another program's, so it
/// counts only if it has `name` in it and nothing else gives a value.
fn find(content: &str, name: &str) -> Result<Option<String>, (usize, Fault)> {
    let lines: Vec<_> = content.lines().map(without_echo_quotes).collect();
    let entries = || (1..).zip(&lines).filter(|(_, line)| !line.trim_start().starts_with('#'));
    let has_name = |text: &str| text.to_ascii_uppercase().contains(name);
    let (mut found, mut unreadable) = (None, None);
    for entry in dotenvy::from_read_iter((lines.join("\n") + "\n").as_bytes()) {
        match entry {
            Ok((key, value)) if !key.eq_ignore_ascii_case(name) || value.trim().is_empty() => {}
            Ok((_, value)) if found.as_ref().is_some_and(|earlier| *earlier != value) => {
                let last = entries().filter(|(_, line)| has_name(line)).last();
                return Err((last.map_or(1, |(number, _)| number), Fault::Repeated));
            }
            Ok((_, value)) => found = Some(value),
            // dotenvy gives no line number, only the text that it could not read.
            Err(dotenvy::Error::LineParse(text, _)) => {
                let start = text.lines().next().unwrap_or_default();
                let mut places = entries().filter(|(_, line)| line.contains(start));
                let place = places.find(|(_, line)| has_name(line) || has_name(&text));
                unreadable = unreadable.or(place.map(|(number, _)| (number, Fault::Unreadable)));
            }
            Err(_) => {}
        }
    }
    unreadable.filter(|_| found.is_none()).map_or(Ok(found), Err)
}

/// cmd.exe's `echo "A=b"` keeps the quotes.
fn without_echo_quotes(line: &str) -> &str {
    let inner = line.trim().strip_prefix('"').and_then(|line| line.strip_suffix('"'));
    inner.filter(|inner| inner.contains('=')).unwrap_or(line)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::folder_with;
    use proptest::prelude::*;

    #[test]
    fn the_file_is_read_as_a_whole() {
        for (text, value) in [
            ("SLEIGH_MINE=abc\nAOC_SESSION=${SLEIGH_MINE}", Some("abc")),
            ("NOTE=\"one\nAOC_SESSION=old\n\"\nAOC_SESSION=abc", Some("abc")),
            ("NOTE='one\nAOC_SESSION=old\ntwo'", None),
            ("# AOC_SESSION goes here\nanother program: odd", None),
        ] {
            assert_eq!(find(text, "AOC_SESSION"), Ok(value.map(Into::into)), "{text}");
        }
    }

    #[test]
    fn a_line_that_cannot_be_used_is_named() {
        for text in [
            "\nAOC_SESSION: abc",
            "\nAOC_SESSION=\"abc",
            "\nset AOC_SESSION=abc",
            "# a b\nAOC_SESSION=a b\nA=1",
            "\nAOC_SESSION abc",
            "A=1\nSam's settings\nAOC_SESSION=abc",
            "AOC_SESSION=a\nAOC_SESSION=b",
        ] {
            assert_eq!(find(text, "AOC_SESSION").map_err(|(line, _)| line), Err(2), "{text}");
        }
    }

    #[test]
    fn a_value_with_spaces_is_told_to_take_quotes() {
        let folder = folder_with(&[("a", "A=1\nAOC_CONTACT=Jane Doe <jane@example.org>\n")]);
        let failure = lookup(&folder.path().join("a"), "AOC_CONTACT").unwrap_err();
        assert!(failure.message.starts_with("line 2 of"), "{failure:?}");
        assert!(failure.hint.starts_with("quote a value that has spaces"), "{failure:?}");
        let quoted = find("AOC_CONTACT=\"Jane O'Doe <jane@example.org>\"", "AOC_CONTACT");
        assert_eq!(quoted, Ok(Some("Jane O'Doe <jane@example.org>".into())));
    }

    #[test]
    fn a_secret_is_told_from_a_setting() {
        for (text, is_secret) in [
            ("AOC_SESSION=abc", true),
            ("AOC_SESSION: abc", true),
            ("ADVENT_OF_CODE_SESSION=abc", true),
            ("AOC_KEY=AGE-SECRET-KEY-1ABC", true),
            ("AOC_LEADERBOARD=https://host/7?view_key=abc", true),
            (&format!("# old: {}", "5e".repeat(48)), true),
            ("AOC_SESSION=\nAOC_CONTACT=me\nAOC_LEADERBOARD=7", false),
            ("AOC_SESSION=op://vault/item\nAOC_KEY=\"encrypted:BDq+Z9\"", false),
        ] {
            assert_eq!(has_secret(text), is_secret, "{text}");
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
            (&[b"B=2\n", &utf16[2..]].concat(), b"B=2\r\nA=1\r\nK=v\r\n"),
        ] {
            assert_eq!(with_line(old.to_vec(), "K=v"), new);
        }
    }

    #[test]
    fn only_a_text_file_is_written_to() {
        let folder = folder_with(&[("a", "\0GITCRYPT\0"), ("b", "\x01\x02"), ("c/d", "")]);
        for (name, kind) in [("a", "is encrypted"), ("b", "is binary"), ("c", "is a folder")] {
            let failure = set_if_missing(&folder.path().join(name), "K", "v").unwrap_err();
            assert!(failure.message.contains(kind), "{failure:?}");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn the_value_survives_its_surroundings(
            above in "(My AOC_SESSION file|# Bob's AOC_SESSION=old|AOC_SESSION=|OLD_AOC_SESSION=x y|A=\"b\n\"|)",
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
