//! `cargo aoc example`

mod picking;
mod view;

use crate::failure::{Exit, Result};
use crate::puzzle::{Day, Part};
use crate::run::flags::label;
use crate::session::Call;
use crate::session::context::Context;
use crate::store::examples::param;
use crate::term::{self, Audience};
use clap::{Args, Subcommand};
use picking::{Edit, Pick, Shelf, Source};
use std::path::PathBuf;

#[derive(Args)]
pub struct Example {
    /// The day [default: the last one implemented]
    // Under the id `day`, clap would hand it up to the root's flag, which takes a list.
    #[arg(id = "example_day", short = 'd', long = "day", value_name = "DAY", global = true)]
    pub day: Option<Day>,
    #[command(subcommand)]
    pub action: Option<Action>,
}

#[derive(Subcommand)]
pub enum Action {
    /// Add an example, or add to the one that has this text or label
    Add(Add),
    /// Remove an example for good
    Remove {
        /// Its label, as `cargo aoc example` lists it [default: dayN.txt, or the only one]
        label: Option<String>,
        /// Keep the example, but never run this part on it
        #[arg(short, long)]
        part: Option<Part>,
    },
}

#[derive(Args)]
pub struct Add {
    /// The part that it is for
    #[arg(short, long)]
    part: Part,
    /// Take the page's block with this number, as `cargo aoc example` lists them
    #[arg(long, value_name = "N", required_unless_present_any = ["file", "label"], conflicts_with = "file")]
    block: Option<usize>,
    /// Take the text of this file; `-` is standard input
    #[arg(long)]
    file: Option<PathBuf>,
    /// The answer that the part should give
    #[arg(long, allow_hyphen_values = true, value_parser = answer)]
    answer: Option<String>,
    /// A value that solvers get as AOC_PARAM_KEY; may be repeated
    #[arg(long = "param", value_name = "KEY=VALUE", value_parser = param)]
    params: Vec<(String, String)>,
    /// Its label, which is part of the file's name; enough for an example that exists
    #[arg(long, value_parser = label)]
    label: Option<String>,
}

impl Add {
    pub fn pick(&self) -> Pick {
        let source = match (self.block, &self.file) {
            (Some(number), _) => Source::Block(number),
            (_, Some(path)) => Source::File(path.clone()),
            _ => Source::Existing(self.label.clone().unwrap_or_default()),
        };
        Pick {
            part: self.part,
            source,
            answer: self.answer.clone(),
            params: self.params.clone(),
            label: self.label.clone(),
        }
    }
}

fn answer(text: &str) -> Result<String, &'static str> {
    (!text.trim().is_empty()).then(|| text.to_owned()).ok_or("leave --answer out if it is unknown")
}

pub fn example(call: &Call, arguments: &Example) -> Result<Exit> {
    let context = call.context()?;
    let shelf = Shelf::open(&context, arguments.day)?;
    match &arguments.action {
        Some(Action::Add(add)) => shelf.add(add.pick())?,
        Some(Action::Remove { label, part }) => shelf.remove(label.as_deref(), *part)?,
        None => list(&shelf, None, call.audience)?,
    }
    Ok(Exit::Done)
}

/// Lists the day's examples, and lets the player change one: the watch's key `x`.
pub fn choose(
    context: &Context,
    day: Day,
    open_part: Option<Part>,
    audience: Audience,
) -> Result<()> {
    list(&Shelf::open(context, Some(day))?, open_part, audience)
}

fn list(shelf: &Shelf, open_part: Option<Part>, audience: Audience) -> Result<()> {
    // The player's own examples are worth listing without the page.
    let outline = shelf.outline().unwrap_or_else(|failure| {
        term::note(format_args!("the page's blocks are not listed: {}", failure.message));
        Default::default()
    });
    let entries = shelf.entries(&outline)?;
    view::show(shelf.store.puzzle(shelf.day), &entries, &outline, audience);
    match view::pick(&entries, &outline, open_part, audience) {
        Some(Edit::Add(pick)) => shelf.add(pick),
        Some(Edit::Remove(label)) => shelf.remove(Some(&label), None),
        None => Ok(()),
    }
}
