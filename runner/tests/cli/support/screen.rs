//! A run's whole output, without what differs from one run to the next.

const TIME_UNITS: [&str; 4] = ["ns", "µs", "ms", "s"];

/// Puts `[time]` for each measured time, such as `1.3µs` or `12.3 ms`, and for the padding before it.
pub fn without_times(text: &str) -> String {
    let (mut masked, mut rest) = (String::new(), text);
    while let Some(start) = rest.find(|it: char| it.is_ascii_digit()) {
        masked += &rest[..start];
        let after = rest[start..].trim_start_matches(|it: char| it.is_ascii_digit() || it == '.');
        let unit = after.strip_prefix(' ').unwrap_or(after);
        let beyond = TIME_UNITS.iter().find_map(|it| unit.strip_prefix(it));
        let is_word = |it: char| it.is_alphanumeric();
        match beyond.filter(|it| !it.starts_with(is_word) && !masked.ends_with(is_word)) {
            Some(beyond) => {
                while masked.ends_with("  ") {
                    masked.pop();
                }
                masked += "[time]";
                rest = beyond;
            }
            None => {
                masked += &rest[start..rest.len() - after.len()];
                rest = after;
            }
        }
    }
    masked + rest
}

#[test]
fn only_times_are_masked() {
    let text = "day1s: 15 in   1.30 µs, 937ns and 3 stars. 2.";
    assert_eq!(without_times(text), "day1s: 15 in [time], [time] and 3 stars. 2.");
}
