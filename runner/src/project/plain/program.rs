//! Where a day's own program runs, and how it comes by its input.

use super::code::Code;
use crate::project::layout::{Captures, DaySource, Layout, settings};
use crate::puzzle::Puzzle;
use std::fs;
use std::path::{Path, PathBuf};

/// What a program's source and the settings say of how it is started.
pub struct Invocation {
    pub folder: PathBuf,
    /// `{input}` and `{part}` are still to be filled in.
    pub arguments: Vec<String>,
    /// The day's input, and the copies of it that the program opens.
    pub input_places: Vec<PathBuf>,
    /// The input's file is compiled into it.
    pub embeds_input: bool,
    /// It reads nothing, so the input must be written in its source.
    pub needs_no_input: bool,
    /// What it opens in place of the day's input, unless it takes that as an argument.
    pub reads_instead: Option<PathBuf>,
}

impl Invocation {
    /// `input` is the day's own.
    pub fn of(
        layout: &Layout,
        puzzle: Puzzle,
        source: &DaySource,
        code: &Code,
        input: &Path,
    ) -> Self {
        let settings = layout.settings_for(puzzle);
        let mentions = layout.mentions(puzzle, &source.path);
        let content = fs::read(input).ok();
        let is_input = |path: &PathBuf| {
            let is_copy =
                |content: &[u8]| fs::read(path).is_ok_and(|copy| is_copy_of(&copy, content));
            path == input || content.as_deref().is_some_and(is_copy)
        };
        let opened =
            |folder: &Path| Vec::from_iter(mentions.iter().map(|mention| mention.path(folder)));
        let folders = layout.folders_to_run_in(&source.path);
        let like = Captures { wildcard: String::new(), ..source.captures.clone() };
        let folder = (settings.dir().map(|pattern| layout.root.join(pattern.fill(puzzle, &like))))
            .or_else(|| folders.iter().find(|folder| opened(folder).iter().any(is_input)).cloned())
            .or_else(|| {
                folders
                    .iter()
                    .find(|folder| opened(folder).iter().any(|path| path.is_file()))
                    .cloned()
            })
            .unwrap_or_else(|| folders.first().unwrap_or(&layout.root).clone());
        let (mut input_places, others): (Vec<_>, Vec<_>) =
            opened(&folder).into_iter().partition(is_input);

        let reads_stdin = code.reads_stdin();
        // Where it has another way to the input, an argument may well ask for the example.
        let takes_path = code.reads_arguments() && !reads_stdin && input_places.is_empty();
        let is_guess = takes_path && settings.args.is_none();
        let guessed = is_guess.then(|| vec!["{input}".to_owned()]);
        let arguments = settings.args.clone().or(guessed).unwrap_or_default();

        let is_handed_input =
            reads_stdin || arguments.iter().any(|argument| argument.contains("{input}"));
        let is_elsewhere = input_places.is_empty() && !is_handed_input;
        let embeds_input =
            mentions.iter().any(|mention| mention.is_embedded && is_input(&mention.path(&folder)));
        input_places.insert(0, input.to_owned());
        Self {
            arguments: arguments
                .iter()
                .map(|argument| settings::filled(argument, puzzle))
                .collect(),
            embeds_input: embeds_input && !is_handed_input,
            needs_no_input: is_elsewhere && mentions.is_empty() && code.reads_nothing(),
            reads_instead: others
                .into_iter()
                .find(|path| (is_elsewhere || is_guess) && path.is_file()),
            folder,
            input_places,
        }
    }
}

/// One that was pasted may differ in its line ends.
fn is_copy_of(copy: &[u8], input: &[u8]) -> bool {
    match (str::from_utf8(copy), str::from_utf8(input)) {
        (Ok(copy), Ok(input)) => copy.lines().eq(input.lines()),
        _ => copy == input,
    }
}
