//! The days of fspoettel/advent-of-code-rust, whose `main` only hands the text to two functions.

use crate::puzzle::Part;
use crate::source::Tokens;
use std::path::{Path, PathBuf};

/// What its forms have called the macro that runs a day.
const MACROS: [&str; 3] = ["solution", "main", "solve"];

/// The parts that the macro runs, if `text` is such a day.
pub fn parts(text: &str) -> Option<Vec<Part>> {
    let tokens = Tokens::of(text);
    let all = || 0..tokens.all.len();
    let call = |at: usize| {
        let arguments = tokens.macro_arguments(at).filter(|_| MACROS.contains(&tokens.text(at)))?;
        tokens.text(arguments.start).parse::<u8>().ok().map(|_| (tokens.text(at), arguments.start))
    };
    let (name, first) = all().find_map(call)?;
    all()
        .find(|&at| ["part_one", "part_two"].iter().any(|name| tokens.reads(at, &["fn", name])))?;
    let only = tokens.text(first + 2).parse().ok().filter(|_| name == "solution");
    Some(only.map_or(Part::BOTH.into(), |part| vec![part]))
}

/// The folder of `inputs` and `examples`, if the file at `day` in `package` is such a day. Neither
/// need have a file in it, as inputs are seldom committed.
pub(super) fn data_folder(package: &Path, day: &Path) -> Option<PathBuf> {
    let text = std::fs::read_to_string(day).ok().filter(|text| parts(text).is_some())?;
    let [new, old] = ["data", "src"].map(|name| package.join(name));
    let by_form = if text.contains("fn main") { old.clone() } else { new.clone() };
    [new, old].into_iter().find(|folder| folder.join("inputs").is_dir()).or(Some(by_form))
}

/// As [`data_folder`], for a copy of the template in `package` that has no day yet.
pub(super) fn fresh_data_folder(package: &Path) -> Option<PathBuf> {
    let text = std::fs::read_to_string(package.join("src/template.txt")).ok()?;
    text.contains("fn part_one").then(|| package.join("data"))
}
