//! Keeps a table between two markers in the user's README.

use std::ops::Range;

pub const START: &str = "<!-- aoc-bench:start -->";
pub const END: &str = "<!-- aoc-bench:end -->";

/// The markers are not one of each, in order.
#[derive(Debug, PartialEq)]
pub struct BadMarkers;

/// `readme` with `table` between its markers, which are added at the end if it has none.
pub fn splice(readme: &[u8], table: &str) -> Result<Vec<u8>, BadMarkers> {
    let line_end = if memchr::memmem::find(readme, b"\r\n").is_some() { "\r\n" } else { "\n" };
    let (place, new) = match markers(readme)? {
        Some(between) => (between, format!("\n{table}\n")),
        None => {
            let gap = if readme.is_empty() {
                ""
            } else if readme.ends_with(b"\n") {
                "\n"
            } else {
                "\n\n"
            };
            (readme.len()..readme.len(), format!("{gap}{START}\n\n{table}\n{END}\n"))
        }
    };
    Ok([&readme[..place.start], new.replace('\n', line_end).as_bytes(), &readme[place.end..]]
        .concat())
}

/// The text between the markers, if `readme` has them.
pub fn between(readme: &[u8]) -> Result<Option<String>, BadMarkers> {
    Ok(markers(readme)?.map(|place| String::from_utf8_lossy(&readme[place]).into_owned()))
}

/// What lies between the markers. Only a whole line outside a code block is one.
fn markers(readme: &[u8]) -> Result<Option<Range<usize>>, BadMarkers> {
    let (mut starts, mut ends) = (Vec::new(), Vec::new());
    let (mut offset, mut is_code) = (0, false);
    for line in readme.split_inclusive(|&byte| byte == b'\n') {
        match String::from_utf8_lossy(line).trim_start_matches('\u{feff}').trim() {
            // UTF-16, to which we must not add UTF-8.
            text if text.contains('\0') => return Err(BadMarkers),
            text if text.starts_with("```") || text.starts_with("~~~") => is_code = !is_code,
            START if !is_code => starts.push(offset + line.len()),
            END if !is_code => ends.push(offset),
            _ => {}
        }
        offset += line.len();
    }
    match (&starts[..], &ends[..]) {
        ([], []) if !is_code => Ok(None),
        (&[start], &[end]) if start <= end => Ok(Some(start..end)),
        _ => Err(BadMarkers),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn doubtful_markers_are_refused() {
        for lines in [&[START][..], &[END], &[END, START], &[START, END, START, END]] {
            assert_eq!(splice(lines.join("\n").as_bytes(), ""), Err(BadMarkers), "{lines:?}");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn only_the_table_changes(above in "([a-z é]{0,5}\n){0,3}", below in "[a-z\n]{0,9}", line_end in "\r?\n") {
            let shown_in_code = format!("```\n{START}\n```\n");
            let readme = |table: &str| format!("{above}{shown_in_code}{START}\n\n{table}\n{END}\n{below}").replace('\n', &line_end).into_bytes();
            prop_assert_eq!(splice(&readme("old\n"), "new\n"), Ok(readme("new\n")));
            let once = splice(below.as_bytes(), "new\n").unwrap();
            prop_assert!(once.starts_with(below.as_bytes()));
            prop_assert_eq!(splice(&once, "new\n"), Ok(once));
        }
    }
}
