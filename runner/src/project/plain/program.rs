//! Where a day's own program runs, and how it comes by its input.

use crate::project::layout::{Captures, DaySource, Layout};
use crate::puzzle::Puzzle;
use crate::source::Tokens;
use std::fs;
use std::path::{Path, PathBuf};

/// What a program's source and the settings say of how it is started.
pub struct Invocation {
    pub folder: PathBuf,
    /// `{input}` and `{part}` are still to be filled in.
    pub arguments: Vec<String>,
    /// The day's input, and the copies of it that the program opens.
    pub input_places: Vec<PathBuf>,
    /// The input is compiled into it.
    pub embeds_input: bool,
    /// What it opens, if that is not the day's input.
    pub reads_instead: Option<PathBuf>,
}

impl Invocation {
    /// `input` is the day's own.
    pub fn of(layout: &Layout, puzzle: Puzzle, source: &DaySource, input: &Path) -> Self {
        let settings = layout.settings_for(puzzle);
        let mentions = layout.mentions(puzzle, &source.path);
        let text = fs::read_to_string(&source.path).unwrap_or_default();
        let tokens = Tokens::of(&text);
        let calls = |name| (0..tokens.all.len()).any(|at| tokens.reads(at, &[name, "(", ")"]));
        let takes_path = (calls("args") || calls("args_os")) && !calls("stdin");
        let arguments =
            settings.args.clone().unwrap_or(Vec::from_iter(takes_path.then(|| "{input}".into())));
        let fill = |argument: &String| {
            let padded = format!("{:02}", puzzle.day.number());
            let argument =
                argument.replace("{day}", &puzzle.day.to_string()).replace("{day:02}", &padded);
            argument.replace("{year}", &puzzle.year.to_string())
        };

        let content = fs::read(input).ok();
        let is_input =
            |path: &PathBuf| path == input || (content.is_some() && fs::read(path).ok() == content);
        let opened = |folder: &Path| Vec::from_iter(mentions.iter().map(|it| it.path(folder)));
        let folders = layout.folders_to_run_in(&source.path);
        let like = Captures { wildcard: String::new(), ..source.captures.clone() };
        let folder = (settings.dir().map(|it| layout.root.join(it.fill(puzzle, &like))))
            .or_else(|| folders.iter().find(|it| opened(it).iter().any(is_input)).cloned())
            .or_else(|| folders.iter().find(|it| opened(it).iter().any(|it| it.is_file())).cloned())
            .unwrap_or_else(|| folders.first().unwrap_or(&layout.root).clone());

        let (mut input_places, others): (Vec<_>, Vec<_>) =
            opened(&folder).into_iter().partition(is_input);
        let is_handed_input = calls("stdin") || arguments.iter().any(|it| it.contains("{input}"));
        let is_elsewhere = input_places.is_empty() && !is_handed_input;
        let embeds_input = mentions.iter().any(|it| it.is_embedded && is_input(&it.path(&folder)));
        input_places.insert(0, input.to_owned());
        Self {
            arguments: arguments.iter().map(fill).collect(),
            embeds_input: embeds_input && !is_handed_input,
            reads_instead: others.into_iter().find(|it| is_elsewhere && it.is_file()),
            folder,
            input_places,
        }
    }
}
