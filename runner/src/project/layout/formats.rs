//! Format strings that make a path, such as `format!("{folder}/{:02}.txt", day)`.

use super::pattern::{Captures, Pattern};
use crate::puzzle::Puzzle;
use crate::source::Tokens;

/// How many variables in a row are followed.
const MOST_STEPS: usize = 2;
/// What may stand between a variable's `=` and its string.
const WRAPPERS: [&str; 10] =
    ["&", "!", "(", ":", "format", "String", "Path", "PathBuf", "from", "new"];

/// The string at `at`. An argument that is a known string is put in, and one that holds the day or
/// the year is named so.
pub fn expanded(tokens: &Tokens, at: usize) -> Option<String> {
    expand(tokens, at, MOST_STEPS)
}

fn expand(tokens: &Tokens, at: usize, steps: usize) -> Option<String> {
    let format = tokens.string(at).filter(|text| !text.contains(' '))?;
    let mut pieces = format.split('{');
    let mut text = pieces.next()?.to_owned();
    let mut arguments = arguments(tokens, at).into_iter();
    for piece in pieces {
        let (hole, after) = piece.split_once('}')?;
        let (name, style) = hole.split_at(hole.find(':').unwrap_or(hole.len()));
        let argument = match name {
            "" => arguments.next().unwrap_or_default(),
            name => name.to_owned(),
        };
        let known = string_of(tokens, &argument, at).filter(|_| steps > 0 && style.is_empty());
        let meaning =
            ["year", "day"].into_iter().find(|word| argument.to_lowercase().contains(word));
        text += &match known.and_then(|at| expand(tokens, at, steps - 1)) {
            Some(known) => known,
            None if argument.contains("CARGO_MANIFEST_DIR") => ".".to_owned(),
            None => format!("{{{}{style}}}", meaning.unwrap_or(name)),
        };
        text += after;
    }
    Some(text)
}

/// The text of each argument that follows the string at `at`.
fn arguments(tokens: &Tokens, at: usize) -> Vec<String> {
    if tokens.before(at, 2) != "!" || tokens.text(at + 1) != "," {
        return Vec::new();
    }
    let depth = tokens.all[at].depth;
    let all = tokens.all.get(at + 2..tokens.close(at - 1)).unwrap_or_default();
    let each = all.split(|token| token.text == "," && token.depth == depth);
    each.map(|argument| argument.iter().map(|token| token.text).collect()).collect()
}

/// Where the string is that the variable `name` was last given before `at`.
fn string_of(tokens: &Tokens, name: &str, at: usize) -> Option<usize> {
    let binding = (0..at).rfind(|&at| {
        tokens.text(at) == name && ["let", "const", "static"].contains(&tokens.before(at, 1))
    })?;
    let equals = (binding..at).find(|&at| tokens.text(at) == "=")?;
    let value = (equals + 1..at).find(|&at| !WRAPPERS.contains(&tokens.text(at)))?;
    tokens.string(value).map(|_| value)
}

/// What follows a first folder that only the running program knows.
pub fn after_unknown_folder(format: &str) -> Option<&str> {
    let (hole, rest) = format.strip_prefix('{')?.split_once("}/")?;
    (!hole.starts_with("day") && !hole.starts_with("year") && !hole.contains('}')).then_some(rest)
}

/// A format string whose arguments are the day, or the year and the day.
pub fn filled(format: &str, puzzle: Puzzle) -> Option<String> {
    let mut pieces = format.split('{');
    let mut pattern = pieces.next()?.to_owned();
    let count = format.matches('{').count();
    for (index, piece) in pieces.enumerate() {
        let (argument, after) = piece.split_once('}')?;
        let (name, style) = argument.split_once(':').unwrap_or((argument, ""));
        let is_after_day = pattern.trim_end_matches(['_', '-']).ends_with("day");
        let is_first_of_two = name.is_empty() && (count, index) == (2, 0) && !is_after_day;
        pattern += match style {
            _ if name == "year" || is_first_of_two => "{year}",
            _ if !(name.is_empty() || name == "day" || is_after_day) => return None,
            _ if pattern.contains("{day") && !is_after_day => return None,
            "" => "{day}",
            "02" | "0>2" => "{day:02}",
            _ => return None,
        };
        pattern += after;
    }
    let (up, below) = pattern.split_at(pattern.len() - pattern.trim_start_matches("../").len());
    let below: Pattern = below.parse().ok().filter(Pattern::has_day)?;
    Some(up.to_owned() + &below.fill(puzzle, &Captures::default()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_package_s_folder_is_a_known_argument() {
        let tokens = Tokens::of(r#"format!("{}/{}.in", env!("CARGO_MANIFEST_DIR"), self.day)"#);
        assert_eq!(expanded(&tokens, 3).unwrap(), "./{day}.in");
    }
}
